//! Searches in linear time with `regex-automata`, for patterns without backreferences or lookahead.
//!
//! One lazy DFA finds where a match ends, and another goes back to its start. Pike's machine finds its groups.

use std::ops::Range;

use regex_automata::hybrid::dfa::{self, DFA};
use regex_automata::nfa::thompson::pikevm::{self, PikeVM};
use regex_automata::nfa::thompson::{Builder, NFA};
use regex_automata::util::look::{Look, LookMatcher};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, Input, MatchKind};

use super::alphabet::{Alphabet, LINE_END_RETURN};
use super::graph::{Appetite, Direction, Graph, State, StateId, Step};
use super::program::UNSET;
use super::set::Set;
use super::syntax::{Assertion, Tree};
use crate::{Result, memory};

/// Counted runs are unrolled, up to this size.
const MAX_NFA_BYTES: usize = 32 << 20;
/// The library does not check its allocations, so each must be one that a reserve can meet.
const CACHE_BYTES: usize = memory::RESERVE_BYTES;

pub(super) struct Automaton {
    alphabet: Alphabet,
    forwards: Scanner,
    backwards: Scanner,
    pike: PikeVM,
    pike_cache: pikevm::Cache,
}

impl Automaton {
    /// About the most memory that one for `graph` takes, with the caches of its DFAs full.
    pub fn bytes_needed(graph: &Graph) -> usize {
        let unrolled = graph.states.values().map(|state| match state.step {
            Step::Run { min, max, .. } => 2 + if max == u32::MAX { min } else { max } as usize,
            _ => 1,
        });
        (8 << 20) + (512 * unrolled.sum::<usize>()).min(4 * MAX_NFA_BYTES)
    }

    /// Gives nothing for a pattern that is too large, or tells too many characters apart.
    pub fn new(tree: &Tree, graph: &Graph) -> Option<Automaton> {
        let alphabet = Alphabet::of(&tree.root)?;
        let reversed = Graph::new(&tree.root, Direction::Backwards).ok()?;
        let nfa = |graph, direction| Translation::new(&alphabet, direction).nfa(graph, tree.groups as u32);
        let (forwards, backwards) = (nfa(graph, Direction::Forwards)?, nfa(&reversed, Direction::Backwards)?);
        let pike = PikeVM::new_from_nfa(forwards.clone()).ok()?;
        Some(Automaton {
            forwards: Scanner::new(forwards, MatchKind::LeftmostFirst)?,
            backwards: Scanner::new(backwards, MatchKind::All)?,
            pike_cache: pike.create_cache(),
            pike,
            alphabet,
        })
    }

    pub fn is_match(&mut self, text: &[u16]) -> bool {
        let bytes = text.iter().map(|&unit| self.alphabet.byte(unit));
        self.forwards.scan(None, bytes, None, Anchored::No, true).is_some()
    }

    /// Where the first match at or after `from` starts and ends.
    pub fn find(&mut self, text: &[u16], from: usize) -> Option<(usize, usize)> {
        let byte = |&unit: &u16| self.alphabet.byte(unit);
        let before = text[..from].last().map(byte);
        let end = from + self.forwards.scan(before, text[from..].iter().map(byte), None, Anchored::No, false)?;
        let bytes = text[from..end].iter().rev().map(byte);
        Some((end - self.backwards.scan(text.get(end).map(byte), bytes, before, Anchored::Yes, false)?, end))
    }

    /// Fills in the slots of a known match.
    pub fn find_groups(&mut self, text: &[u16], Range { start, end }: Range<usize>, slots: &mut [u32]) -> Result<()> {
        // Assertions look one unit to each side.
        let origin = start.saturating_sub(1);
        let bytes = self.alphabet.narrow(&text[origin..text.len().min(end + 1)])?;
        let input = Input::new(&bytes).range(start - origin..end - origin).anchored(Anchored::Yes);
        let mut found = vec![None; slots.len()];
        self.pike.search_slots(&mut self.pike_cache, &input, &mut found);
        for (slot, found) in slots.iter_mut().zip(found) {
            *slot = found.map_or(UNSET, |at| (origin + at.get()) as u32);
        }
        Ok(())
    }
}

struct Scanner {
    dfa: DFA,
    cache: dfa::Cache,
}

impl Scanner {
    fn new(nfa: NFA, kind: MatchKind) -> Option<Scanner> {
        let config = DFA::config().match_kind(kind).cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true);
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        Some(Scanner { cache: dfa.create_cache(), dfa })
    }

    /// How many of `bytes` there are up to the end of a match. Assertions can also see `before` and `after`.
    #[inline]
    fn scan(
        &mut self,
        before: Option<u8>,
        bytes: impl ExactSizeIterator<Item = u8>,
        after: Option<u8>,
        anchored: Anchored,
        any_will_do: bool,
    ) -> Option<usize> {
        const NEVER_FAILS: &str = "the DFA has no byte to quit on, and no limit on clearing its cache";
        let Scanner { dfa, cache } = self;
        let config = start::Config::new().look_behind(before).anchored(anchored);
        let (mut state, mut found, len) = (dfa.start_state(cache, &config).expect(NEVER_FAILS), None, bytes.len());
        // A match shows one byte late.
        for (position, byte) in bytes.enumerate() {
            state = dfa.next_state(cache, state, byte).expect(NEVER_FAILS);
            if state.is_tagged() {
                found = if state.is_match() { Some(position) } else { found };
                if state.is_dead() || (any_will_do && found.is_some()) {
                    return found;
                }
            }
        }
        let last = match after {
            Some(byte) => dfa.next_state(cache, state, byte),
            None => dfa.next_eoi_state(cache, state),
        };
        if last.expect(NEVER_FAILS).is_match() { Some(len) } else { found }
    }
}

/// Makes the library's NFA from a graph. A method gives nothing if the NFA has grown too large.
struct Translation<'a> {
    builder: Builder,
    alphabet: &'a Alphabet,
    direction: Direction,
}

/// The NFA's first states stand for the graph's.
fn twin(state: StateId) -> StateID {
    StateID::must(state.as_u32() as usize)
}

impl Translation<'_> {
    fn new(alphabet: &Alphabet, direction: Direction) -> Translation<'_> {
        let (mut builder, mut looks) = (Builder::new(), LookMatcher::new());
        looks.set_line_terminator(LINE_END_RETURN);
        builder.set_look_matcher(looks);
        builder.set_reverse(direction == Direction::Backwards);
        Translation { builder, alphabet, direction }
    }

    fn nfa(mut self, graph: &Graph, groups: u32) -> Option<NFA> {
        self.builder.set_size_limit(Some(MAX_NFA_BYTES)).ok()?;
        self.builder.start_pattern().ok()?;
        for _ in graph.states.keys() {
            self.builder.add_empty().ok()?;
        }
        // The library wants to hear of the groups in order, and of those that are repeated no times.
        for group in 0..=groups {
            self.save(2 * group, twin(graph.start))?;
        }
        for (id, &state) in &graph.states {
            let translated = self.state(graph, state)?;
            self.builder.patch(twin(id), translated).ok()?;
        }
        let start = self.save(0, twin(graph.start))?;
        self.builder.finish_pattern(start).ok()?;
        let anywhere = self.run(&Set::default().complement(), 0, u32::MAX, Appetite::Lazy, start)?;
        self.builder.build(start, anywhere).ok()
    }

    fn state(&mut self, graph: &Graph, State { step, next }: State) -> Option<StateID> {
        let next = twin(next);
        match step {
            Step::Unit(unit) => self.run(&Set::of(unit), 1, 1, Appetite::Greedy, next),
            Step::One(class) => self.run(&graph.classes[class].set, 1, 1, Appetite::Greedy, next),
            Step::Run { class, min, max, appetite } => self.run(&graph.classes[class].set, min, max, appetite, next),
            Step::Fork(other) => self.builder.add_union(vec![next, twin(other)]).ok(),
            Step::Save { slot, .. } => self.save(slot, next),
            Step::Assert(assertion) => self.assertion(assertion, next),
            Step::Accept => self.builder.add_match().ok().and_then(|accept| self.save(1, accept)),
            Step::Fail => self.builder.add_fail().ok(),
            Step::Lookahead { .. } | Step::Found | Step::Backreference { .. } => None,
        }
    }

    fn save(&mut self, slot: u32, next: StateID) -> Option<StateID> {
        match slot % 2 {
            _ if self.direction == Direction::Backwards => Some(next),
            0 => self.builder.add_capture_start(next, slot / 2, None).ok(),
            _ => self.builder.add_capture_end(next, slot / 2).ok(),
        }
    }

    fn assertion(&mut self, assertion: Assertion, next: StateID) -> Option<StateID> {
        let looks: &[Look] = match assertion {
            Assertion::TextStart => &[Look::Start],
            Assertion::TextEnd => &[Look::End],
            Assertion::LineStart => &[Look::StartLF, Look::StartCRLF],
            Assertion::LineEnd => &[Look::EndLF, Look::EndCRLF],
            Assertion::WordBoundary => &[Look::WordAscii],
            Assertion::NotWordBoundary => &[Look::WordAsciiNegate],
        };
        let either = self.builder.add_union(Vec::new()).ok()?;
        for &look in looks {
            let look = if self.direction == Direction::Forwards { look } else { look.reversed() };
            self.builder.add_look(next, look).and_then(|look| self.builder.patch(either, look)).ok()?;
        }
        Some(either)
    }

    fn run(&mut self, set: &Set, min: u32, max: u32, appetite: Appetite, next: StateID) -> Option<StateID> {
        let (builder, transitions) = (&mut self.builder, self.alphabet.transitions(set));
        let one = |builder: &mut Builder, next| builder.add_sparse(transitions(next)).ok();
        let mut rest = next;
        for _ in if max == u32::MAX { 0..1 } else { min..max } {
            let fork = builder.add_union(Vec::new()).ok()?;
            let more = one(builder, if max == u32::MAX { fork } else { rest })?;
            for branch in if appetite == Appetite::Lazy { [next, more] } else { [more, next] } {
                builder.patch(fork, branch).ok()?;
            }
            rest = fork;
        }
        (0..min).try_fold(rest, |rest, _| one(builder, rest))
    }
}
