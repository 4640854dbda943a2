//! Runs both arms of a branch on a bit, and selects the results.
//!
//! VBScript has neither shifts nor unsigned numbers, so every hash and cipher branches on sign bits that no processor
//! can predict. The arms may read memory and make tests. If a test fails in either, the branch is taken after all.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, BlockArg, BlockCall, Function, Inst, InstBuilder, InstructionData, Opcode, Value};
use rustc_hash::FxHashMap;

use super::usage::is_optional;
use crate::codegen::asm::Asm;

/// How many instructions one arm may have, and in how many values the two may differ.
const MAX_INSTS: usize = 64;
const MAX_SELECTS: usize = 3;

/// Whether a condition tests a sign, or the result of a bitwise operator.
pub fn is_on_a_bit(asm: &Asm<'_>, condition: Value) -> bool {
    let is_bitwise =
        |value| matches!(asm.definition(value).map(|inst| inst.opcode()), Some(Opcode::Band | Opcode::Bor));
    match asm.definition(condition) {
        Some(InstructionData::IntCompare { cond: IntCC::Equal | IntCC::NotEqual, args, .. }) => is_bitwise(args[0]),
        Some(InstructionData::IntCompare { cond: IntCC::SignedLessThan, args, .. }) => asm.constant(args[1]) == Some(0),
        _ => false,
    }
}

/// `heads` end in such branches, the outer before the inner. Nothing in an arm may be safe only because of its branch.
pub fn speculate(function: &mut Function, heads: &[Block]) {
    let tree = DominatorTree::with_function(function, &ControlFlowGraph::with_function(function));
    for &head in heads.iter().rev() {
        // A block that the tree does not know belongs to an inner branch that has been replaced.
        let is_in_arm = |block| !tree.is_reachable(block) || (block != head && tree.block_dominates(head, block));
        let Some(branch) = function.layout.last_inst(head) else { continue };
        let InstructionData::Brif { arg: condition, blocks, .. } = function.dfg.insts[branch] else { continue };
        let mut arms = blocks.map(|call| usual_path(function, call, is_in_arm));
        let target = |call: &BlockCall| call.block(&function.dfg.value_lists);
        let mut meetings = arms[0].iter().enumerate().filter_map(|(position, call)| {
            Some([position, arms[1].iter().position(|other| target(other) == target(call))?])
        });
        let Some(ends) = meetings.next() else { continue };
        arms.iter_mut().zip(ends).for_each(|(arm, end)| arm.truncate(end + 1));

        let (then, otherwise) = (arms[0][ends[0]], arms[1][ends[1]]);
        let pairs = then.args(&function.dfg.value_lists).zip(otherwise.args(&function.dfg.value_lists));
        let differing: Vec<_> =
            pairs.filter(|(left, right)| left != right).filter_map(|(left, _)| left.as_value()).collect();
        if differing.len() <= MAX_SELECTS && differing.iter().all(|&value| function.dfg.value_type(value).is_int()) {
            run_both(function, head, condition, &arms);
        }
    }
}

/// The edges that control follows from `first` while tests pass, as far as an effect or the arm's end.
fn usual_path(function: &Function, first: BlockCall, is_in_arm: impl Fn(Block) -> bool) -> Vec<BlockCall> {
    let (dfg, layout, mut cost) = (&function.dfg, &function.layout, 0);
    let next = |call: &BlockCall| {
        let block = Some(call.block(&dfg.value_lists)).filter(|&block| is_in_arm(block))?;
        let mut insts = layout.block_insts(block).rev().map(|inst| dfg.insts[inst]);
        let terminator = insts.next()?;
        for opcode in insts.map(|inst| inst.opcode()).filter(|&opcode| opcode != Opcode::Iconst) {
            cost += if is_optional(opcode) { 1 } else { MAX_INSTS };
        }
        cost += 1;
        let targets = terminator.branch_destination(&dfg.jump_tables, &dfg.exception_tables);
        let mut warm = targets.iter().filter(|call| !layout.is_cold(call.block(&dfg.value_lists)));
        let is_passable = cost <= MAX_INSTS && matches!(terminator.opcode(), Opcode::Jump | Opcode::Brif);
        warm.next().filter(|_| is_passable && warm.next().is_none()).copied()
    };
    std::iter::successors(Some(first), next).collect()
}

fn run_both(function: &mut Function, head: Block, condition: Value, arms: &[Vec<BlockCall>; 2]) {
    let (original, branch) = (function.dfg.make_block(), function.layout.last_inst(head).expect("it branches"));
    function.layout.split_block(original, branch);
    function.layout.set_cold(original);
    let mut cursor = FuncCursor::new(function).at_bottom(head);
    let [(join, then), (_, otherwise)] = arms.each_ref().map(|arm| copy_arm(&mut cursor, arm, original));
    let choose = |(left, right)| if left == right { left } else { cursor.ins().select(condition, left, right) };
    let arguments: Vec<_> = then.into_iter().zip(otherwise).map(choose).map(BlockArg::from).collect();
    cursor.ins().jump(join, &arguments);
}

/// Gives the join, and what the arm passes to it.
fn copy_arm(cursor: &mut FuncCursor<'_>, arm: &[BlockCall], original: Block) -> (Block, Vec<Value>) {
    let mut copies = FxHashMap::<Value, Value>::default();
    let mut edges = arm.iter().peekable();
    loop {
        let (call, dfg) = (edges.next().expect("an arm ends at the join"), &cursor.func.dfg);
        let given = call.args(&dfg.value_lists).filter_map(|argument| argument.as_value());
        let given: Vec<_> = given.map(|value| copies.get(&value).copied().unwrap_or(value)).collect();
        let block = call.block(&dfg.value_lists);
        let Some(onward) = edges.peek().map(|call| call.block(&dfg.value_lists)) else { return (block, given) };
        copies.extend(dfg.block_params(block).iter().copied().zip(given));
        cursor.func.layout.set_cold(block);
        for inst in cursor.func.layout.block_insts(block).collect::<Vec<_>>() {
            copy_inst(cursor, inst, &mut copies, onward, original);
        }
    }
}

fn copy_inst(
    cursor: &mut FuncCursor<'_>,
    inst: Inst,
    copies: &mut FxHashMap<Value, Value>,
    onward: Block,
    original: Block,
) {
    let copy_of = |value| copies.get(&value).copied().unwrap_or(value);
    match cursor.func.dfg.insts[inst] {
        InstructionData::Jump { .. } => {}
        InstructionData::Brif { arg: condition, blocks, .. } => {
            let passed = cursor.func.dfg.make_block();
            let targets = blocks.map(|call| call.block(&cursor.func.dfg.value_lists));
            let [then, otherwise] = targets.map(|target| if target == onward { passed } else { original });
            cursor.ins().brif(copy_of(condition), then, &[], otherwise, &[]);
            cursor.func.layout.insert_block(passed, original);
            cursor.goto_bottom(passed);
        }
        _ => {
            let copy = cursor.func.dfg.clone_inst(inst);
            cursor.func.dfg.map_inst_values(copy, copy_of);
            cursor.insert_inst(copy);
            let results = |inst| cursor.func.dfg.inst_results(inst).iter().copied();
            copies.extend(results(inst).zip(results(copy)));
        }
    }
}
