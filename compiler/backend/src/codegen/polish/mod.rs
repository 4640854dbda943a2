//! Passes over the finished Cranelift IR, each for something that Cranelift does not do itself.

mod dead_code;
mod invariants;
mod selects;

use cranelift_codegen::ir::Function;

pub use invariants::SteadyLoop;

pub fn polish(function: &mut Function, loops: &[SteadyLoop]) {
    invariants::hoist(function, loops);
    dead_code::remove(function);
    selects::replace_small_branches(function);
}
