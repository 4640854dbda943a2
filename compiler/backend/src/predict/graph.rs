//! The nodes that predictions accumulate in.
//!
//! Hints flow one way, from what is assigned to what it is assigned to. The contents of containers are instead unified,
//! since two variables that ever hold the same array or Dictionary must agree about what is in it.

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

use super::{Hint, Objects};
use crate::kinds::Kinds;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Node(u32);
entity_impl!(Node, "node");

#[derive(Clone, Copy)]
pub enum Part {
    /// An array's elements or a Dictionary's items.
    Items,
    Keys,
}

/// How many of an array's first elements are predicted apart, for an array that serves as a record.
pub const POSITIONS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Data {
    hint: Hint,
    parts: [Option<Node>; 2],
    /// For an array's elements: what is stored with each constant subscript. The hint leaves that out.
    positions: [Option<Node>; POSITIONS],
    merged_into: Option<Node>,
    /// Whether anything flows here, even if nothing is known of it yet.
    has_source: bool,
    /// Whether it is given any value but the sum of itself and another.
    has_start: bool,
}

#[derive(Default)]
pub struct Graph {
    nodes: PrimaryMap<Node, Data>,
    /// Whether anything has been learnt since this was last cleared.
    pub changed: bool,
}

impl Graph {
    pub fn node(&mut self) -> Node {
        self.nodes.push(Data::default())
    }

    fn find(&mut self, mut node: Node) -> Node {
        while let Some(parent) = self.nodes[node].merged_into {
            self.nodes[node].merged_into = self.nodes[parent].merged_into.or(Some(parent));
            node = parent;
        }
        node
    }

    pub fn hint(&mut self, node: Node) -> Hint {
        let node = self.find(node);
        self.nodes[node].hint
    }

    /// The hint, with what is known of the elements.
    pub fn final_hint(&mut self, node: Node) -> Hint {
        let node = self.find(node);
        let Data { hint, parts, .. } = self.nodes[node];
        let all = parts[Part::Items as usize].map(|items| self.with_positions(items)).unwrap_or_default();
        let items = all.into_iter().fold(Hint::default(), |hint, node| hint | self.hint(node));
        let outgrown = if items.may_outgrow { Kinds::DOUBLE } else { Kinds::NONE };
        Hint { elements: hint.elements | items.kinds | outgrown, ..hint }
    }

    pub fn are_same(&mut self, nodes: [Node; 2]) -> bool {
        self.find(nodes[0]) == self.find(nodes[1])
    }

    pub fn add(&mut self, node: Node, hint: impl Into<Hint>) {
        let (node, hint) = (self.find(node), hint.into());
        self.nodes[node].has_start |= !hint.kinds.is_empty();
        self.accumulate(node, hint);
    }

    pub fn has_start(&mut self, node: Node) -> bool {
        let node = self.find(node);
        self.nodes[node].has_start
    }

    /// Adds what a node's own value has grown into.
    pub fn accumulate(&mut self, node: Node, hint: Hint) {
        let node = self.find(node);
        let old = self.nodes[node].hint;
        self.nodes[node].has_source = true;
        self.nodes[node].hint = old | hint;
        self.changed |= self.nodes[node].hint != old;
    }

    pub fn has_source(&self, node: Node) -> bool {
        self.nodes[node].has_source
    }

    pub fn part(&mut self, node: Node, part: Part) -> Node {
        self.linked(node, |data| &mut data.parts[part as usize])
    }

    /// The node for one position among an array's elements.
    pub fn position(&mut self, items: Node, position: usize) -> Node {
        self.linked(items, |data| &mut data.positions[position])
    }

    /// The node that one of a node's links leads to, which is made when it is first asked for.
    fn linked(&mut self, node: Node, link: impl Fn(&mut Data) -> &mut Option<Node>) -> Node {
        let node = self.find(node);
        link(&mut self.nodes[node]).unwrap_or_else(|| {
            let fresh = self.node();
            *link(&mut self.nodes[node]).insert(fresh)
        })
    }

    /// Every node that an element with an unknown subscript could come from.
    pub fn with_positions(&mut self, items: Node) -> SmallVec<[Node; POSITIONS + 1]> {
        let items = self.find(items);
        self.nodes[items].positions.into_iter().flatten().chain([items]).collect()
    }

    pub fn flow(&mut self, from: Node, to: Node) {
        let hint = self.hint(from);
        self.add(to, hint);
        // What could be anything tells nothing about contents, and would join every container that it touches.
        if hint.is_anything() {
            return;
        }
        let is_dictionary = hint.objects.meets(Objects::DICTIONARY);
        let has_items =
            is_dictionary || hint.objects.meets(Objects::SEQUENCES) || hint.kinds.meets(Kinds::ARRAYS | Kinds::PIN);
        for (part, is_present) in [(Part::Items, has_items), (Part::Keys, is_dictionary)] {
            if is_present {
                let pair = (self.part(from, part), self.part(to, part));
                self.unify(pair);
            }
        }
    }

    fn unify(&mut self, pair: (Node, Node)) {
        let mut next = Some(pair);
        let mut pending = Vec::new();
        while let Some((kept, merged)) = next.take().or_else(|| pending.pop()) {
            let (kept, merged) = (self.find(kept), self.find(merged));
            if kept == merged {
                continue;
            }
            let Data { hint, parts, positions, has_start, .. } = self.nodes[merged];
            self.nodes[merged].merged_into = Some(kept);
            self.nodes[kept].has_start |= has_start;
            self.accumulate(kept, hint);
            self.changed |= hint != self.nodes[kept].hint;
            let data = &mut self.nodes[kept];
            for (own, other) in data.parts.iter_mut().zip(parts).chain(data.positions.iter_mut().zip(positions)) {
                match (*own, other) {
                    (Some(own), Some(other)) => pending.push((own, other)),
                    _ => *own = own.or(other),
                }
            }
        }
    }
}
