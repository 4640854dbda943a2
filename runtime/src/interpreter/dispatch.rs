//! The interpreter's loop, and the shortcuts.
//!
//! A shortcut gives the next instruction, or `None` before it has changed anything. It runs no script code until it is
//! done with its operands, which is what makes [`peek`] sound here.

use std::mem::ManuallyDrop;

use vbsc_frontend::ir::{Member, Op, Visibility};

use super::bytecode::{Instruction, Opcode, Operand};
use super::frame::{Bases, Frame, initialize};
use crate::script::Instance;
use crate::{Array, Tag, Value, Variable, exec, operators};

type Next = Option<*const Instruction>;

/// Returns whether the procedure returned. If not, an error is pending.
#[inline(always)]
pub(super) fn execute(frame: &Frame<'_>) -> bool {
    let bases = frame.bases;
    let mut next = frame.code.instructions.as_ptr();
    loop {
        // SAFETY: every jump stays in the code, and the last instruction leaves it.
        let it = unsafe { &*next };
        let shortcut = match it.opcode {
            Opcode::General => None,
            Opcode::Copy => transfer(it, bases.at(&it.a), bases.at(&it.b), false),
            Opcode::Move => transfer(it, bases.at(&it.a), bases.at(&it.b), true),
            Opcode::Release => {
                drop(bases.at(&it.a).take());
                Some(it.next())
            }
            Opcode::Add => arithmetic(bases, it, |b, c| b + c, |b, c| b + c),
            Opcode::Subtract => arithmetic(bases, it, |b, c| b - c, |b, c| b - c),
            Opcode::Multiply => arithmetic(bases, it, |b, c| b * c, |b, c| b * c),
            Opcode::Divide => on_reals(bases, it, |b, c| b / c),
            Opcode::IntegerDivide => divide_wholes(bases, it, |b, c| b / c),
            Opcode::Modulo => divide_wholes(bases, it, |b, c| b % c),
            Opcode::And => logic(bases, it, &it.c, |b, c| b & c),
            Opcode::Or => logic(bases, it, &it.c, |b, c| b | c),
            Opcode::Xor => logic(bases, it, &it.c, |b, c| b ^ c),
            Opcode::Not => logic(bases, it, &it.b, |b, _| !b),
            Opcode::Compare => give_truth(bases, it, is_ordered),
            Opcode::IsNothing => give_truth(bases, it, is_nothing),
            Opcode::Element => read(bases, it, vector_element(bases, it, false)),
            Opcode::Element2 => read(bases, it, matrix_element(bases, it, false)),
            Opcode::SetElement => write(bases, it, vector_element(bases, it, true)),
            Opcode::SetElement2 => write(bases, it, matrix_element(bases, it, true)),
            Opcode::LendElement => lend_element(bases, it),
            Opcode::Field => read(bases, it, field(frame, it)).or_else(|| Some(frame.member(it))),
            Opcode::SetField => set_field(frame, it).or_else(|| Some(frame.member(it))),
            Opcode::EachElement => read(bases, it, each_element(bases, it)),
            Opcode::Call => Some(frame.call(it)),
            Opcode::CallByName => Some(frame.call_by_name(it)),
            Opcode::Builtin => Some(frame.builtin(it)),
            Opcode::Member => Some(frame.member(it)),
            Opcode::JumpIf => boolean(bases, it).map(|truth| it.branch(truth)),
            Opcode::JumpIfNot => boolean(bases, it).map(|truth| it.branch(!truth)),
            Opcode::JumpIfOrdered => is_ordered(bases, it).map(|jumps| it.jump_if(jumps)),
            Opcode::JumpIfNothing => is_nothing(bases, it).map(|truth| it.branch(truth)),
            Opcode::ForTest => for_test(bases, it),
            Opcode::ForNext => Some(for_next(frame, it).unwrap_or(it.next())),
            Opcode::EachAdvance => each_advance(bases, it),
            Opcode::Jump => Some(it.target()),
            Opcode::Loop if frame.engine.is_halting() => return halt(frame),
            Opcode::Loop => Some(it.target()),
            Opcode::Catch => Some(catch(frame, it)),
            Opcode::Return => return true,
            Opcode::Unwind => return false,
        };
        next = shortcut.unwrap_or_else(|| frame.general(it));
    }
}

#[inline(always)]
fn peek(variable: &Variable) -> &Value {
    // SAFETY: see the module's comment.
    unsafe { variable.peek() }
}

#[inline(always)]
fn whole(value: &Value) -> i64 {
    value.payload() as i64
}

/// The value of a number.
#[inline(always)]
fn real(value: &Value) -> f64 {
    if value.tag() == Tag::Double { f64::from_bits(value.payload()) } else { whole(value) as f64 }
}

/// Stores a plain result in `a`, unless something there needs releasing.
#[inline(always)]
fn give(bases: Bases<'_>, it: &Instruction, value: Value) -> Next {
    let (to, value) = (bases.at(&it.a), ManuallyDrop::new(value));
    if !peek(to).is_plain() {
        return None;
    }
    initialize(to, ManuallyDrop::into_inner(value));
    Some(it.next())
}

/// Stores an Integer if neither operand was a Long and it fits, else a Long if it fits, else a Double.
#[inline(always)]
fn give_whole(bases: Bases<'_>, it: &Instruction, wider: Tag, whole: i64) -> Next {
    let Ok(long) = i32::try_from(whole) else { return give(bases, it, (whole as f64).into()) };
    let is_integer = (wider != Tag::Long) & i16::try_from(long).is_ok();
    // SAFETY: the payload is sign-extended, and in the range of the tag.
    give(bases, it, unsafe { Value::from_parts(if is_integer { Tag::Integer } else { Tag::Long }, whole as u64) })
}

#[inline(always)]
fn give_truth(bases: Bases<'_>, it: &Instruction, test: impl Fn(Bases<'_>, &Instruction) -> Option<bool>) -> Next {
    // The test releases what it moved, so after it there is no going back.
    if bases.at(&it.a).tag() >= Tag::Array {
        return None;
    }
    drop(bases.at(&it.a).replace(test(bases, it)?.into()));
    Some(it.next())
}

#[inline(always)]
fn arithmetic(
    bases: Bases<'_>,
    it: &Instruction,
    wholes: impl Fn(i64, i64) -> i64,
    reals: impl Fn(f64, f64) -> f64,
) -> Next {
    let (b, c) = (peek(bases.at(&it.b)), peek(bases.at(&it.c)));
    match b.tag().max(c.tag()) {
        wider if wider <= Tag::Long => give_whole(bases, it, wider, wholes(whole(b), whole(c))),
        _ => on_reals(bases, it, reals),
    }
}

#[inline(always)]
fn on_reals(bases: Bases<'_>, it: &Instruction, operate: impl Fn(f64, f64) -> f64) -> Next {
    let (b, c) = (peek(bases.at(&it.b)), peek(bases.at(&it.c)));
    if b.tag().max(c.tag()) > Tag::Double {
        return None;
    }
    let result = operate(real(b), real(c));
    if result.is_finite() { give(bases, it, result.into()) } else { None }
}

#[inline(always)]
fn divide_wholes(bases: Bases<'_>, it: &Instruction, operate: impl Fn(i32, i32) -> i32) -> Next {
    let (b, c) = (peek(bases.at(&it.b)), peek(bases.at(&it.c)));
    let (wider, divisor) = (b.tag().max(c.tag()), whole(c) as i32);
    let dividend = match wider {
        Tag::Integer | Tag::Long => whole(b) as i32,
        // A Long that has overflowed and been brought back is still a Double.
        Tag::Double if c.tag() <= Tag::Long && f64::from(real(b) as i32) == real(b) => real(b) as i32,
        _ => return None,
    };
    if divisor > 0 { give_whole(bases, it, wider.min(Tag::Long), operate(dividend, divisor).into()) } else { None }
}

#[inline(always)]
fn logic(bases: Bases<'_>, it: &Instruction, c: &Operand, operate: impl Fn(u64, u64) -> u64) -> Next {
    let (b, c) = (peek(bases.at(&it.b)), peek(bases.at(c)));
    match (b.tag(), c.tag()) {
        (Tag::Boolean, Tag::Boolean) | (Tag::Integer | Tag::Long, Tag::Integer | Tag::Long) => {
            // SAFETY: a bitwise operation keeps sign-extended payloads sign-extended, and 0 or -1 so.
            give(bases, it, unsafe { Value::from_parts(b.tag().max(c.tag()), operate(b.payload(), c.payload())) })
        }
        _ => None,
    }
}

#[inline(always)]
fn release_if_moved(bases: Bases<'_>, operand: &Operand) {
    if operand.is_moved() {
        drop(bases.at(operand).take());
    }
}

#[inline(always)]
fn is_ordered(bases: Bases<'_>, it: &Instruction) -> Option<bool> {
    let (b, c) = (peek(bases.at(&it.b)), peek(bases.at(&it.c)));
    let order = |is_less: bool, is_greater: bool| 1 + u8::from(is_greater) - u8::from(is_less);
    let order = match b.tag().max(c.tag()) {
        Tag::Empty | Tag::Integer | Tag::Long => order(whole(b) < whole(c), whole(b) > whole(c)),
        Tag::Double if !real(b).is_nan() && !real(c).is_nan() => order(real(b) < real(c), real(b) > real(c)),
        _ => string_order(bases, it)?,
    };
    Some(it.orders >> order & 1 != 0)
}

/// The position in `orders` of the order of two strings.
#[inline(never)]
fn string_order(bases: Bases<'_>, it: &Instruction) -> Option<u8> {
    let (b, c) = (peek(bases.at(&it.b)).as_str()?, peek(bases.at(&it.c)).as_str()?);
    let order = if (it.orders & Instruction::LESS == 0) == (it.orders & Instruction::GREATER == 0) {
        // Only equality matters, so unequal may as well be less.
        u8::from(b.is_same(c) || (b.first() == c.first() && b == c))
    } else {
        (operators::order_strings(b, c) as i8 + 1) as u8
    };
    release_if_moved(bases, &it.b);
    release_if_moved(bases, &it.c);
    Some(order)
}

#[inline(always)]
fn boolean(bases: Bases<'_>, it: &Instruction) -> Option<bool> {
    let b = peek(bases.at(&it.b));
    (b.tag() == Tag::Boolean).then(|| b.payload() != 0)
}

#[inline(always)]
fn is_nothing(bases: Bases<'_>, it: &Instruction) -> Option<bool> {
    match peek(bases.at(&it.b)).as_object() {
        None => (bases.at(&it.b).tag() == Tag::Nothing).then_some(true),
        // Releasing the last reference would run script code.
        Some(object) if it.b.is_moved() && object.header().count.get() == 1 => None,
        Some(_) => {
            release_if_moved(bases, &it.b);
            Some(false)
        }
    }
}

/// Whether storing what `from` holds takes no more than counting a reference.
#[inline(always)]
fn accepts(it: &Instruction, from: &Variable) -> bool {
    let is_unlocked_array = || peek(from).as_array().is_some_and(|array| !array.is_locked());
    it.accepts.contains(from.tag()) || (is_unlocked_array() && it.accepts.contains(Tag::Empty))
}

#[inline(always)]
fn transfer(it: &Instruction, to: &Variable, from: &Variable, is_moved: bool) -> Next {
    if !accepts(it, from) || to.tag() >= Tag::Array {
        return None;
    }
    drop(to.replace(if is_moved { from.take() } else { from.hold() }));
    Some(it.next())
}

/// Gives `a` a part of `b`.
#[inline(always)]
fn read(bases: Bases<'_>, it: &Instruction, part: Option<&Variable>) -> Next {
    let (to, from) = (bases.at(&it.a), part?);
    if !it.b.is_moved() {
        return transfer(it, to, from, false);
    }
    let whole = bases.at(&it.b);
    if !accepts(it, from) || (to.tag() >= Tag::Array && !std::ptr::eq(to, whole)) {
        return None;
    }
    let (value, whole) = (from.hold(), whole.take());
    drop((to.replace(value), whole));
    Some(it.next())
}

/// Gives `a` to a part of `b`.
#[inline(always)]
fn write(bases: Bases<'_>, it: &Instruction, part: Option<&Variable>) -> Next {
    // An array may be the very one that it is being stored in.
    let from = Some(bases.at(&it.a)).filter(|from| from.tag() < Tag::Array)?;
    transfer(it, part?, from, it.a.is_moved())
}

#[inline(always)]
fn subscript(bases: Bases<'_>, operand: &Operand) -> Option<usize> {
    let value = peek(bases.at(operand));
    (value.tag() <= Tag::Long).then(|| value.payload() as usize)
}

#[inline(always)]
fn array<'a>(bases: Bases<'a>, it: &Instruction, writes: bool) -> Option<&'a Array> {
    peek(bases.at(&it.b)).as_array().filter(|array| !writes || array.is_writable())
}

#[inline(always)]
fn vector_element<'a>(bases: Bases<'a>, it: &Instruction, writes: bool) -> Option<&'a Variable> {
    array(bases, it, writes)?.vector_element(subscript(bases, &it.c)?)
}

#[inline(always)]
fn matrix_element<'a>(bases: Bases<'a>, it: &Instruction, writes: bool) -> Option<&'a Variable> {
    let (array, row, column) = (array(bases, it, writes)?, subscript(bases, &it.c)?, subscript(bases, &it.d)?);
    let [rows, columns] = array.bounds() else { return None };
    let is_within = (rows.lower | columns.lower) == 0 && row < rows.len as usize && column < columns.len as usize;
    if is_within { array.elements().get(column * rows.len as usize + row) } else { None }
}

#[inline(always)]
fn lend_element(bases: Bases<'_>, it: &Instruction) -> Next {
    let array = array(bases, it, true)?;
    bases.set(it.d.base, array.vector_element(subscript(bases, &it.c)?)?);
    initialize(bases.at(&it.a), array.pin().into());
    Some(it.next())
}

#[inline(always)]
fn field<'a>(frame: &Frame<'a>, it: &Instruction) -> Option<&'a Variable> {
    let instance = Instance::of(peek(frame.bases.at(&it.b)).as_object()?)?;
    let last_field = &frame.meaning(it).last_field;
    if last_field.get().0 != instance.class().serial {
        last_field.set((instance.class().serial, find_field(frame, it, instance).unwrap_or(u32::MAX)));
    }
    instance.fields().get(last_field.get().1 as usize)
}

#[inline(never)]
fn find_field(frame: &Frame<'_>, it: &Instruction, instance: Instance<'_>) -> Option<u32> {
    let Some(Op::Member { name, reach, .. }) = frame.meaning(it).op else { return None };
    match *instance.class().member(frame.name(name))? {
        Member::Field(field, visibility) if visibility == Visibility::Public || reach == Visibility::Private => {
            Some(field.as_u32())
        }
        _ => None,
    }
}

#[inline(always)]
fn set_field(frame: &Frame<'_>, it: &Instruction) -> Next {
    let next = write(frame.bases, it, field(frame, it))?;
    release_if_moved(frame.bases, &it.b);
    Some(next)
}

#[inline(always)]
fn for_test(bases: Bases<'_>, it: &Instruction) -> Next {
    let (counter, limit, step) = (peek(bases.at(&it.a)), peek(bases.at(&it.b)), peek(bases.at(&it.c)));
    if counter.tag().max(limit.tag()).max(step.tag()) > Tag::Long {
        return None;
    }
    Some(it.branch(if whole(step) < 0 { whole(counter) >= whole(limit) } else { whole(counter) <= whole(limit) }))
}

#[inline(always)]
fn for_next(frame: &Frame<'_>, it: &Instruction) -> Next {
    let counter = frame.bases.at(&it.a);
    let (limit, step) = (peek(frame.bases.at(&it.b)), peek(frame.bases.at(&it.c)));
    if counter.tag() > Tag::Long || limit.tag().max(step.tag()) > counter.tag() || frame.engine.is_halting() {
        return None;
    }
    let value = whole(peek(counter)) + whole(step);
    let continues = if whole(step) > 0 { value <= whole(limit) } else { whole(step) < 0 && value >= whole(limit) };
    if !continues {
        return None;
    }
    // SAFETY: the value is between the counter and a limit that is no wider. The step is not Empty, so nor is it.
    initialize(counter, unsafe { Value::from_parts(counter.tag(), value as u64) });
    Some(it.target())
}

#[inline(always)]
fn each_advance(bases: Bases<'_>, it: &Instruction) -> Next {
    let (array, cursor) = (array(bases, it, false)?, bases.at(&it.c));
    let position = peek(cursor).as_integer()?.checked_add(1)?;
    initialize(cursor, position.into());
    Some(it.branch((position as usize) < array.elements().len()))
}

#[inline(always)]
fn each_element<'a>(bases: Bases<'a>, it: &Instruction) -> Option<&'a Variable> {
    array(bases, it, false)?.elements().get(subscript(bases, &it.c)?)
}

#[inline(never)]
fn catch(frame: &Frame<'_>, it: &Instruction) -> *const Instruction {
    let resumes = it.b != Operand::UNUSED && boolean(frame.bases, it) == Some(true);
    let file = frame.module.files[frame.code.unit].as_ref();
    it.jump_if(!exec::catch(frame.engine, file, frame.meaning(it).position, resumes))
}

#[cold]
fn halt(frame: &Frame<'_>) -> bool {
    frame.engine.set_pending(frame.engine.stack_fault());
    false
}
