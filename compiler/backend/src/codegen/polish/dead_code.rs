//! Removes the loads and block parameters whose values nothing uses, which Cranelift would keep.
//!
//! The fast track relies on this: it loads a payload and merges a tag without knowing whether either will be wanted.

use cranelift_codegen::ir::Function;

use super::usage::{insts, is_optional, needed};

pub fn remove(function: &mut Function) {
    let (optional, fixed): (Vec<_>, Vec<_>) =
        insts(function).partition(|&inst| is_optional(function.dfg.insts[inst].opcode()));
    let roots = fixed.iter().flat_map(|&inst| function.dfg.inst_args(inst)).copied().collect();
    let used = needed(function, roots, |_| []);

    let (dfg, layout) = (&mut function.stencil.dfg, &mut function.stencil.layout);
    for inst in optional.into_iter().filter(|&inst| !dfg.inst_results(inst).iter().any(|&value| used.contains(value))) {
        layout.remove_inst(inst);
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
