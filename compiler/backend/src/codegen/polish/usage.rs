//! Which values are used, by any code or by hot code alone.

use cranelift_codegen::ir::{Block, Function, Inst, Opcode, Value, ValueDef};
use cranelift_entity::{EntitySet, SecondaryMap};

/// Whether an instruction matters only for its results, and can be moved.
pub fn is_pure(opcode: Opcode) -> bool {
    !(opcode.is_call()
        || opcode.is_terminator()
        || opcode.can_load()
        || opcode.can_store()
        || opcode.can_trap()
        || opcode.other_side_effects())
}

/// No load of ours can trap.
pub fn is_optional(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Load | Opcode::Uload16 | Opcode::Uload32) || is_pure(opcode)
}

pub fn insts(function: &Function) -> impl Iterator<Item = Inst> {
    function.layout.blocks().flat_map(|block| function.layout.block_insts(block))
}

/// What `roots` need. A parameter needs what each branch gives it, and whatever else `also` says that its block does.
pub fn needed<More: IntoIterator<Item = Value>>(
    function: &Function,
    mut roots: Vec<Value>,
    also: impl Fn(Block) -> More,
) -> EntitySet<Value> {
    let dfg = &function.dfg;
    let mut calls = SecondaryMap::<Block, Vec<_>>::new();
    for branch in function.layout.blocks().filter_map(|block| function.layout.last_inst(block)) {
        let destinations = dfg.insts[branch].branch_destination(&dfg.jump_tables, &dfg.exception_tables);
        for &call in destinations.iter().filter(|call| call.len(&dfg.value_lists) > 0) {
            calls[call.block(&dfg.value_lists)].push(call);
        }
    }
    let mut needed = EntitySet::new();
    while let Some(value) = roots.pop() {
        match dfg.value_def(value) {
            _ if !needed.insert(value) => {}
            ValueDef::Param(block, position) => {
                let given =
                    calls[block].iter().filter_map(|call| call.args(&dfg.value_lists).nth(position)?.as_value());
                roots.extend(given.chain(also(block)));
            }
            definition => roots.extend(definition.inst().into_iter().flat_map(|inst| dfg.inst_args(inst))),
        }
    }
    needed
}
