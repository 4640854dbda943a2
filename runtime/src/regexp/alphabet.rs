//! Narrows UTF-16 to one byte for each code unit, so that automata over bytes can search it and give true offsets.
//!
//! ASCII stands for itself. Other units share a byte if no part of the pattern tells them apart.

use foldhash::{HashMap, HashSet};
use regex_automata::nfa::thompson::Transition;
use regex_automata::util::primitives::StateID;

use super::set::Set;
use super::syntax::{Assertion, Node};
use crate::{ErrorCode, Result};

const FIRST_SHARED: u8 = 0x80;
const RETURN: u8 = b'\r';
/// Stands for a carriage return when the pattern looks for the ends of lines. The library's own "CRLF" assertions never
/// hold between the two characters, where VBScript's do.
pub(super) const LINE_END_RETURN: u8 = 0xFF;

pub(super) struct Alphabet {
    /// The first unit of each run that shares a byte, in order, and the byte.
    runs: Vec<(u16, u8)>,
    /// One unit for each shared byte.
    samples: Vec<u16>,
    has_lines: bool,
}

impl Alphabet {
    /// Gives nothing if the pattern makes more distinctions than there are bytes.
    pub fn of(root: &Node) -> Option<Alphabet> {
        let (mut sets, mut has_lines) = (HashSet::default(), false);
        root.walk(&mut |node| match node {
            Node::Set(set) if set.ranges().last().is_some_and(|&(_, last)| last >= FIRST_SHARED.into()) => {
                sets.insert(set);
            }
            Node::Assertion(Assertion::LineStart | Assertion::LineEnd) => has_lines = true,
            _ => {}
        });

        let edges = sets.iter().flat_map(|set| set.ranges()).flat_map(|&(first, last)| [first, last.wrapping_add(1)]);
        let mut firsts: Vec<u16> = edges.chain([0]).map(|unit| unit.max(FIRST_SHARED.into())).collect();
        firsts.sort_unstable();
        firsts.dedup();

        let mut alphabet = Alphabet { runs: Vec::new(), samples: Vec::new(), has_lines };
        let mut bytes = HashMap::default();
        for first in firsts {
            let membership: Vec<bool> = sets.iter().map(|set| set.contains(first)).collect();
            let byte = *bytes.entry(membership).or_insert_with(|| {
                alphabet.samples.push(first);
                FIRST_SHARED + (alphabet.samples.len() - 1) as u8
            });
            if byte == LINE_END_RETURN {
                return None;
            }
            alphabet.runs.push((first, byte));
        }
        Some(alphabet)
    }

    #[inline]
    pub fn byte(&self, unit: u16) -> u8 {
        match u8::try_from(unit) {
            Ok(RETURN) if self.has_lines => LINE_END_RETURN,
            Ok(byte) if byte.is_ascii() => byte,
            _ => self.runs[self.runs.partition_point(|&(first, _)| first <= unit) - 1].1,
        }
    }

    /// Gives the transitions that read a member of `set`, for any state that they should lead to.
    pub fn transitions(&self, set: &Set) -> impl Fn(StateID) -> Vec<Transition> + use<> {
        let ascii = set.ranges().iter().flat_map(|&(first, last)| first..=last.min(0x7F));
        let shared = self.samples.iter().copied().filter(|&unit| set.contains(unit));
        let bytes: Set = ascii.chain(shared).map(|unit| self.byte(unit).into()).map(|byte| (byte, byte)).collect();
        move |next| {
            bytes.ranges().iter().map(|&(start, end)| Transition { start: start as u8, end: end as u8, next }).collect()
        }
    }

    pub fn narrow(&self, text: &[u16]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve(text.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        bytes.extend(text.iter().map(|&unit| self.byte(unit)));
        Ok(bytes)
    }
}
