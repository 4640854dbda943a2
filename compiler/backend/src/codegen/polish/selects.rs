//! Replaces a branch whose arms only compute values with `select`s, in two cases.
//!
//! One is where they compute a few integers. `If sum > limit Then sum = sum - modulus` goes either way at random in a
//! hash or a checksum, and one misprediction costs as much as dozens of additions. The other is where only cold code
//! wants the values, as it often does a tag: Cranelift moves a `select` to where it is used, but never a branch.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, BlockArg, BlockCall, Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use cranelift_entity::{EntitySet, SecondaryMap};

use super::usage::{insts, is_optional, is_pure, needed};

/// How many instructions one arm may need, and in how many values the two may differ.
const MAX_INSTS: usize = 4;
const MAX_SELECTS: usize = 2;

/// A branch whose arms meet again at once, and have no effect but to pass values on.
struct Diamond {
    branch: Inst,
    condition: Value,
    arms: [Arm; 2],
    join: Block,
}

struct Arm {
    /// None if the branch goes straight to the join.
    block: Option<Block>,
    values: Vec<Value>,
}

/// Dead code must have been removed.
pub fn replace_branches(function: &mut Function) {
    let graph = ControlFlowGraph::with_function(function);
    let warm = function.layout.blocks().filter(|&block| !function.layout.is_cold(block));
    let diamonds: Vec<_> = warm.filter_map(|block| Diamond::ending(function, &graph, block)).collect();
    let hot = hot_values(function, &graph, &diamonds);
    for diamond in diamonds {
        let is_wanted = function.dfg.block_params(diamond.join).iter().any(|&value| hot.contains(value));
        if diamond.is_small(function) || (diamond.is_closed(&graph) && !is_wanted) {
            diamond.replace(function);
        }
    }
}

/// What hot code would need even if every closed diamond were replaced.
fn hot_values(function: &Function, graph: &ControlFlowGraph, diamonds: &[Diamond]) -> EntitySet<Value> {
    let (mut conditions, mut inner) = (SecondaryMap::<Block, Option<Value>>::new(), EntitySet::new());
    for diamond in diamonds.iter().filter(|diamond| diamond.is_closed(graph)) {
        conditions[diamond.join] = Some(diamond.condition);
        let jumps = diamond.arms.iter().filter_map(|arm| function.layout.last_inst(arm.block?));
        inner.extend(jumps.chain([diamond.branch]));
    }
    let is_hot = |inst| function.layout.inst_block(inst).is_some_and(|block| !function.layout.is_cold(block));
    let is_root = |&inst: &Inst| {
        let opcode = function.dfg.insts[inst].opcode();
        (opcode.can_load() || !is_optional(opcode)) && is_hot(inst) && !inner.contains(inst)
    };
    let roots = insts(function).filter(is_root).flat_map(|inst| function.dfg.inst_values(inst)).collect();
    needed(function, roots, |block| conditions[block])
}

impl Diamond {
    fn ending(function: &Function, graph: &ControlFlowGraph, block: Block) -> Option<Diamond> {
        let branch = function.layout.last_inst(block)?;
        let InstructionData::Brif { arg: condition, blocks, .. } = function.dfg.insts[branch] else { return None };
        let [(join, then), (other_join, otherwise)] = blocks.map(|call| Arm::along(function, graph, call));
        (join == other_join).then_some(Diamond { branch, condition, arms: [then, otherwise], join })
    }

    /// Whether nothing else leads to the join.
    fn is_closed(&self, graph: &ControlFlowGraph) -> bool {
        graph.pred_iter(self.join).count() == 2
    }

    fn is_small(&self, function: &Function) -> bool {
        let (dfg, layout) = (&function.dfg, &function.layout);
        let cost = |block| layout.block_insts(block).filter(|&inst| dfg.insts[inst].opcode() != Opcode::Iconst).count();
        let is_cheap =
            |arm: &Arm| arm.block.is_some_and(|block| !layout.is_cold(block) && cost(block) <= MAX_INSTS + 1);
        let mut differing = self.pairs().filter(|(left, right)| left != right);
        // Selecting a float takes a branch anyway.
        self.arms.iter().all(is_cheap)
            && differing.clone().count() <= MAX_SELECTS
            && differing.all(|(value, _)| !dfg.value_type(value).is_float())
    }

    fn pairs(&self) -> impl Iterator<Item = (Value, Value)> + Clone {
        self.arms[0].values.iter().copied().zip(self.arms[1].values.iter().copied())
    }

    fn replace(self, function: &mut Function) {
        for block in self.arms.iter().filter_map(|arm| arm.block) {
            while let Some(inst) = function.layout.first_inst(block) {
                function.layout.remove_inst(inst);
                if !function.dfg.insts[inst].opcode().is_terminator() {
                    function.layout.insert_inst(inst, self.branch);
                }
            }
            function.layout.remove_block(block);
        }
        let mut cursor = FuncCursor::new(function).at_inst(self.branch);
        let mut choose =
            |(left, right)| if left == right { left } else { cursor.ins().select(self.condition, left, right) };
        let arguments: Vec<_> = self.pairs().map(|pair| BlockArg::from(choose(pair))).collect();
        cursor.ins().jump(self.join, &arguments);
        cursor.remove_inst();
    }
}

impl Arm {
    /// One way out of a branch, and where it leads.
    fn along(function: &Function, graph: &ControlFlowGraph, call: BlockCall) -> (Block, Arm) {
        let (layout, dfg) = (&function.layout, &function.dfg);
        let target = call.block(&dfg.value_lists);
        let mut insts = layout.block_insts(target).rev().map(|inst| dfg.insts[inst]);
        let is_private = graph.pred_iter(target).nth(1).is_none() && dfg.block_params(target).is_empty();
        let (block, call) = match insts.next() {
            Some(InstructionData::Jump { destination, .. })
                if is_private && insts.all(|inst| is_pure(inst.opcode())) =>
            {
                (Some(target), destination)
            }
            _ => (None, call),
        };
        let values = call.args(&dfg.value_lists).filter_map(|argument| argument.as_value()).collect();
        (call.block(&dfg.value_lists), Arm { block, values })
    }
}
