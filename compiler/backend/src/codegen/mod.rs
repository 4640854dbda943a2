//! Turns one function's IR into Cranelift's.
//!
//! A function has up to two tracks. The [`general`] one handles any values, by calling the runtime. The [`fast`] one
//! covers hot code, keeps values unboxed in registers, and tests what it assumes; when a test fails it writes its
//! values to the frame and carries on in the general track, which comes back at the next loop header.

mod asm;
mod fast;
mod frame;
mod general;
pub mod glue;
pub mod parts;
mod polish;
mod runtime_call;

use cranelift_codegen::ir as clif;

use crate::Program;
use crate::analysis::Effort;
use crate::function::Function;
use asm::Asm;
use fast::{Fast, Survey};
use frame::Frame;
use general::GeneralTrack;
use parts::{PartId, Parts};

/// A procedure, ready to become one function or, if it is very long, several.
pub struct Translation<'a> {
    program: &'a Program<'a>,
    function: &'a Function,
    survey: Survey,
    parts: Parts,
}

impl<'a> Translation<'a> {
    pub fn new(program: &'a Program<'a>, function: &'a Function) -> Translation<'a> {
        let survey = Survey::of(program, function);
        let parts = Parts::of(&function.body, &survey, program.symbols.extra_parts(function.id));
        Translation { program, function, survey, parts }
    }

    pub fn parts(&self) -> impl Iterator<Item = PartId> + use<> {
        self.parts.entries.keys()
    }

    /// A part's function, and how hard Cranelift should work on it.
    pub fn part(&self, part: PartId) -> (clif::Function, Effort) {
        let Translation { program, function, .. } = *self;
        if part == PartId::MAIN {
            return (translate(program, function, &self.survey, &self.parts), function.effort);
        }
        let mut code = program.symbols.blank(program.symbols.part(function.id, part));
        let (asm, parameters) = Asm::new(&mut code, &program.symbols);
        let [context, record, destination] = parameters[..] else { unreachable!("a part has three parameters") };
        let mut frame = Frame::shared(asm, context, record, program, function);
        GeneralTrack::default().emit_part(&mut frame, &self.parts, part, destination);
        (code, Effort::None)
    }
}

fn translate(program: &Program<'_>, function: &Function, survey: &Survey, parts: &Parts) -> clif::Function {
    let mut assumptions = Default::default();
    // What a loop header may assume is only known once its body has been seen. So this assumes the best, and starts
    // again with less for as long as some back edge disagrees.
    loop {
        let mut code = program.symbols.blank(program.symbols.procedure(function.id));
        let (asm, parameters) = Asm::new(&mut code, &program.symbols);
        let frame = Frame::new(asm, &parameters, program, function);
        if let Some((mut frame, general, marks)) = Fast::new(frame, survey, &mut assumptions).emit() {
            general.emit_main(&mut frame, parts);
            if function.effort != Effort::None {
                polish::polish(&mut code, &marks);
            }
            return code;
        }
    }
}
