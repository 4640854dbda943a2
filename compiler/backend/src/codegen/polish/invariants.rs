//! Moves out of a loop the tests that give the same answer on every iteration, and the loads of its arrays' shapes.
//!
//! A test can be made early because failing it is never an error: the general track runs the iteration instead.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, InstructionData, Value, ValueDef};
use rustc_hash::FxHashMap;

use super::usage::is_pure;

/// An innermost loop whose first iteration has been peeled.
pub struct SteadyLoop {
    /// The only jump into the loop.
    pub entry: Inst,
    pub header: Block,
    /// Leads from just before `entry` to the general track.
    pub exit: Block,
    /// The header's parameters that are arrays. Whatever resizes an array makes the fast track load it afresh, so for
    /// as long as one of these is passed round, only its count and its elements change.
    pub arrays: Vec<Value>,
}

pub fn hoist(function: &mut Function, loops: &[SteadyLoop]) {
    if loops.is_empty() {
        return;
    }
    let graph = ControlFlowGraph::with_function(function);
    let tree = DominatorTree::with_function(function, &graph);
    for each in loops {
        Hoister { function, tree: &tree, each, before: FxHashMap::default(), shapes: FxHashMap::default() }.run(&graph);
    }
    function.dfg.resolve_all_aliases();
}

struct Hoister<'a> {
    function: &'a mut Function,
    tree: &'a DominatorTree,
    each: &'a SteadyLoop,
    /// What stands for each of the loop's values before it starts, or `None` if the value varies.
    before: FxHashMap<Value, Option<Value>>,
    /// The loads that have been moved, by array and offset.
    shapes: FxHashMap<(Value, i32), Value>,
}

impl Hoister<'_> {
    fn run(mut self, graph: &ControlFlowGraph) {
        let SteadyLoop { entry, header, .. } = *self.each;
        let latches: Vec<_> =
            graph.pred_iter(header).filter(|from| from.inst != entry && self.tree.is_reachable(from.block)).collect();
        let Some(latch) = latches.first() else { return };
        let dfg = &self.function.dfg;
        for (position, (&parameter, first)) in dfg.block_params(header).iter().zip(dfg.inst_values(entry)).enumerate() {
            let is_fixed = latches.iter().all(|latch| dfg.inst_values(latch.inst).nth(position) == Some(parameter));
            self.before.insert(parameter, is_fixed.then_some(first));
        }

        // The blocks that every whole iteration runs, from the last to the first.
        let spine: Vec<_> = std::iter::successors(Some(latch.block), |&block| self.tree.idom(block))
            .take_while(|&block| self.tree.block_dominates(header, block))
            .filter(|&block| latches.iter().all(|latch| self.tree.block_dominates(block, latch.block)))
            .collect();
        for (position, &block) in spine.iter().enumerate().rev() {
            for inst in self.function.layout.block_insts(block).collect::<Vec<_>>() {
                self.hoist_shape(inst);
            }
            let next = position.checked_sub(1).map(|position| spine[position]);
            if let Some(next) = next.filter(|&next| graph.pred_iter(next).count() == 1) {
                self.hoist_test(block, next);
            }
        }
    }

    fn hoist_shape(&mut self, inst: Inst) {
        let InstructionData::Load { arg: array, offset, .. } = self.function.dfg.insts[inst] else { return };
        let is_count = i32::from(offset) == 0;
        if is_count || !self.each.arrays.contains(&array) || self.invariant(array).is_none() {
            return;
        }
        let loaded = self.function.dfg.first_result(inst);
        let first = *self.shapes.entry((array, offset.into())).or_insert(loaded);
        if first == loaded {
            self.move_out(inst);
        } else {
            self.function.layout.remove_inst(inst);
            self.function.dfg.clear_results(inst);
            self.function.dfg.change_to_alias(loaded, first);
        }
        self.before.insert(loaded, Some(first));
    }

    /// `next` is the only way from `block` to the end of the iteration.
    fn hoist_test(&mut self, block: Block, next: Block) {
        let Some(branch) = self.function.layout.last_inst(block) else { return };
        let InstructionData::Brif { arg: condition, blocks, .. } = self.function.dfg.insts[branch] else { return };
        let targets = blocks.map(|call| call.block(&self.function.dfg.value_lists));
        let is_test = targets.contains(&next) && targets.iter().any(|&target| self.function.layout.is_cold(target));
        let is_plain = is_test && self.function.dfg.block_params(next).is_empty();
        let Some(condition) = is_plain.then(|| self.invariant(condition)).flatten() else { return };
        self.function.replace(branch).jump(next, &[]);

        let (passed, layout) = (self.function.dfg.make_block(), &mut self.function.stencil.layout);
        let before = layout.inst_block(self.each.entry).expect("the entry is in a block");
        layout.split_block(passed, self.each.entry);
        let [then, otherwise] = targets.map(|target| if target == next { passed } else { self.each.exit });
        FuncCursor::new(self.function).at_bottom(before).ins().brif(condition, then, &[], otherwise, &[]);
    }

    fn invariant(&mut self, value: Value) -> Option<Value> {
        if let Some(&before) = self.before.get(&value) {
            return before;
        }
        let (block, inst) = match self.function.dfg.value_def(value) {
            ValueDef::Param(block, _) => (block, None),
            definition => (self.function.layout.inst_block(definition.inst()?)?, definition.inst()),
        };
        if !self.tree.block_dominates(self.each.header, block) {
            return Some(value);
        }
        let before = inst.filter(|&inst| is_pure(self.function.dfg.insts[inst].opcode())).and_then(|inst| {
            let operands = self.function.dfg.inst_args(inst).to_vec();
            operands.into_iter().try_for_each(|operand| self.invariant(operand).map(drop))?;
            self.move_out(inst);
            Some(value)
        });
        self.before.insert(value, before);
        before
    }

    /// The instruction's operands must have been found to be invariant.
    fn move_out(&mut self, inst: Inst) {
        let before = &self.before;
        self.function.dfg.map_inst_values(inst, |value| before.get(&value).copied().flatten().unwrap_or(value));
        self.function.layout.remove_inst(inst);
        self.function.layout.insert_inst(inst, self.each.entry);
    }
}
