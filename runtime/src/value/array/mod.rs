//! Arrays: one column-major run of values, counted and copied on write.
//!
//! While an element is lent or a `For Each` runs, a [`Pin`] locks the array. A locked array belongs to one variable:
//! it is written in place, never resized, and duplicated rather than shared when it is copied.

mod block;

use std::fmt;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use block::{Header, MAX_ROOM};

use super::{Value, Variable, try_vec};
use crate::{ErrorCode, Result};

#[repr(transparent)]
pub struct Array(NonNull<Header>);

/// One dimension. Only arrays from a host start anywhere but zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub lower: i32,
    pub len: u32,
}

impl Bound {
    pub fn zero_based(len: u32) -> Bound {
        Bound { lower: 0, len }
    }

    pub fn upper(self) -> i32 {
        self.lower.wrapping_add_unsigned(self.len).wrapping_sub(1)
    }
}

impl Array {
    pub const MAX_RANK: usize = 60;
    pub const MAX_LEN: usize = i32::MAX as usize;
    /// What a pin adds to the count: a lock, and a reference.
    pub const PIN: u64 = (1 << 40) + 1;

    /// An array of Empty. With no bounds it has no storage, as after `Dim a()`.
    pub fn new(bounds: &[Bound]) -> Result<Array> {
        match *bounds {
            [Bound { lower: 0, len }] => Array::vector(len as usize),
            _ => Array::unset(bounds),
        }
    }

    /// An array of Empty, with one dimension.
    #[inline]
    pub fn vector(len: usize) -> Result<Array> {
        // With the rank known, the loops over the bounds unroll.
        Array::unset(&[vector_bound(len)?])
    }

    #[inline(always)]
    fn unset(bounds: &[Bound]) -> Result<Array> {
        let len = bounds.split_last().map_or(Ok(0), |(last, others)| element_count(others, last.len))?;
        // SAFETY: that is the number of elements.
        unsafe { if len <= MAX_ROOM { Array::small(bounds, len) } else { Array::adopt(bounds, all_empty(len)?) } }
    }

    /// An array of one dimension.
    #[inline]
    pub fn from_vec(values: Vec<Value>) -> Result<Array> {
        let bounds = [vector_bound(values.len())?];
        // SAFETY: the bound is made from the number of elements.
        unsafe { Array::adopt(&bounds, values.into_iter().map(Variable::new).collect()) }
    }

    /// An array of one dimension, with what `element` gives for each position in turn.
    #[inline]
    pub fn from_fn(len: usize, mut element: impl FnMut(usize) -> Result<Value>) -> Result<Array> {
        let array = Array::vector(len)?;
        for (position, unset) in array.elements().iter().enumerate() {
            std::mem::forget(unset.replace(element(position)?));
        }
        Ok(array)
    }

    /// An array of one dimension, from as many values as a script cares to ask for.
    #[inline]
    pub fn collect(values: impl IntoIterator<Item = Result<Value>>) -> Result<Array> {
        let values = values.into_iter();
        let mut elements = try_vec(values.size_hint().0)?;
        for value in values {
            elements.try_reserve(1).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            elements.push(value?);
        }
        Array::from_vec(elements)
    }

    #[inline]
    pub fn element(&self, subscripts: &[i32]) -> Result<&Variable> {
        let bounds = self.bounds();
        let offset = (bounds.len() == subscripts.len()).then_some(0).and_then(|start| {
            bounds.iter().zip(subscripts).rev().try_fold(start, |offset: usize, (bound, subscript)| {
                let index = subscript.wrapping_sub(bound.lower) as u32;
                (index < bound.len).then(|| offset.wrapping_mul(bound.len as usize).wrapping_add(index as usize))
            })
        });
        offset.and_then(|offset| self.elements().get(offset)).ok_or_else(|| ErrorCode::SUBSCRIPT_OUT_OF_RANGE.into())
    }

    #[inline]
    pub fn is_locked(&self) -> bool {
        self.header().count.get() >= Array::PIN
    }

    /// Whether writing an element would change no other variable's value.
    #[inline]
    pub fn is_writable(&self) -> bool {
        self.header().count.get() == 1 || self.is_locked()
    }

    /// Makes the array writable.
    #[inline]
    pub fn unshare(&mut self) -> Result<()> {
        if !self.is_writable() {
            *self = self.duplicate()?;
        }
        Ok(())
    }

    /// A new array with a copy of each element.
    #[inline(never)]
    pub fn duplicate(&self) -> Result<Array> {
        // Locked arrays inside it are duplicated too. They nest as deep as calls do, so this does not recurse.
        let mut unfinished = Vec::new();
        let outermost = self.share_elements(&mut unfinished)?;
        while let Some((copy, position)) = unfinished.pop() {
            let element = &copy.elements()[position];
            if let Some(inner) = element.hold().as_array() {
                element.replace(inner.share_elements(&mut unfinished)?.into());
            }
        }
        Ok(outermost)
    }

    /// A new array of the same values. Notes the positions in it of the locked arrays, which must not stay shared.
    fn share_elements(&self, unfinished: &mut Vec<(Array, usize)>) -> Result<Array> {
        let mut has_locked = false;
        let is_locked = |value: &Value| value.as_array().is_some_and(Array::is_locked);
        let values = self.elements().iter().map(Variable::hold).inspect(|value| has_locked |= is_locked(value));
        let copy = if values.len() <= MAX_ROOM {
            let copy = Array::new(self.bounds())?;
            copy.elements().iter().zip(values).for_each(|(unset, value)| std::mem::forget(unset.replace(value)));
            copy
        } else {
            let mut elements = try_vec(values.len())?;
            elements.extend(values.map(Variable::new));
            // SAFETY: these are as many as this array has.
            unsafe { Array::adopt(self.bounds(), elements) }?
        };
        if has_locked {
            let locked = copy.elements().iter().enumerate().filter(|(_, element)| is_locked(&element.hold()));
            unfinished.extend(locked.map(|(position, _)| (copy.clone(), position)));
        }
        Ok(copy)
    }

    /// Locks the array, which must be writable, until the pin is dropped.
    #[inline]
    pub fn pin(&self) -> Pin {
        debug_assert!(self.is_writable());
        self.header().count.add(Array::PIN);
        Pin(self.0)
    }

    /// Changes the last dimension, keeping the elements that remain. Returns any others whose release may run script
    /// code.
    #[inline]
    pub fn resize(&mut self, last_len: u32) -> Result<Vec<Variable>> {
        if self.is_locked() {
            return Err(ErrorCode::ARRAY_LOCKED.into());
        }
        let (_, others) = self.bounds().split_last().ok_or(ErrorCode::SUBSCRIPT_OUT_OF_RANGE)?;
        let len = element_count(others, last_len)?;
        self.unshare()?;
        // SAFETY: that has left this the only handle, and `len` is what the new bounds imply.
        unsafe { self.set_last_len(last_len, len) }
    }

    #[inline]
    pub(crate) fn into_raw(self) -> u64 {
        ManuallyDrop::new(self).0.as_ptr() as u64
    }
}

#[inline(never)]
fn all_empty(len: usize) -> Result<Vec<Variable>> {
    let mut elements = try_vec(len)?;
    elements.resize_with(len, Variable::default);
    Ok(elements)
}

#[inline]
fn vector_bound(len: usize) -> Result<Bound> {
    if len > Array::MAX_LEN { Err(ErrorCode::OUT_OF_MEMORY.into()) } else { Ok(Bound::zero_based(len as u32)) }
}

#[inline]
fn element_count(first_bounds: &[Bound], last_len: u32) -> Result<usize> {
    let count = first_bounds.iter().map(|bound| bound.len as usize).fold(last_len as usize, usize::saturating_mul);
    if count > Array::MAX_LEN { Err(ErrorCode::OUT_OF_MEMORY.into()) } else { Ok(count) }
}

/// Another reference to the same elements. See [`Value::copy`].
impl Clone for Array {
    #[inline]
    fn clone(&self) -> Array {
        self.header().count.add(1);
        Array(self.0)
    }
}

impl Drop for Array {
    #[inline]
    fn drop(&mut self) {
        if self.header().count.subtract(1) {
            // SAFETY: that was the last reference.
            unsafe { Array::free(self.0) };
        }
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.elements()).finish()
    }
}

/// Keeps an array alive and locked, so that its elements stay where they are.
#[repr(transparent)]
pub struct Pin(NonNull<Header>);

impl Pin {
    #[inline]
    pub(crate) fn into_raw(self) -> u64 {
        ManuallyDrop::new(self).0.as_ptr() as u64
    }
}

impl Drop for Pin {
    #[inline]
    fn drop(&mut self) {
        let array = Array(self.0);
        array.header().count.subtract(Array::PIN - 1);
    }
}
