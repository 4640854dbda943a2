//! Searches by following a [`Graph`] depth first, on the text as it is. Its stack is on the heap.
//!
//! That finds the groups on the way and needs no warming up, so it is the quickest way for most patterns. It can also take
//! exponential time, so it counts its wasted work, and gives up if it is allowed to and that outgrows the text.

use std::ops::Range;

use super::graph::{Appetite, ClassId, FAIL, Graph, State, StateId, Step};
use super::program::UNSET;
use super::set;
use super::starts::Starts;
use super::syntax::Assertion;

// Work is counted in units of text that were read in vain, at about half a nanosecond each. A search earns what the
// automaton would have spent, and may save up about what building one takes.
const COST_OF_FAILURE: isize = 36;
const COST_OF_FORK: isize = 3;
const INCOME_PER_UNIT: isize = 4;
const INCOME_PER_SEARCH: isize = 64;
const MAX_CREDIT: isize = 200_000;

/// An automaton needs no stack.
const MAX_FRAMES: usize = 1 << 16;
/// The most room that is kept between searches.
const KEPT_FRAMES: usize = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    GaveUp,
    OutOfMemory,
}

/// What to do when the path that is being followed fails.
#[derive(Clone, Copy)]
enum Frame {
    Resume {
        state: StateId,
        at: u32,
    },
    /// Goes on from before `at`, but not before `floor`.
    GiveBack {
        state: StateId,
        at: u32,
        floor: u32,
    },
    /// Goes on from after `at`, but not after `limit`, if the lazy run at `run` matches so far.
    TakeMore {
        run: StateId,
        at: u32,
        limit: u32,
    },
    Restore {
        slot: u32,
        value: u32,
    },
    Lookahead {
        if_found: StateId,
        otherwise: StateId,
        at: u32,
    },
}

/// What is kept from one search for a pattern to the next.
pub(super) struct Backtracker {
    stack: Vec<Frame>,
    credit: isize,
    /// The furthest position that has been paid for.
    frontier: usize,
    pub may_give_up: bool,
}

impl Backtracker {
    pub fn new(may_give_up: bool) -> Backtracker {
        Backtracker { stack: Vec::new(), credit: MAX_CREDIT, frontier: 0, may_give_up }
    }

    /// Puts the first match at or after `from` in `slots`, if there is one.
    pub fn find(
        &mut self,
        graph: &Graph,
        starts: &Starts,
        text: &[u16],
        from: usize,
        slots: &mut [u32],
    ) -> Result<bool, Stop> {
        (self.credit, self.frontier) = (self.credit.min(MAX_CREDIT), from);
        let mut cursor = starts.of(text);
        let mut start = cursor.from(from);
        let found = loop {
            let Some(at) = start else { break Ok(false) };
            match self.attempt(graph, text, at, slots) {
                Ok(false) => start = cursor.after(at),
                found => break found,
            }
        };
        // The automaton would read a match in both directions, and then need its groups found.
        let reach = if found == Ok(true) { 3 * slots[1] as usize - 2 * slots[0] as usize } else { text.len() };
        self.credit += INCOME_PER_SEARCH + INCOME_PER_UNIT * reach.saturating_sub(self.frontier) as isize;
        self.stack.clear();
        if self.stack.capacity() > KEPT_FRAMES {
            self.stack = Vec::new();
        }
        found
    }

    /// Fills in the slots of a known match, unless that takes longer than the automaton would.
    pub fn retrace(
        &mut self,
        graph: &Graph,
        starts: &Starts,
        text: &[u16],
        found: Range<usize>,
        slots: &mut [u32],
    ) -> Result<bool, Stop> {
        self.credit = 2 * COST_OF_FAILURE * (found.len() as isize + 4);
        self.find(graph, starts, text, found.start, slots)
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame) -> Result<(), Stop> {
        if self.stack.len() == self.stack.capacity() {
            self.grow()?;
        }
        self.stack.push(frame);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        if self.may_give_up && self.stack.len() >= MAX_FRAMES {
            return Err(Stop::GaveUp);
        }
        self.stack.try_reserve(1).map_err(|_| Stop::OutOfMemory)
    }

    /// Accounts for a path that was followed from `from` and failed at `at`.
    #[inline(always)]
    fn waste(&mut self, from: usize, at: usize) -> Result<(), Stop> {
        let income = INCOME_PER_UNIT * at.saturating_sub(self.frontier) as isize;
        self.frontier = self.frontier.max(at);
        self.credit += income - COST_OF_FAILURE - at.abs_diff(from) as isize;
        if self.credit < 0 && self.may_give_up { Err(Stop::GaveUp) } else { Ok(()) }
    }

    /// Looks for a match that starts at `start`.
    #[inline(always)]
    fn attempt(&mut self, graph: &Graph, text: &[u16], start: usize, slots: &mut [u32]) -> Result<bool, Stop> {
        if graph.has_provisional_groups {
            slots.fill(UNSET);
        }
        let (mut state, mut at, mut resumed) = (graph.start, start, start);
        loop {
            let State { ref step, mut next } = graph.states[state];
            let holds = match *step {
                Step::Unit(unit) => advance(text.get(at) == Some(&unit), &mut at),
                Step::One(class) => advance(is_member(graph, class, text, at), &mut at),
                Step::Run { class, min, max, appetite } => {
                    let (floor, limit) = (at + min as usize, text.len().min(at + max as usize));
                    let wanted = if appetite == Appetite::Lazy { floor.min(limit) } else { limit };
                    at = graph.classes[class].run_end(text, at, wanted);
                    match appetite {
                        Appetite::Greedy if at > floor => {
                            self.push(Frame::GiveBack { state: next, at: at as u32, floor: floor as u32 })?;
                        }
                        Appetite::Lazy if at == floor => {
                            self.push(Frame::TakeMore { run: state, at: at as u32, limit: limit as u32 })?;
                        }
                        _ => {}
                    }
                    at >= floor
                }
                Step::Fork(other) => {
                    if !graph.guards[next].allows(text, at) {
                        next = other;
                        self.credit -= COST_OF_FORK;
                    } else if graph.guards[other].allows(text, at) {
                        self.push(Frame::Resume { state: other, at: at as u32 })?;
                    }
                    true
                }
                Step::Save { slot, is_provisional } => {
                    let value = std::mem::replace(&mut slots[slot as usize], at as u32);
                    if is_provisional && !self.stack.is_empty() {
                        self.push(Frame::Restore { slot, value })?;
                    }
                    true
                }
                Step::Assert(assertion) => is_true(assertion, text, at),
                Step::Lookahead { if_found, otherwise } => {
                    if graph.guards[next].allows(text, at) {
                        self.push(Frame::Lookahead { if_found, otherwise, at: at as u32 })?;
                    } else {
                        next = otherwise;
                    }
                    true
                }
                Step::Found => {
                    (next, at) = self.leave_lookahead();
                    true
                }
                Step::Backreference { group, ignore_case, if_empty } => {
                    let [first, end] = [0, 1].map(|side| slots[2 * group as usize + side] as usize);
                    // A group that took no part matches nothing, successfully.
                    let wanted = text.get(first..end).unwrap_or_default();
                    next = if wanted.is_empty() { if_empty } else { next };
                    let holds = starts_with(&text[at..], wanted, ignore_case);
                    at += if holds { wanted.len() } else { 0 };
                    holds
                }
                Step::Accept => {
                    slots[..2].copy_from_slice(&[start as u32, at as u32]);
                    return Ok(true);
                }
                Step::Fail => false,
            };
            state = next;
            if !holds {
                self.waste(resumed, at)?;
                let Some(choice) = self.go_back(graph, text, slots)? else { return Ok(false) };
                (state, at) = choice;
                resumed = at;
            }
        }
    }

    /// Drops the choices left in the innermost lookahead, whose body has matched. Gives where to go on.
    fn leave_lookahead(&mut self) -> (StateId, usize) {
        let entry = self.stack.iter().enumerate().rev().find_map(|(depth, frame)| match *frame {
            Frame::Lookahead { if_found, at, .. } => Some((depth, if_found, at as usize)),
            _ => None,
        });
        let (depth, if_found, at) = entry.expect("a lookahead's body is entered through its frame");
        let mut kept = depth;
        for index in depth..self.stack.len() {
            if let frame @ Frame::Restore { .. } = self.stack[index] {
                self.stack[kept] = frame;
                kept += 1;
            }
        }
        self.stack.truncate(kept);
        (if_found, at)
    }

    /// The state and position of the latest choice that is still open.
    #[inline(always)]
    fn go_back(&mut self, graph: &Graph, text: &[u16], slots: &mut [u32]) -> Result<Option<(StateId, usize)>, Stop> {
        while let Some(frame) = self.stack.last_mut() {
            let choice = match frame {
                Frame::Resume { state, at } | Frame::Lookahead { otherwise: state, at, .. } => {
                    (*state != FAIL).then_some((*state, *at as usize))
                }
                Frame::Restore { slot, value } => {
                    slots[*slot as usize] = *value;
                    None
                }
                Frame::GiveBack { state, at, floor } => {
                    let guard = &graph.guards[*state];
                    if let Some(end) = (*floor..*at).rev().find(|&end| guard.allows(text, end as usize)) {
                        *at = end;
                        return Ok(Some((*state, end as usize)));
                    }
                    None
                }
                Frame::TakeMore { run, at, limit } => {
                    let State { step: Step::Run { class, .. }, next } = graph.states[*run] else {
                        unreachable!("only a run takes more")
                    };
                    let (class, guard, from) = (&graph.classes[class], &graph.guards[next], *at as usize);
                    let mut end = from;
                    let mut members = text[from..*limit as usize].iter().take_while(|&&unit| class.contains(unit));
                    let is_open = members.any(|_| advance(true, &mut end) && guard.allows(text, end));
                    *at = end as u32;
                    self.waste(from, end)?;
                    if is_open {
                        return Ok(Some((next, end)));
                    }
                    None
                }
            };
            self.stack.pop();
            if choice.is_some() {
                return Ok(choice);
            }
        }
        Ok(None)
    }
}

#[inline(always)]
fn advance(holds: bool, at: &mut usize) -> bool {
    if holds {
        *at += 1;
    }
    holds
}

#[inline(always)]
fn is_member(graph: &Graph, class: ClassId, text: &[u16], at: usize) -> bool {
    text.get(at).is_some_and(|&unit| graph.classes[class].contains(unit))
}

#[inline(always)]
fn is_true(assertion: Assertion, text: &[u16], at: usize) -> bool {
    let (before, after) = (text.get(at.wrapping_sub(1)), text.get(at));
    let ends_line = |side: Option<&u16>| side.is_none_or(|&unit| unit == b'\r'.into() || unit == b'\n'.into());
    let is_word = |side: Option<&u16>| side.is_some_and(|&unit| set::is_word(unit));
    match assertion {
        Assertion::TextStart => before.is_none(),
        Assertion::TextEnd => after.is_none(),
        Assertion::LineStart => ends_line(before),
        Assertion::LineEnd => ends_line(after),
        Assertion::WordBoundary => is_word(before) != is_word(after),
        Assertion::NotWordBoundary => is_word(before) == is_word(after),
    }
}

#[inline(always)]
fn starts_with(text: &[u16], wanted: &[u16], ignore_case: bool) -> bool {
    let is_same = |(&left, &right)| left == right || (ignore_case && set::capital(left) == set::capital(right));
    wanted.len() <= text.len() && text.iter().zip(wanted).all(is_same)
}
