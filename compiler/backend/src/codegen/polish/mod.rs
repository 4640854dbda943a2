//! Passes over the finished Cranelift IR, each for something that Cranelift does not do itself.

mod dead_code;
mod invariants;
mod selects;
mod speculate;
mod usage;

use cranelift_codegen::ir::{Block, Function};

pub use invariants::SteadyLoop;
pub use speculate::is_on_a_bit;

/// What the fast track has pointed out for these passes.
#[derive(Default)]
pub struct Marks {
    pub loops: Vec<SteadyLoop>,
    /// The blocks that end in a script's own branch on a bit.
    pub bit_tests: Vec<Block>,
}

pub fn polish(function: &mut Function, marks: &Marks) {
    invariants::hoist(function, &marks.loops);
    dead_code::remove(function);
    if !marks.bit_tests.is_empty() {
        speculate::speculate(function, &marks.bit_tests);
        dead_code::remove(function);
    }
    selects::replace_branches(function);
}
