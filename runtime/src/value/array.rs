//! Arrays: one column-major run of values, counted and copied on write.
//!
//! While an element is lent or a `For Each` runs, a [`Pin`] locks the array. A locked array belongs to one variable:
//! it is written in place, never resized, and duplicated rather than shared when it is copied.

use std::fmt;
use std::mem::{ManuallyDrop, offset_of};
use std::ptr::NonNull;

use smallvec::SmallVec;

use super::{Counted, Tag, Value, Variable, census, try_box, try_vec, without_recursion};
use crate::{ErrorCode, Result, memory};

#[repr(transparent)]
pub struct Array(NonNull<Header>);

const LONG_RUN: usize = 64;

#[repr(C)]
struct Header {
    /// References, plus [`Array::PIN`] for each pin.
    count: Counted,
    shape: Shape,
    elements: Vec<Variable>,
    bounds: SmallVec<[Bound; 2]>,
}

/// What the elements and the bounds imply, as compiled code reads it.
#[repr(C)]
struct Shape {
    /// Where the elements start.
    data: *const Variable,
    /// The length of each dimension if the array has one, two or three, all starting at zero. The lengths for the other
    /// ranks are 0, so comparing a subscript with its length checks the rank too.
    vector_len: [u32; 1],
    matrix_len: [u32; 2],
    cube_len: [u32; 3],
    /// The number of elements.
    len: usize,
    /// Of the first two dimensions, or [`Array::NO_BOUND`] for one that is missing or does not start at zero.
    upper_bounds: [i64; 2],
}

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

    pub const DATA_OFFSET: usize = offset_of!(Header, shape.data);
    /// By rank, from one.
    pub const LENS_OFFSETS: [usize; 3] = [
        offset_of!(Header, shape.vector_len),
        offset_of!(Header, shape.matrix_len),
        offset_of!(Header, shape.cube_len),
    ];
    pub const LEN_OFFSET: usize = offset_of!(Header, shape.len);
    pub const UPPER_BOUNDS_OFFSET: usize = offset_of!(Header, shape.upper_bounds);
    pub const NO_BOUND: i64 = -2;

    /// An array of Empty. With no bounds it has no storage, as after `Dim a()`.
    pub fn new(bounds: &[Bound]) -> Result<Array> {
        match *bounds {
            // With the rank known, the loops over the bounds unroll.
            [bound] => Array::unset(&[bound]),
            _ => Array::unset(bounds),
        }
    }

    #[inline(always)]
    fn unset(bounds: &[Bound]) -> Result<Array> {
        let len = bounds.split_last().map_or(Ok(0), |(last, others)| element_count(others, last.len))?;
        let mut elements = try_vec(len)?;
        elements.resize_with(len, Variable::default);
        Array::assemble(elements, bounds)
    }

    /// An array of one dimension.
    #[inline]
    pub fn from_vec(values: Vec<Value>) -> Result<Array> {
        let bounds = [Bound::zero_based(values.len() as u32)];
        Array::assemble(values.into_iter().map(Variable::new).collect(), &bounds)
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

    #[inline(always)]
    fn assemble(elements: Vec<Variable>, bounds: &[Bound]) -> Result<Array> {
        let header = try_box(Header {
            count: Counted::one(),
            shape: Shape::of(&elements, bounds),
            elements,
            bounds: match *bounds {
                [] => SmallVec::new(),
                [bound] => SmallVec::from_buf_and_len([bound; 2], 1),
                _ => SmallVec::from_slice(bounds),
            },
        })?;
        census::record(1);
        Ok(Array(header))
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: the handle keeps the header alive, and only a unique handle changes it.
        unsafe { self.0.as_ref() }
    }

    #[inline]
    pub fn bounds(&self) -> &[Bound] {
        &self.header().bounds
    }

    /// Every element, the first subscript varying fastest. Write one only after [`Array::unshare`].
    #[inline]
    pub fn elements(&self) -> &[Variable] {
        &self.header().elements
    }

    /// The element at `index` of an array with one dimension that starts at zero.
    #[inline]
    pub fn vector_element(&self, index: usize) -> Option<&Variable> {
        let shape = &self.header().shape;
        // SAFETY: `vector_len` is never more than the number of elements.
        (index < shape.vector_len[0] as usize).then(|| unsafe { &*shape.data.add(index) })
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
        let (mut elements, mut has_locked) = (try_vec(self.elements().len())?, false);
        let is_locked = |value: &Value| value.as_array().is_some_and(Array::is_locked);
        let values = self.elements().iter().map(Variable::hold).inspect(|value| has_locked |= is_locked(value));
        elements.extend(values.map(Variable::new));
        let copy = Array::assemble(elements, self.bounds())?;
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

    /// Changes the last dimension, keeping the elements that remain. Returns the others, since dropping them may run
    /// script code.
    #[inline]
    pub fn resize(&mut self, last_len: u32) -> Result<Vec<Variable>> {
        if self.is_locked() {
            return Err(ErrorCode::ARRAY_LOCKED.into());
        }
        let (_, others) = self.bounds().split_last().ok_or(ErrorCode::SUBSCRIPT_OUT_OF_RANGE)?;
        let (last, len) = (others.len(), element_count(others, last_len)?);
        self.unshare()?;
        // SAFETY: this is the only handle, and it is borrowed exclusively.
        let header = unsafe { self.0.as_mut() };
        let mut removed = Vec::new();
        if let Some(surplus) = header.elements.get(len..) {
            removed.try_reserve_exact(surplus.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            removed.extend(header.elements.drain(len..));
        } else {
            if len > header.elements.capacity() {
                memory::check()?;
                header.elements.try_reserve(len - header.elements.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            }
            header.elements.resize_with(len, Variable::default);
        }
        let bounds = header.bounds.as_mut_slice();
        bounds[last].len = last_len;
        header.shape = Shape::of(&header.elements, bounds);
        Ok(removed)
    }

    #[inline]
    pub(crate) fn into_raw(self) -> u64 {
        ManuallyDrop::new(self).0.as_ptr() as u64
    }

    #[inline(never)]
    fn free(header: NonNull<Header>) {
        let free = || {
            census::record(-1);
            // SAFETY: the last reference is gone, and the header came from a `Box`.
            let Header { mut elements, .. } = *unsafe { Box::from_raw(header.as_ptr()) };
            // No tag of a plain value has the bit of a String's, so a long run of them is passed without a branch.
            let is_plain =
                |run: &[Variable]| run.iter().fold(0, |tags, element| tags | element.tag() as u64) < Tag::String as u64;
            if elements.len() >= LONG_RUN && elements.chunks(LONG_RUN).all(is_plain) {
                // SAFETY: that only forgets the elements.
                unsafe { elements.set_len(0) };
            }
        };
        without_recursion(free, || Array::clone(&ManuallyDrop::new(Array(header))).into());
    }
}

impl Shape {
    #[inline(always)]
    fn of(elements: &[Variable], bounds: &[Bound]) -> Shape {
        fn lens<const RANK: usize>(bounds: &[Bound]) -> [u32; RANK] {
            match <[Bound; RANK]>::try_from(bounds) {
                Ok(bounds) if bounds.iter().all(|bound| bound.lower == 0) => bounds.map(|bound| bound.len),
                _ => [0; RANK],
            }
        }
        let upper = |bound: &Bound| if bound.lower == 0 { bound.upper().into() } else { Array::NO_BOUND };
        Shape {
            data: elements.as_ptr(),
            vector_len: lens(bounds),
            matrix_len: lens(bounds),
            cube_len: lens(bounds),
            len: elements.len(),
            upper_bounds: [0, 1].map(|dimension| bounds.get(dimension).map_or(Array::NO_BOUND, upper)),
        }
    }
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
            Array::free(self.0);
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
