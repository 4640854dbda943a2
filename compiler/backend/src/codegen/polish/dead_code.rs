//! Removes the loads and block parameters whose values nothing uses, which Cranelift would keep.
//!
//! The fast track relies on this: it loads a payload and merges a tag without knowing whether either will be wanted.

use cranelift_codegen::ir::{Block, BlockCall, Function, Inst, Opcode, Value, ValueDef};
use cranelift_entity::{EntitySet, SecondaryMap};

/// Whether an instruction matters only for its results.
pub fn is_pure(opcode: Opcode) -> bool {
    !(opcode.is_call()
        || opcode.is_terminator()
        || opcode.can_load()
        || opcode.can_store()
        || opcode.can_trap()
        || opcode.other_side_effects())
}

pub fn remove(function: &mut Function) {
    let insts: Vec<_> = function.layout.blocks().flat_map(|block| function.layout.block_insts(block)).collect();
    let used = used_values(function, &insts);
    let (dfg, layout) = (&mut function.stencil.dfg, &mut function.stencil.layout);
    for inst in insts {
        if is_optional(dfg.insts[inst].opcode()) && !dfg.inst_results(inst).iter().any(|&value| used.contains(value)) {
            layout.remove_inst(inst);
        }
    }
    for branch in layout.blocks().filter_map(|block| layout.last_inst(block)) {
        for index in 0..dfg.insts[branch].branch_destination(&dfg.jump_tables, &dfg.exception_tables).len() {
            let mut call = dfg.insts[branch].branch_destination(&dfg.jump_tables, &dfg.exception_tables)[index];
            let target = call.block(&dfg.value_lists);
            for position in (0..dfg.num_block_params(target)).rev() {
                if !used.contains(dfg.block_params(target)[position]) {
                    call.remove(position, &mut dfg.value_lists);
                }
            }
            dfg.insts[branch].branch_destination_mut(&mut dfg.jump_tables, &mut dfg.exception_tables)[index] = call;
        }
    }
    for block in layout.blocks().skip(1) {
        let unused: Vec<_> = dfg.block_params(block).iter().copied().filter(|&value| !used.contains(value)).collect();
        unused.into_iter().rev().for_each(|value| dfg.remove_block_param(value));
    }
}

/// No load of ours can trap.
fn is_optional(opcode: Opcode) -> bool {
    opcode == Opcode::Load || is_pure(opcode)
}

fn used_values(function: &Function, insts: &[Inst]) -> EntitySet<Value> {
    let dfg = &function.dfg;
    let mut calls = SecondaryMap::<Block, Vec<BlockCall>>::new();
    let mut pending = Vec::new();
    for &inst in insts.iter().filter(|&&inst| !is_optional(dfg.insts[inst].opcode())) {
        pending.extend(dfg.inst_args(inst));
        for &call in dfg.insts[inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables) {
            if call.len(&dfg.value_lists) > 0 {
                calls[call.block(&dfg.value_lists)].push(call);
            }
        }
    }
    let mut used = EntitySet::new();
    while let Some(value) = pending.pop() {
        match dfg.value_def(value) {
            _ if !used.insert(value) => {}
            ValueDef::Param(block, position) => pending
                .extend(calls[block].iter().filter_map(|call| call.args(&dfg.value_lists).nth(position)?.as_value())),
            definition => pending.extend(definition.inst().into_iter().flat_map(|inst| dfg.inst_args(inst))),
        }
    }
    used
}
