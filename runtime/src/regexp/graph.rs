//! A pattern as a graph of states, which both the backtracker and the automaton follow, so that they agree.
//!
//! As in JScript, a round of a repeat that is not needed may not match nothing. That rule is built into the graph, which
//! therefore has no cycle that reads no text.

use cranelift_entity::{PrimaryMap, entity_impl};
use foldhash::HashMap;

use super::class::{Class, Guard};
use super::set::Set;
use super::syntax::{Assertion, Node, Quantifier};
use crate::{ErrorCode, memory};

/// Counted repeats of a group are unrolled, until the graph has this many parts.
const MAX_PARTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct StateId(u32);
entity_impl!(StateId);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClassId(u32);
entity_impl!(ClassId);

/// The state that matches nothing.
pub(super) const FAIL: StateId = StateId(0);

/// What to do, before going on to `next`.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub step: Step,
    pub next: StateId,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Unit(u16),
    One(ClassId),
    /// From `min` to `max` members of a class.
    Run {
        class: ClassId,
        min: u32,
        max: u32,
        appetite: Appetite,
    },
    /// If `next` fails, goes on from this state.
    Fork(StateId),
    /// Notes the position in a slot: two for each group.
    Save {
        slot: u32,
        is_provisional: bool,
    },
    Assert(Assertion),
    /// Looks ahead from `next`, and goes on from this position at one of two states.
    Lookahead {
        if_found: StateId,
        otherwise: StateId,
    },
    /// The end of a lookahead's body.
    Found,
    Backreference {
        group: u32,
        ignore_case: bool,
        if_empty: StateId,
    },
    Accept,
    Fail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Appetite {
    Lazy,
    Greedy,
    /// What follows cannot start with a member, so only the longest run is worth trying.
    Possessive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

pub(super) struct Graph {
    pub start: StateId,
    pub states: PrimaryMap<StateId, State>,
    /// What each state can start with.
    pub guards: PrimaryMap<StateId, Guard>,
    pub classes: PrimaryMap<ClassId, Class>,
    /// Whether a match may skip a group, or set it and then take that back.
    pub has_provisional_groups: bool,
}

impl Graph {
    pub fn new(root: &Node, direction: Direction) -> Built<Graph> {
        let (states, guards, classes) = Default::default();
        let graph = Graph { start: FAIL, states, guards, classes, has_provisional_groups: false };
        let mut builder = Builder { graph, direction, classes: HashMap::default(), parts: 0 };
        builder.add(Step::Fail, FAIL);
        let accept = builder.add(Step::Accept, FAIL);
        builder.graph.start = builder.node(root, accept.into(), false)?.moved;
        builder.graph.find_guards();
        Ok(builder.graph)
    }

    /// Only loops lead to later states, so this takes a pass for each level of them.
    fn find_guards(&mut self) {
        self.guards = self.states.keys().map(|_| Guard::default()).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for id in self.states.keys() {
                let guard = self.guard(self.states[id]);
                has_changed |= std::mem::replace(&mut self.guards[id], guard) != guard;
            }
        }
        for State { step, next } in self.states.values_mut() {
            if let Step::Run { class, min, max, appetite } = step
                && (min == max || self.classes[*class].guard & self.guards[*next] == Guard::default())
            {
                *appetite = Appetite::Possessive;
            }
        }
    }

    fn guard(&self, State { step, next }: State) -> Guard {
        let next = self.guards[next];
        match step {
            Step::Unit(unit) => Guard::between(unit, unit),
            Step::Run { class, min: 0, .. } => self.classes[class].guard | next,
            Step::One(class) | Step::Run { class, .. } => self.classes[class].guard,
            Step::Fork(other) => next | self.guards[other],
            Step::Assert(Assertion::TextEnd) => next & Guard::END,
            Step::Assert(Assertion::LineEnd) => next & Guard::LINE_END,
            Step::Assert(_) | Step::Save { .. } => next,
            Step::Lookahead { if_found, otherwise } => (next & self.guards[if_found]) | self.guards[otherwise],
            Step::Found | Step::Backreference { .. } | Step::Accept => Guard::ANYTHING,
            Step::Fail => Guard::default(),
        }
    }
}

type Built<T> = Result<T, ErrorCode>;

/// A point in the pattern. Which state that is depends on whether the current round has read any text yet.
#[derive(Clone, Copy)]
struct Point {
    moved: StateId,
    still: StateId,
}

impl From<StateId> for Point {
    fn from(state: StateId) -> Point {
        Point { moved: state, still: state }
    }
}

/// Works from the end of the pattern: each method is given the point after a part, and gives the point before it.
struct Builder<'a> {
    graph: Graph,
    direction: Direction,
    classes: HashMap<&'a Set, ClassId>,
    parts: usize,
}

impl<'a> Builder<'a> {
    fn add(&mut self, step: Step, next: StateId) -> StateId {
        self.graph.states.push(State { step, next })
    }

    /// Adds a state that may read nothing, twice if that makes a difference.
    fn before(&mut self, next: Point, state: impl Fn(StateId) -> State) -> Point {
        let moved = self.graph.states.push(state(next.moved));
        Point { moved, still: if next.still == next.moved { moved } else { self.graph.states.push(state(next.still)) } }
    }

    fn either(&mut self, first: Point, second: Point) -> Point {
        let moved = self.add(Step::Fork(second.moved), first.moved);
        let is_alike = first.still == first.moved && second.still == second.moved;
        Point { moved, still: if is_alike { moved } else { self.add(Step::Fork(second.still), first.still) } }
    }

    fn optional(&mut self, taken: Point, skipped: Point, is_greedy: bool) -> Point {
        if is_greedy { self.either(taken, skipped) } else { self.either(skipped, taken) }
    }

    fn class(&mut self, set: &'a Set) -> ClassId {
        *self.classes.entry(set).or_insert_with(|| self.graph.classes.push(Class::new(set.clone())))
    }

    fn node(&mut self, node: &'a Node, next: Point, is_provisional: bool) -> Built<Point> {
        self.parts += 1;
        // A part makes a few states, and each has a guard.
        let lacks_room = self.parts.is_power_of_two() && memory::ensure(256 * self.parts).is_err();
        if self.parts > MAX_PARTS || lacks_room {
            return Err(ErrorCode::OUT_OF_MEMORY);
        }
        Ok(match node {
            Node::Set(set) => {
                let step = match *set.ranges() {
                    [(first, last)] if first == last => Step::Unit(first),
                    _ => Step::One(self.class(set)),
                };
                self.add(step, next.moved).into()
            }
            Node::Assertion(assertion) => self.before(next, |next| State { step: Step::Assert(*assertion), next }),
            Node::Sequence(nodes) => (0..nodes.len()).try_fold(next, |next, index| {
                let index = if self.direction == Direction::Forwards { nodes.len() - 1 - index } else { index };
                self.node(&nodes[index], next, is_provisional)
            })?,
            Node::Choice(nodes) => {
                let mut rest = None;
                for node in nodes.iter().rev() {
                    let first = self.node(node, next, true)?;
                    rest = Some(rest.map_or(first, |rest| self.either(first, rest)));
                }
                rest.unwrap_or(FAIL.into())
            }
            Node::Group(group, body) => {
                self.graph.has_provisional_groups |= is_provisional;
                let save = |slot| move |next| State { step: Step::Save { slot, is_provisional }, next };
                let end = self.before(next, save(2 * group + 1));
                let body = self.node(body, end, is_provisional)?;
                self.before(body, save(2 * group))
            }
            Node::Repeat(quantifier, body) => match &**body {
                Node::Set(set) => self.run(*quantifier, set, next),
                _ => self.repeat(*quantifier, body, next)?,
            },
            Node::Lookahead { is_negative, body } => {
                let found = self.add(Step::Found, FAIL);
                let body = self.node(body, found.into(), is_provisional || *is_negative)?.moved;
                self.before(next, |next| {
                    let (if_found, otherwise) = if *is_negative { (FAIL, next) } else { (next, FAIL) };
                    State { step: Step::Lookahead { if_found, otherwise }, next: body }
                })
            }
            &Node::Backreference { group, ignore_case } => self.before(next, |if_empty| State {
                step: Step::Backreference { group, ignore_case, if_empty },
                next: next.moved,
            }),
        })
    }

    fn run(&mut self, Quantifier { min, max, is_greedy }: Quantifier, set: &'a Set, next: Point) -> Point {
        let (class, appetite) = (self.class(set), if is_greedy { Appetite::Greedy } else { Appetite::Lazy });
        let run = |min| Step::Run { class, min, max: max.unwrap_or(u32::MAX), appetite };
        if max == Some(0) {
            next
        } else if min > 0 || next.still == next.moved {
            self.add(run(min), next.moved).into()
        } else {
            let some = self.add(run(1), next.moved);
            let still = self.optional(some.into(), next.still.into(), is_greedy).still;
            Point { moved: self.add(run(0), next.moved), still }
        }
    }

    fn repeat(
        &mut self,
        Quantifier { mut min, max, is_greedy }: Quantifier,
        body: &'a Node,
        next: Point,
    ) -> Built<Point> {
        let mut rest = next;
        if let Some(max) = max {
            for _ in min..max {
                let round = self.node(body, Point { moved: rest.moved, still: FAIL }, true)?;
                rest = self.optional(round.still.into(), next, is_greedy);
            }
        } else {
            let again = self.add(Step::Fail, FAIL);
            let round = self.node(body, Point { moved: again, still: FAIL }, true)?;
            rest = self.optional(round.still.into(), next, is_greedy);
            self.graph.states[again] = self.graph.states[rest.moved];
            // A body that always reads something can serve as the last round that is needed, too.
            if min > 0 && round.still == round.moved {
                (min, rest) = (min - 1, round);
            }
        }
        (0..min).try_fold(rest, |rest, _| self.node(body, rest, true))
    }
}
