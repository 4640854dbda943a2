//! A compiled pattern, which chooses how to search, and an engine's cache of them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use super::automaton::Automaton;
use super::backtracker::{Backtracker, Stop};
use super::graph::{Direction, Graph};
use super::starts::Starts;
use super::syntax::{self, Flags, Node, Tree};
use crate::{ErrorCode, Result};

pub(super) struct Program {
    tree: Tree,
    graph: Graph,
    starts: Starts,
    searchers: RefCell<Searchers>,
}

struct Searchers {
    backtracker: Backtracker,
    /// Built when the backtracker first gives up, and used from then on.
    automaton: Option<Box<Automaton>>,
    slots: Box<[u32]>,
}

/// Where a match starts and ends, and then where each of its groups does, in code units.
#[derive(Clone, Copy)]
pub(super) struct Found<'a>(pub &'a [u32]);

/// The slots of a group that took no part.
pub(super) const UNSET: u32 = u32::MAX;

impl Found<'_> {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0[0] as usize..self.0[1] as usize
    }

    /// Groups are numbered from zero here.
    #[inline]
    pub fn group(self, group: usize) -> Option<Range<usize>> {
        let slots = &self.0[2 + 2 * group..];
        (slots[0] != UNSET).then(|| Found(slots).range())
    }
}

/// How much a search has to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Existence,
    Range,
    Groups,
}

impl Program {
    #[inline(never)]
    pub fn new(pattern: &[u16], flags: Flags) -> Result<Program> {
        let tree = syntax::parse(pattern, flags)?;
        let graph = Graph::new(&tree.root, Direction::Forwards)?;
        let mut is_regular = true;
        tree.root.walk(&mut |node| is_regular &= !matches!(node, Node::Lookahead { .. } | Node::Backreference { .. }));
        let slots = vec![UNSET; 2 + 2 * tree.groups].into();
        let searchers = RefCell::new(Searchers { backtracker: Backtracker::new(is_regular), automaton: None, slots });
        Ok(Program { starts: Starts::new(&tree.root, &graph), tree, graph, searchers })
    }

    pub fn group_count(&self) -> usize {
        self.tree.groups
    }

    #[inline]
    pub fn is_match(&self, text: &[u16]) -> Result<bool> {
        self.find(&mut self.searchers.borrow_mut(), text, 0, Detail::Existence)
    }

    /// Visits the first match, or every match. `visit` must not search for this pattern.
    #[inline]
    pub fn each(
        &self,
        text: &[u16],
        is_global: bool,
        detail: Detail,
        mut visit: impl FnMut(Found<'_>) -> Result<()>,
    ) -> Result<()> {
        let searchers = &mut *self.searchers.borrow_mut();
        let mut from = 0;
        while from <= text.len() && self.find(searchers, text, from, detail)? {
            let found = Found(&searchers.slots);
            visit(found)?;
            from = if is_global { found.range().end.max(found.range().start + 1) } else { usize::MAX };
        }
        Ok(())
    }

    #[inline]
    fn find(&self, searchers: &mut Searchers, text: &[u16], from: usize, detail: Detail) -> Result<bool> {
        if searchers.automaton.is_none() {
            match searchers.backtracker.find(&self.graph, &self.starts, text, from, &mut searchers.slots) {
                Ok(is_found) => return Ok(is_found),
                Err(Stop::OutOfMemory) => return Err(ErrorCode::OUT_OF_MEMORY.into()),
                Err(Stop::GaveUp) => {}
            }
        }
        self.find_in_linear_time(searchers, text, from, detail)
    }

    #[inline(never)]
    fn find_in_linear_time(
        &self,
        searchers: &mut Searchers,
        text: &[u16],
        from: usize,
        detail: Detail,
    ) -> Result<bool> {
        let Searchers { backtracker, automaton, slots } = searchers;
        if automaton.is_none() {
            crate::memory::ensure(Automaton::bytes_needed(&self.graph))?;
            *automaton = Automaton::new(&self.tree, &self.graph).map(Box::new);
        }
        let Some(automaton) = automaton else {
            backtracker.may_give_up = false;
            return self.find(searchers, text, from, detail);
        };
        if detail == Detail::Existence {
            return Ok(automaton.is_match(text));
        }
        let Some((start, end)) = automaton.find(text, from) else { return Ok(false) };
        if detail == Detail::Range || self.tree.groups == 0 {
            slots[..2].copy_from_slice(&[start as u32, end as u32]);
        } else if backtracker.retrace(&self.graph, &self.starts, text, start..end, slots).is_err() {
            automaton.find_groups(text, start..end, slots)?;
        }
        Ok(true)
    }
}

/// Scripts often make a new `RegExp`, or set the pattern of a shared one, for every use.
#[derive(Default)]
pub struct Patterns(RefCell<HashMap<Box<[u16]>, Variants>>);

/// One for each combination of flags.
type Variants = [Option<Rc<Program>>; 4];

const MAX_CACHED: usize = 256;

impl Patterns {
    pub(super) fn compile(&self, pattern: &[u16], flags: Flags) -> Result<Rc<Program>> {
        let mut cached = self.0.borrow_mut();
        let variant = usize::from(flags.ignore_case) * 2 + usize::from(flags.multiline);
        if let Some(program) = cached.get(pattern).and_then(|variants| variants[variant].clone()) {
            return Ok(program);
        }
        // Parsing a pattern and making its automata take some hundreds of bytes for each character.
        crate::memory::check().and_then(|()| crate::memory::ensure(512 * pattern.len()))?;
        let program = Rc::new(Program::new(pattern, flags)?);
        if cached.len() >= MAX_CACHED {
            // The order is random, so a loop over somewhat too many patterns still finds most of them.
            let mut position = 0..;
            cached.retain(|_, _| position.next().is_some_and(|position| position % 8 != 0));
        }
        cached.entry(pattern.into()).or_default()[variant] = Some(program.clone());
        Ok(program)
    }
}

#[cfg(test)]
mod tests;
