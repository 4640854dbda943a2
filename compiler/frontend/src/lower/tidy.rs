//! Makes a body compact: skips empty blocks, drops unreachable ones, joins straight lines, and numbers what is left in
//! source order with the error paths last.

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::ir::{Block, BlockId, Body, Terminator};

type Blocks = PrimaryMap<BlockId, Block>;

/// `order` lists the blocks of the script's own flow, starting with the entry.
pub(super) fn tidy(mut blocks: Blocks, order: &[BlockId]) -> Blocks {
    skip_empty_blocks(&mut blocks);
    let predecessors = count_predecessors(&mut blocks);
    let mut placed = vec![false; blocks.len()];
    let mut place = |block: BlockId| !std::mem::replace(&mut placed[block.index()], true);
    let mut numbers = vec![Body::ENTRY; blocks.len()];
    let mut result = Blocks::with_capacity(blocks.len());
    for id in order.iter().copied().chain(blocks.keys()) {
        if (id != Body::ENTRY && predecessors[id.index()] == 0) || !place(id) {
            continue;
        }
        let mut block = take(&mut blocks[id]);
        while let Terminator::Jump(next) = block.terminator
            && predecessors[next.index()] == 1
            && place(next)
        {
            let Block { insts, terminator } = take(&mut blocks[next]);
            block.insts.extend(insts);
            block.terminator = terminator;
        }
        numbers[id.index()] = result.push(block);
    }
    for block in result.values_mut() {
        each_target(block, |target| *target = numbers[target.index()]);
    }
    result
}

fn take(block: &mut Block) -> Block {
    std::mem::replace(block, Block { insts: Vec::new(), terminator: Terminator::Unwind })
}

fn skip_empty_blocks(blocks: &mut Blocks) {
    let mut destinations: Vec<Option<BlockId>> = vec![None; blocks.len()];
    let mut path = Vec::new();
    for start in blocks.keys() {
        let mut block = start;
        // Each block stands for itself until the walk ends, so that an endless empty loop ends it too.
        while destinations[block.index()].is_none() {
            destinations[block.index()] = Some(block);
            path.push(block);
            match blocks[block] {
                Block { ref insts, terminator: Terminator::Jump(next) } if insts.is_empty() => block = next,
                _ => break,
            }
        }
        let destination = destinations[block.index()];
        path.drain(..).for_each(|passed| destinations[passed.index()] = destination);
    }
    for block in blocks.values_mut() {
        each_target(block, |target| *target = destinations[target.index()].unwrap_or(*target));
    }
}

/// Counts only the edges that can be reached.
fn count_predecessors(blocks: &mut Blocks) -> Vec<u32> {
    let mut counts = vec![0; blocks.len()];
    let mut pending = Vec::with_capacity(blocks.len());
    pending.push(Body::ENTRY);
    while let Some(block) = pending.pop() {
        each_target(&mut blocks[block], |&mut target| {
            counts[target.index()] += 1;
            if counts[target.index()] == 1 {
                pending.push(target);
            }
        });
    }
    counts
}

fn each_target(block: &mut Block, mut visit: impl FnMut(&mut BlockId)) {
    block.insts.iter_mut().filter_map(|inst| inst.on_error.as_mut()).for_each(&mut visit);
    match &mut block.terminator {
        Terminator::Jump(target) => visit(target),
        Terminator::Branch { then, otherwise, .. } | Terminator::Expect { then, otherwise, .. } => {
            visit(then);
            visit(otherwise);
        }
        Terminator::Catch { resume, unwind, .. } => {
            resume.iter_mut().for_each(|(_, target)| visit(target));
            visit(unwind);
        }
        Terminator::Return | Terminator::Unwind => {}
    }
}
