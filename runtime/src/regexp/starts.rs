//! Skips the places in a text where no match can start.

use std::ops::Range;

use super::class::{self, Class, Guard};
use super::graph::Graph;
use super::set::Set;
use super::syntax::{Assertion, Node, Quantifier};

/// The optional parts are boxed, or LLVM reads an absent one ahead of need and valgrind reports that.
pub(super) struct Starts {
    /// The pattern starts with `^`.
    is_anchored: bool,
    /// What no match starts with.
    barren: Class,
    /// What every match starts with, unit by unit, if more than one is known.
    row: Option<Box<[Class]>>,
    /// If an attempt fails at one of these, so would those in the rest of the run.
    doomed: Option<Box<Class>>,
    landmark: Option<Box<Landmark>>,
}

/// An uncommon character that every match has, like the `@` of an address.
struct Landmark {
    others: Class,
    /// What can come before it in a match.
    lead: Class,
}

/// One search's progress through its text.
pub(super) struct Cursor<'a> {
    starts: &'a Starts,
    text: &'a [u16],
    /// The first position that has no known landmark after it.
    unmarked: usize,
}

/// The characters of ordinary text, commonest first.
const COMMON: &[u8] = b" etaoinsrhldcu,.mfpgwybv\r\n01";
/// So many of those are not worth looking for.
const TOO_COMMON: usize = 9;

/// Lists the parts that every match goes through, in order.
fn flatten<'a>(node: &'a Node, terms: &mut Vec<&'a Node>) {
    match node {
        Node::Sequence(nodes) => nodes.iter().for_each(|node| flatten(node, terms)),
        Node::Group(_, body) => flatten(body, terms),
        _ => terms.push(node),
    }
}

/// The characters of which a term must match one, if they are as few as the two cases of a letter, and their rarity.
fn needed(term: &Node) -> Option<(&Set, usize)> {
    match term {
        Node::Repeat(Quantifier { min: 1.., .. }, body) => needed(body),
        Node::Set(set) if set.ranges().iter().flat_map(|&(first, last)| first..=last).nth(2).is_none() => {
            Some((set, COMMON.iter().position(|&common| set.contains(common.into())).unwrap_or(COMMON.len())))
        }
        _ => None,
    }
}

/// What is known of the first few units from the start of a match.
#[derive(Clone, Default)]
struct Row {
    units: Vec<Guard>,
    /// Which of them each group has matched.
    groups: Vec<(u32, Range<usize>)>,
}

const ROW_LENGTH: usize = 3;

impl Row {
    /// Gives whether what follows `node` can be added too.
    fn add(&mut self, node: &Node) -> bool {
        let start = self.units.len();
        match node {
            _ if start >= ROW_LENGTH => return false,
            Node::Set(set) => self.units.push(Guard::of(set)),
            Node::Assertion(_) | Node::Lookahead { is_negative: true, .. } => {}
            Node::Sequence(nodes) => return nodes.iter().all(|node| self.add(node)),
            Node::Repeat(Quantifier { min, max, .. }, body) => {
                return (0..*min).all(|_| self.add(body)) && *max == Some(*min);
            }
            Node::Group(group, body) => {
                if !self.add(body) {
                    return false;
                }
                if self.units.len() > start {
                    self.groups.push((*group, start..self.units.len()));
                }
            }
            Node::Backreference { group, .. } => match self.groups.iter().rfind(|(known, _)| known == group) {
                Some((_, range)) => self.units.extend_from_within(range.clone()),
                None => return false,
            },
            Node::Lookahead { body, .. } => {
                self.add(body);
                return false;
            }
            Node::Choice(nodes) => {
                let rows = nodes.iter().map(|node| self.clone().with(node));
                let common = rows.reduce(|left, right| left.iter().zip(right).map(|(&a, b)| a | b).collect());
                self.units = common.unwrap_or_default();
                return false;
            }
        }
        true
    }

    fn with(mut self, node: &Node) -> Vec<Guard> {
        self.add(node);
        self.units
    }
}

impl Landmark {
    fn among(terms: &[&Node]) -> Option<Landmark> {
        let candidates = terms.iter().enumerate().filter_map(|(index, term)| Some((index, needed(term)?)));
        let (index, (set, rarity)) = candidates.rev().max_by_key(|&(_, (_, rarity))| rarity)?;
        let mut lead = Vec::new();
        for term in &terms[..index] {
            term.walk(&mut |node| match node {
                Node::Set(set) => lead.extend_from_slice(set.ranges()),
                Node::Backreference { .. } => lead.push((0, u16::MAX)),
                _ => {}
            });
        }
        (rarity >= TOO_COMMON && !lead.is_empty())
            .then(|| Landmark { others: Class::new(set.complement()), lead: Class::new(Set::from_iter(lead)) })
    }
}

impl Starts {
    pub fn new(root: &Node, graph: &Graph) -> Starts {
        let mut terms = Vec::new();
        flatten(root, &mut terms);
        let is_anchored = matches!(terms.first(), Some(Node::Assertion(Assertion::TextStart)));
        let mut has_backreference = false;
        root.walk(&mut |node| has_backreference |= matches!(node, Node::Backreference { .. }));
        let doomed = match terms.first() {
            Some(Node::Assertion(Assertion::WordBoundary)) => Some(Set::word()),
            Some(Node::Assertion(Assertion::LineStart)) => Some(Set::ascii(&[(10, 10), (13, 13)]).complement()),
            // From further on, the run could only end at places that have been tried.
            Some(Node::Repeat(Quantifier { max: None, .. }, body)) if !has_backreference => body.as_set().cloned(),
            _ => None,
        };
        let barren = if is_anchored { Set::default() } else { graph.guards[graph.start].units().complement() };
        let row = Some(Row::default().with(root)).filter(|row| row.len() > 1 && !is_anchored);
        Starts {
            is_anchored,
            row: row.map(|row| row.iter().map(|guard| Class::new(guard.units())).collect()),
            barren: Class::new(barren),
            doomed: doomed.map(Class::new).map(Box::new),
            landmark: if is_anchored { None } else { Landmark::among(&terms).map(Box::new) },
        }
    }

    #[inline(always)]
    pub fn of<'a>(&'a self, text: &'a [u16]) -> Cursor<'a> {
        Cursor { starts: self, text, unmarked: 0 }
    }
}

impl Cursor<'_> {
    /// The first place worth trying, from `at` on.
    #[inline(always)]
    pub fn from(&mut self, mut at: usize) -> Option<usize> {
        let Cursor { starts, text, .. } = *self;
        if starts.is_anchored {
            return (at == 0).then_some(0);
        }
        if let Some(Landmark { others, lead }) = starts.landmark.as_deref()
            && at >= self.unmarked
        {
            let mark = Some(others.run_end(text, at, text.len())).filter(|&mark| mark < text.len())?;
            self.unmarked = mark + 1;
            at = mark - text[at..mark].iter().rev().take_while(|&&unit| lead.contains(unit)).count();
        }
        if let Some(row) = &starts.row {
            return class::find_row(row, text, at);
        }
        if text.get(at).is_some_and(|&unit| starts.barren.contains(unit)) {
            at = starts.barren.run_end(text, at, text.len());
        }
        Some(at)
    }

    /// The next place worth trying, when the attempt at `failed` found nothing.
    #[inline(always)]
    pub fn after(&mut self, failed: usize) -> Option<usize> {
        let text = self.text;
        let end = self.starts.doomed.as_ref().map_or(failed, |doomed| doomed.run_end(text, failed, text.len()));
        if failed == text.len() { None } else { self.from(end.max(failed + 1)) }
    }
}
