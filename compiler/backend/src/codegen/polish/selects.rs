//! Replaces a branch whose arms only compute a few integers with `select`s.
//!
//! `If sum > limit Then sum = sum - modulus` goes either way at random in a hash or a checksum, and one misprediction
//! costs as much as dozens of additions.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, BlockArg, Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use rustc_hash::FxHashSet;

use super::dead_code::is_pure;

/// How many instructions one arm may need, and in how many values the two may differ.
const MAX_INSTS: usize = 4;
const MAX_SELECTS: usize = 2;

/// A block that has no effect but to pass values on.
struct Arm {
    block: Block,
    join: Block,
    values: Vec<Value>,
}

pub fn replace_small_branches(function: &mut Function) {
    let graph = ControlFlowGraph::with_function(function);
    for block in function.layout.blocks().filter(|&block| !function.layout.is_cold(block)).collect::<Vec<_>>() {
        let Some(branch) = function.layout.last_inst(block) else { continue };
        let InstructionData::Brif { arg: condition, blocks, .. } = function.dfg.insts[branch] else { continue };
        let arms = blocks.map(|call| call.block(&function.dfg.value_lists));
        if let [Some(then), Some(otherwise)] = arms.map(|block| arm(function, &graph, block))
            && then.join == otherwise.join
        {
            replace(function, branch, condition, [then, otherwise]);
        }
    }
}

fn arm(function: &Function, graph: &ControlFlowGraph, block: Block) -> Option<Arm> {
    let (layout, dfg) = (&function.layout, &function.dfg);
    if graph.pred_iter(block).nth(1).is_some() || layout.is_cold(block) || !dfg.block_params(block).is_empty() {
        return None;
    }
    let mut insts = layout.block_insts(block).rev();
    let InstructionData::Jump { destination, .. } = dfg.insts[insts.next()?] else { return None };
    let values: Vec<_> = destination.args(&dfg.value_lists).filter_map(|argument| argument.as_value()).collect();

    let mut needed: FxHashSet<_> = values.iter().copied().collect();
    let mut cost = 0;
    for inst in insts {
        let opcode = dfg.insts[inst].opcode();
        if !is_pure(opcode) {
            return None;
        }
        if opcode != Opcode::Iconst && dfg.inst_results(inst).iter().any(|result| needed.contains(result)) {
            needed.extend(dfg.inst_args(inst));
            cost += 1;
        }
    }
    (cost <= MAX_INSTS).then(|| Arm { block, join: destination.block(&dfg.value_lists), values })
}

fn replace(function: &mut Function, branch: Inst, condition: Value, [then, otherwise]: [Arm; 2]) {
    let pairs = || then.values.iter().copied().zip(otherwise.values.iter().copied());
    let differing = pairs().filter(|(left, right)| left != right);
    // Selecting a float takes a branch anyway.
    if differing.clone().count() > MAX_SELECTS
        || differing.clone().any(|(value, _)| function.dfg.value_type(value).is_float())
    {
        return;
    }
    for block in [then.block, otherwise.block] {
        while let Some(inst) = function.layout.first_inst(block) {
            function.layout.remove_inst(inst);
            if !function.dfg.insts[inst].opcode().is_terminator() {
                function.layout.insert_inst(inst, branch);
            }
        }
        function.layout.remove_block(block);
    }
    let mut cursor = FuncCursor::new(function).at_inst(branch);
    let mut choose = |(left, right)| if left == right { left } else { cursor.ins().select(condition, left, right) };
    let arguments: Vec<_> = pairs().map(|pair| BlockArg::from(choose(pair))).collect();
    cursor.ins().jump(then.join, &arguments);
    cursor.remove_inst();
}
