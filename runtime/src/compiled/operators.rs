//! Entry points for operators and built-in functions.

use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Arithmetic, Comparison, Logic, Unary};

use super::context::{Failed, Out, list};
use super::{Context, unpack_literals};
use crate::operators::{self, counter};
use crate::script::Activation;
use crate::{Arg, Args, Engine, Result, Tag, Value, builtins, exec};

/// Applies an operator. A default member could overwrite the other operands, so then they are held first.
#[inline(always)]
fn operate<const N: usize, T: Into<Value>>(
    context: &Context,
    result: Out,
    operands: [Arg<'_>; N],
    operator: impl FnOnce(&Engine, [&Value; N]) -> Result<T>,
) -> Failed {
    if operands.iter().any(|operand| operand.tag() == Tag::Object) {
        return operate_on_objects(context, result, operands, operator);
    }
    // SAFETY: no operand is an object, so no script code runs.
    let values = operands.map(|operand| unsafe { operand.peek() });
    context.give(result, &operands, operator(&context.engine, values).map(T::into))
}

#[cold]
#[inline(never)]
fn operate_on_objects<const N: usize, T: Into<Value>>(
    context: &Context,
    result: Out,
    operands: [Arg<'_>; N],
    operator: impl FnOnce(&Engine, [&Value; N]) -> Result<T>,
) -> Failed {
    let outcome = operator(&context.engine, operands.map(Arg::hold).each_ref()).map(T::into);
    context.give(result, &operands, outcome)
}

pub(super) extern "C" fn unary(context: &Context, result: Out, op: Unary, a: Arg<'_>) -> Failed {
    operate(context, result, [a], |engine, [a]| operators::unary(engine, op, a))
}

pub(super) extern "C" fn arithmetic(context: &Context, result: Out, op: Arithmetic, a: Arg<'_>, b: Arg<'_>) -> Failed {
    operate(context, result, [a, b], |engine, [a, b]| operators::arithmetic(engine, op, a, b))
}

pub(super) extern "C" fn logic(context: &Context, result: Out, op: Logic, a: Arg<'_>, b: Arg<'_>) -> Failed {
    operate(context, result, [a, b], |engine, [a, b]| operators::logic(engine, op, a, b))
}

pub(super) extern "C" fn compare(
    context: &Context,
    result: Out,
    op: Comparison,
    literals: u64,
    a: Arg<'_>,
    b: Arg<'_>,
) -> Failed {
    operate(context, result, [a, b], |engine, [a, b]| operators::compare(engine, op, unpack_literals(literals), a, b))
}

pub(super) extern "C" fn is(context: &Context, result: Out, a: Arg<'_>, b: Arg<'_>) -> Failed {
    operate(context, result, [a, b], |_, [a, b]| operators::is(a, b))
}

pub(super) extern "C" fn case(context: &Context, result: Out, literals: u64, a: Arg<'_>, b: Arg<'_>) -> Failed {
    operate(context, result, [a, b], |engine, [a, b]| operators::case(engine, unpack_literals(literals), a, b))
}

pub(super) extern "C" fn truth(context: &Context, result: Out, a: Arg<'_>) -> Failed {
    operate(context, result, [a], |engine, [a]| operators::truth(engine, a))
}

pub(super) extern "C" fn for_bound(context: &Context, result: Out, a: Arg<'_>) -> Failed {
    operate(context, result, [a], |engine, [a]| counter::bound(engine, a))
}

pub(super) extern "C" fn for_start(context: &Context, result: Out, a: Arg<'_>, b: Arg<'_>, c: Arg<'_>) -> Failed {
    operate(context, result, [a, b, c], |engine, [a, b, c]| counter::start(engine, a, b, c))
}

pub(super) extern "C" fn for_test(context: &Context, result: Out, a: Arg<'_>, b: Arg<'_>, c: Arg<'_>) -> Failed {
    operate(context, result, [a, b, c], |engine, [a, b, c]| counter::test(engine, a, b, c))
}

pub(super) extern "C" fn for_step(context: &Context, result: Out, a: Arg<'_>, b: Arg<'_>) -> Failed {
    operate(context, result, [a, b], |engine, [a, b]| counter::step(engine, a, b))
}

pub(super) unsafe extern "C" fn concat(context: &Context, result: Out, first: *const Arg<'_>, count: usize) -> Failed {
    // SAFETY: compiled code passes a list.
    let parts = unsafe { list(first, count) };
    match parts.len() {
        // With the count known, the loops over the parts unroll.
        2 => context.give(result, &parts[..2], operators::concat(&context.engine, &parts[..2])),
        _ => context.give(result, parts, operators::concat(&context.engine, parts)),
    }
}

pub(super) unsafe extern "C" fn builtin(
    context: &Context,
    result: Out,
    builtin: Builtin,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let args = unsafe { list(first, count) };
    builtins::dispatch(builtin, BuiltinCall(context, result, args))
}

struct BuiltinCall<'a>(&'a Context, Out, Args<'a>);

impl builtins::Caller for BuiltinCall<'_> {
    type Outcome = Failed;

    #[inline(always)]
    fn call<F: builtins::Function>(self) -> Failed {
        call_builtin::<F>(self.0, self.1, self.2)
    }
}

/// Most calls have the required arguments and few others, and each such count gets its own copy of the function.
#[inline(never)]
fn call_builtin<F: builtins::Function>(context: &Context, result: Out, args: Args<'_>) -> Failed {
    let (engine, (least, most)) = (&context.engine, const { F::BUILTIN.arity() }.into_inner());
    match args.len().wrapping_sub(least) {
        0 => context.give(result, args, F::call(engine, args)),
        1 if most > least => context.give(result, args, F::call(engine, args)),
        2 if most == least + 2 => context.give(result, args, F::call(engine, args)),
        _ => call_with_any_count(context, result, args, F::BUILTIN),
    }
}

#[inline(never)]
fn call_with_any_count(context: &Context, result: Out, args: Args<'_>, builtin: Builtin) -> Failed {
    context.give(result, args, builtins::call(&context.engine, builtin, args))
}

pub(super) unsafe extern "C" fn builtin_by_name(
    context: &Context,
    result: Out,
    activation: Option<&Activation>,
    builtin: Builtin,
    name: u32,
    first: *const Arg<'_>,
    count: usize,
) -> Failed {
    // SAFETY: compiled code passes a list.
    let args = unsafe { list(first, count) };
    context.give(result, args, exec::builtin(&context.engine, activation, builtin, context.name(name), args))
}

/// Takes and gives the bits of Doubles.
pub(super) extern "C" fn pow(base: u64, exponent: u64) -> u64 {
    operators::power(f64::from_bits(base), f64::from_bits(exponent)).to_bits()
}

macro_rules! transcendentals {
    ($($name:ident = $function:path),*) => {$(
        /// Takes and gives the bits of Doubles.
        pub(super) extern "C" fn $name(operand: u64) -> u64 {
            $function(f64::from_bits(operand)).to_bits()
        }
    )*};
}

transcendentals!(
    atan = libm::atan,
    cos = libm::cos,
    exp = pxfm::f_exp,
    log = libm::log,
    sin = libm::sin,
    tan = libm::tan
);
