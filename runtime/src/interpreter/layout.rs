//! The order of a body's blocks in bytecode.

use cranelift_entity::EntityRef;
use vbsc_frontend::ir::{BlockId, Body, Terminator};

/// Where an edge to `block` really goes, past any blocks that only jump.
pub(super) fn destination(body: &Body, block: BlockId) -> BlockId {
    let mut end = block;
    // Bounded, because `Do : Loop` is a cycle of them.
    for _ in 0..8 {
        match body.blocks[end].terminator {
            Terminator::Jump(next) if body.blocks[end].insts.is_empty() => end = next,
            _ => return end,
        }
    }
    block
}

/// The reachable blocks in reverse postorder, with what only an error reaches at the end.
pub(super) fn order(body: &Body) -> Vec<BlockId> {
    let mut order = Vec::with_capacity(body.blocks.len());
    let mut seen = vec![false; body.blocks.len()];
    let mut is_new = |block: BlockId| !std::mem::replace(&mut seen[block.index()], true);
    let mut path = Vec::new();
    let mut place = |root: BlockId, order: &mut Vec<BlockId>| {
        let start = order.len();
        if is_new(root) {
            path.push((root, body.blocks[root].terminator.successors()));
        }
        while let Some((block, successors)) = path.last_mut() {
            // The first successor is visited last, so that it comes straight after its predecessor.
            match successors.next_back().map(|next| destination(body, next)) {
                Some(next) if is_new(next) => path.push((next, body.blocks[next].terminator.successors())),
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order[start..].reverse();
    };
    place(Body::ENTRY, &mut order);
    let mut visited = 0;
    while let Some(&block) = order.get(visited) {
        for on_error in body.blocks[block].insts.iter().filter_map(|inst| inst.on_error) {
            place(destination(body, on_error), &mut order);
        }
        visited += 1;
    }
    order
}
