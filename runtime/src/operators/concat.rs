//! `&`, over a whole chain of operands at once. They are measured first, so that a result is allocated once.

use smallvec::SmallVec;

use crate::convert::{Piece, default_value, to_str};
use crate::value::Tail;
use crate::{Arg, Args, Engine, Result, Str, Tag, Value, Variable};

/// From this many bytes, a first operand is extended instead of copied.
const LONG: usize = 256;

/// Joins two or more values. The result is Null only if all are.
#[inline(always)]
pub fn concat(engine: &Engine, parts: Args<'_>) -> Result<Value> {
    let Some(bytes) = measure(parts) else { return concat_others(engine, parts) };
    // SAFETY: no part is an object, so no script code runs.
    match unsafe { parts[0].peek() }.as_str() {
        Some(first) => continued(
            first,
            bytes - first.byte_len(),
            #[inline(always)]
            |tail| write(&parts[1..], tail),
        ),
        None => joined(bytes, parts),
    }
    .map(Value::from)
}

#[inline(never)]
fn joined(bytes: usize, parts: Args<'_>) -> Result<Str> {
    Str::written(bytes, |tail| write(parts, tail))
}

/// The only reference to a string of `first` and then what `fill` pushes, with room for `extra` bytes of that.
#[inline(always)]
pub(crate) fn continued(first: &Str, extra: usize, fill: impl FnOnce(&mut Tail<'_>)) -> Result<Str> {
    // A long string may have room after it, whoever else holds it.
    let mut joined = match first.byte_len() {
        LONG.. => first.clone(),
        bytes => first.copy_with_room(bytes + extra)?,
    };
    joined.extend(extra, fill)?;
    Ok(joined)
}

/// `target = parts[0] & parts[1] & ...`. If the first part is the target's string, grows that and gives `None`.
/// Otherwise gives the joined value for the caller to store. On an error the target is unchanged.
#[inline(always)]
pub fn append(engine: &Engine, target: &Variable, parts: Args<'_>) -> Result<Option<Value>> {
    let (&first, rest) = parts.split_first().expect("a chain has operands");
    // SAFETY: no script code runs.
    let holds_target = |part: Arg<'_>| match unsafe { (part.peek().as_str(), target.peek().as_str()) } {
        (Some(part), Some(target)) => part.is_same(target),
        _ => false,
    };
    if !holds_target(first) || rest.iter().any(|&part| holds_target(part)) {
        return concat_apart(engine, parts).map(Some);
    }
    let Some(bytes) = measure(rest) else { return append_others(engine, target, parts) };
    if let Some(copy) = first.location().filter(|_| first.kind() == Arg::MOVED) {
        drop(copy.take());
    }
    // SAFETY: no script code runs, and none of the other parts is the target or its string.
    let text = unsafe { target.peek_mut() }.as_str_mut().expect("the target holds a string");
    text.extend(
        bytes,
        #[inline(always)]
        |tail| write(rest, tail),
    )?;
    Ok(None)
}

#[inline(never)]
fn concat_apart(engine: &Engine, parts: Args<'_>) -> Result<Value> {
    concat(engine, parts)
}

#[inline(always)]
fn measure(parts: Args<'_>) -> Option<usize> {
    // SAFETY: no script code runs.
    Piece::measure(parts.iter().map(|part| unsafe { part.peek() }))
}

#[inline(always)]
fn write(parts: Args<'_>, tail: &mut Tail<'_>) {
    for part in parts {
        // SAFETY: no script code runs.
        Piece::write(unsafe { part.peek() }, tail);
    }
}

#[inline(never)]
fn concat_others(engine: &Engine, parts: Args<'_>) -> Result<Value> {
    if has_object(parts) {
        return concat_objects(engine, parts);
    }
    if parts.iter().all(|part| part.tag() == Tag::Null) {
        return Ok(Value::NULL);
    }
    as_pieces(engine, parts, |pieces| concat_apart(engine, pieces))
}

#[inline(never)]
fn append_others(engine: &Engine, target: &Variable, parts: Args<'_>) -> Result<Option<Value>> {
    if has_object(parts) {
        return concat_objects(engine, parts).map(Some);
    }
    as_pieces(engine, parts, |pieces| append(engine, target, pieces))
}

fn has_object(parts: Args<'_>) -> bool {
    parts.iter().any(|part| part.tag() == Tag::Object)
}

#[cold]
fn concat_objects(engine: &Engine, parts: Args<'_>) -> Result<Value> {
    let held: SmallVec<[Value; 8]> = parts.iter().map(|part| part.hold()).collect();
    held[1..].iter().try_fold(default_value(engine, &held[0])?, |joined, part| {
        concat_apart(engine, &[Arg::constant(&joined), Arg::constant(&default_value(engine, part)?)])
    })
}

/// Gives `join` the parts, none of which is an object, with text in place of each that is not a [`Piece`].
#[inline]
fn as_pieces<T>(engine: &Engine, parts: Args<'_>, join: impl FnOnce(Args<'_>) -> Result<T>) -> Result<T> {
    let mut texts = SmallVec::<[(usize, Value); 4]>::new();
    for (index, part) in parts.iter().enumerate() {
        // SAFETY: no script code runs.
        let value = unsafe { part.peek() };
        if Piece::of(value).is_none() {
            texts.push((index, if value.tag() == Tag::Null { Value::EMPTY } else { to_str(engine, value)?.into() }));
        }
    }
    let mut pieces = SmallVec::<[Arg<'_>; 16]>::from_slice(parts);
    texts.iter().for_each(|(index, text)| pieces[*index] = Arg::constant(text));
    join(&pieces)
}
