//! Entering and leaving a procedure, and reaching its operands.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

use super::bytecode::{Bytecode, Operand, Parameter};
use super::dispatch;
use crate::script::{Activation, Module};
use crate::{Arg, Args, Engine, ErrorCode, Object, Result, Tag, Value, Variable};

/// A frame of up to this many words is on the native stack.
const INLINE_WORDS: usize = 96;
/// This many slots are cleared without counting, whether or not the frame has them.
const FIRST_SLOTS: usize = 8;
const WORDS_PER_SLOT: usize = size_of::<Variable>() / size_of::<usize>();

/// A running procedure. Its methods trust the assembler: they may only be given parts of `code`.
pub(super) struct Frame<'a> {
    pub engine: &'a Engine,
    pub module: &'a Module,
    pub code: &'a Bytecode,
    pub activation: Option<&'a Activation>,
    pub slots: &'a [Variable],
    pub bases: Bases<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Bases<'a>(*mut *const Variable, PhantomData<&'a Variable>);

impl<'a> Bases<'a> {
    /// The operand's variable, which for a constant must not be written.
    #[inline(always)]
    pub fn at(self, operand: &Operand) -> &'a Variable {
        // SAFETY: the assembler counted the bases, and each is set before an operand that uses it is reached. What it
        // leads to is kept valid by the frame, the module, the engine, the receiver, the caller or a loan.
        unsafe { &*ptr::with_exposed_provenance((*self.0.add(usize::from(operand.base))).addr() + operand.offset) }
    }

    #[inline(always)]
    pub fn arg(self, operand: &Operand) -> Arg<'a> {
        // SAFETY: the assembler marks what must not be written as a constant.
        unsafe { Arg::from_parts(self.at(operand), usize::from(operand.kind)) }
    }

    #[inline(always)]
    pub fn set(self, base: u16, address: *const Variable) {
        address.expose_provenance();
        // SAFETY: the assembler counted the bases.
        unsafe { self.0.add(usize::from(base)).write(address) };
    }
}

/// Runs a procedure of `module`. Late text shares the activation of its caller, `outer`.
#[inline(never)]
pub(crate) fn run(
    engine: &Engine,
    module: &Module,
    code: &Bytecode,
    this: Option<&Object>,
    args: Args<'_>,
    outer: Option<&Activation>,
) -> Result<Value> {
    engine.check_stack()?;
    if args.len() != code.parameters.len() {
        return Err(module.wrong_argument_count(code.procedure));
    }
    let words = code.slots as usize * WORDS_PER_SLOT + code.bases as usize;
    let mut inline = MaybeUninit::<[usize; INLINE_WORDS]>::uninit();
    let mut large = Vec::<usize>::new();
    let memory = if words <= INLINE_WORDS {
        inline.as_mut_ptr().cast()
    } else {
        large.try_reserve_exact(words).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        large.as_mut_ptr()
    };
    // SAFETY: the memory has room for the first slots, or for all and then the bases, and zeroes are Empty.
    let (slots, bases) = unsafe {
        let slots = memory.cast::<Variable>();
        slots.write_bytes(0, FIRST_SLOTS);
        if let Some(rest @ 1..) = (code.slots as usize).checked_sub(FIRST_SLOTS) {
            slots.add(FIRST_SLOTS).write_bytes(0, rest);
        }
        let bases = Bases(slots.add(code.slots as usize).cast(), PhantomData);
        (std::slice::from_raw_parts(slots, code.slots as usize), bases)
    };
    bases.set(Operand::SLOTS, slots.as_ptr());
    bases.set(Operand::ABSOLUTE, ptr::null());
    if let (Some(me), Some(this)) = (code.me, this) {
        bases.set(Operand::FIELDS, this.as_ptr().as_ptr().wrapping_byte_add(Object::FIELDS_OFFSET).cast());
        initialize(&slots[me as usize], this.clone().into());
    }

    let frame = Frame { engine, module, code, activation: outer, slots, bases };
    let returned = match frame.bind(args) {
        Ok(()) => {
            let refs = bases.0.wrapping_add(usize::from(Operand::REFS));
            // SAFETY: the locals are the first slots, the references have the bases from `REFS` on, and all outlive this.
            let own =
                code.is_visible.then(|| unsafe { Activation::new(module, code.procedure, slots.as_ptr(), refs, this) });
            dispatch::execute(&Frame { activation: own.as_ref().or(outer), ..frame })
        }
        Err(error) => {
            engine.set_pending(error);
            false
        }
    };
    if !returned {
        // The error stays pending meanwhile, for terminators to see.
        frame.release(slots.len());
        return Err(engine.take_pending());
    }
    let result = code.result.map_or(Value::EMPTY, |slot| slots[slot as usize].take());
    frame.release(code.lasting_slots as usize);
    Ok(result)
}

/// Stores into a variable that holds nothing that needs releasing.
#[inline(always)]
pub(super) fn initialize(variable: &Variable, value: Value) {
    std::mem::forget(variable.replace(value));
}

impl Frame<'_> {
    #[inline(always)]
    fn bind(&self, args: Args<'_>) -> Result<()> {
        for (parameter, arg) in self.code.parameters.iter().zip(args) {
            match (*parameter, arg.location()) {
                (Parameter::ByVal { slot }, _) => initialize(&self.slots[slot as usize], arg.copy()?),
                (Parameter::ByRef { base, .. }, Some(variable)) => self.bases.set(base, variable),
                (Parameter::ByRef { base, spare }, None) => {
                    initialize(&self.slots[spare as usize], arg.copy()?);
                    self.bases.set(base, &self.slots[spare as usize]);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn release(&self, count: usize) {
        for slot in &self.slots[..count] {
            if slot.tag() >= Tag::String {
                drop(slot.take());
            }
        }
    }
}
