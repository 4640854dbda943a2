//! How an array lies in memory.
//!
//! Its block is a header, then its bounds, then any room for elements. A small array is made with room for all of them,
//! and so is one allocation. The elements of any other are in the buffer of a `Vec`.

use std::alloc::{self, Layout};
use std::mem::{ManuallyDrop, offset_of};
use std::ptr::NonNull;
use std::slice;

use super::{Array, Bound};
use crate::value::{Counted, Tag, Variable, census, try_vec, without_recursion};
use crate::{ErrorCode, Result, memory};

/// The most elements that a block has room for.
pub(super) const MAX_ROOM: usize = 24;

#[repr(C)]
pub(super) struct Header {
    /// References, plus [`Array::PIN`] for each pin.
    pub count: Counted,
    /// Where the elements start.
    data: NonNull<Variable>,
    shape: Shape,
    /// The number of elements.
    len: usize,
    /// Of the `Vec`, or zero if the elements are in the block.
    capacity: usize,
    rank: u32,
    room: u32,
}

/// What the bounds imply, as compiled code reads it.
#[repr(C)]
struct Shape {
    /// The length of each dimension if the array has one, two or three, all starting at zero. The lengths for the other
    /// ranks are 0, so comparing a subscript with its length checks the rank too.
    vector_len: [u32; 1],
    matrix_len: [u32; 2],
    cube_len: [u32; 3],
    /// Of the first two dimensions, or [`Array::NO_BOUND`] for one that is missing or does not start at zero.
    upper_bounds: [i64; 2],
}

impl Shape {
    #[inline(always)]
    fn of(bounds: &[Bound]) -> Shape {
        #[inline(always)]
        fn lens<const RANK: usize>(bounds: &[Bound]) -> [u32; RANK] {
            match <[Bound; RANK]>::try_from(bounds) {
                Ok(bounds) if bounds.iter().all(|bound| bound.lower == 0) => bounds.map(|bound| bound.len),
                _ => [0; RANK],
            }
        }
        let upper = |dimension| match bounds.get(dimension) {
            Some(&bound @ Bound { lower: 0, .. }) => bound.upper().into(),
            _ => Array::NO_BOUND,
        };
        Shape {
            vector_len: lens(bounds),
            matrix_len: lens(bounds),
            cube_len: lens(bounds),
            upper_bounds: [upper(0), upper(1)],
        }
    }
}

#[inline(always)]
fn layout(rank: u32, room: u32) -> Layout {
    const { assert!(size_of::<Bound>().is_multiple_of(align_of::<Variable>())) };
    let size = size_of::<Header>() + rank as usize * size_of::<Bound>() + room as usize * size_of::<Variable>();
    // SAFETY: the alignment is a type's, and no 32-bit counts make a size that overflows.
    unsafe { Layout::from_size_align_unchecked(size, align_of::<Header>()) }
}

/// No tag of a plain value has the bit of a String's, so a run of them is passed without a branch.
#[inline(always)]
fn are_plain(elements: &[Variable]) -> bool {
    const RUN: usize = 64;
    let is_plain = |run: &[Variable]| run.iter().fold(0, |tags, it| tags | it.tag() as u64) < Tag::String as u64;
    if elements.len() <= MAX_ROOM {
        elements.iter().all(|element| element.tag() < Tag::String)
    } else {
        elements.chunks(RUN).all(is_plain)
    }
}

impl Array {
    pub const DATA_OFFSET: usize = offset_of!(Header, data);
    /// By rank, from one.
    pub const LENS_OFFSETS: [usize; 3] = [
        offset_of!(Header, shape.vector_len),
        offset_of!(Header, shape.matrix_len),
        offset_of!(Header, shape.cube_len),
    ];
    pub const LEN_OFFSET: usize = offset_of!(Header, len);
    pub const UPPER_BOUNDS_OFFSET: usize = offset_of!(Header, shape.upper_bounds);
    pub const NO_BOUND: i64 = -2;

    /// An array of Empty in one block.
    ///
    /// # Safety
    /// `len` must be the number of elements that the bounds imply, and at most [`MAX_ROOM`].
    #[inline(always)]
    pub(super) unsafe fn small(bounds: &[Bound], len: usize) -> Result<Array> {
        // SAFETY: the block has room for that many, and each is written.
        unsafe {
            let array = Array::allocate(bounds, len, len as u32, None)?;
            write_empty(array.header().data, len);
            Ok(array)
        }
    }

    /// # Safety
    /// There must be as many elements as the bounds imply.
    #[inline(always)]
    pub(super) unsafe fn adopt(bounds: &[Bound], mut elements: Vec<Variable>) -> Result<Array> {
        let buffer = NonNull::new(elements.as_mut_ptr()).map(|data| (data, elements.capacity()));
        // SAFETY: the elements are in that buffer, which the array then owns.
        let array = unsafe { Array::allocate(bounds, elements.len(), 0, buffer) }?;
        std::mem::forget(elements);
        Ok(array)
    }

    /// # Safety
    /// The bounds must imply `len` elements. These must be in `buffer`, or else be written to the room straight away.
    #[inline(always)]
    unsafe fn allocate(
        bounds: &[Bound],
        len: usize,
        room: u32,
        buffer: Option<(NonNull<Variable>, usize)>,
    ) -> Result<Array> {
        memory::check()?;
        let rank = u32::try_from(bounds.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        // SAFETY: the layout is not empty, and has space for each of these writes.
        unsafe {
            let block = NonNull::new(alloc::alloc(layout(rank, room))).ok_or(ErrorCode::OUT_OF_MEMORY)?;
            let array = Array(block.cast());
            array.first_bound().copy_from_nonoverlapping(NonNull::from(bounds).cast(), bounds.len());
            let (data, capacity) = buffer.unwrap_or((array.first_bound().add(bounds.len()).cast(), 0));
            array.0.write(Header { count: Counted::one(), data, shape: Shape::of(bounds), len, capacity, rank, room });
            census::record(1);
            Ok(array)
        }
    }

    #[inline]
    pub(super) fn header(&self) -> &Header {
        // SAFETY: the handle keeps the header alive, and only a unique handle changes it.
        unsafe { self.0.as_ref() }
    }

    #[inline]
    fn first_bound(&self) -> NonNull<Bound> {
        // SAFETY: a block starts with a header.
        unsafe { self.0.add(1).cast() }
    }

    #[inline]
    pub fn bounds(&self) -> &[Bound] {
        // SAFETY: there are that many, and they last and change as the header does.
        unsafe { slice::from_raw_parts(self.first_bound().as_ptr(), self.header().rank as usize) }
    }

    /// Every element, the first subscript varying fastest. Write one only after [`Array::unshare`].
    #[inline]
    pub fn elements(&self) -> &[Variable] {
        // SAFETY: as for the bounds.
        unsafe { slice::from_raw_parts(self.header().data.as_ptr(), self.header().len) }
    }

    /// The element at `index` of an array with one dimension that starts at zero.
    #[inline]
    pub fn vector_element(&self, index: usize) -> Option<&Variable> {
        let Header { shape, data, .. } = self.header();
        // SAFETY: `vector_len` is never more than the number of elements.
        (index < shape.vector_len[0] as usize).then(|| unsafe { data.add(index).as_ref() })
    }

    /// Changes the length of the last dimension. Gives the elements that this removes, unless they need no release.
    ///
    /// # Safety
    /// This must be the only handle, to an array that has a dimension and that then has `len` elements.
    #[inline(always)]
    pub(super) unsafe fn set_last_len(&mut self, last_len: u32, len: usize) -> Result<Vec<Variable>> {
        let mut removed = Vec::new();
        let &Header { len: old_len, capacity, room, rank, .. } = self.header();
        // SAFETY: the caller's promise. There is space for `len` elements before any is written.
        unsafe {
            match self.elements().get(len..) {
                Some(surplus) if are_plain(surplus) => {}
                Some(surplus) => {
                    removed = try_vec(surplus.len())?;
                    removed.extend(surplus.iter().map(|element| Variable::new(element.take())));
                }
                None => {
                    if len > if capacity == 0 { room as usize } else { capacity } {
                        self.reserve(len)?;
                    }
                    write_empty(self.header().data.add(old_len), len - old_len);
                }
            }
            let bounds = slice::from_raw_parts_mut(self.first_bound().as_ptr(), rank as usize);
            let header = self.0.as_mut();
            header.len = len;
            match bounds {
                // With the rank known, the loops over the bounds unroll.
                [only] => {
                    only.len = last_len;
                    header.shape = Shape::of(&[*only]);
                }
                _ => {
                    bounds[rank as usize - 1].len = last_len;
                    header.shape = Shape::of(bounds);
                }
            }
        }
        Ok(removed)
    }

    /// Moves the elements to a buffer for at least `wanted`.
    ///
    /// # Safety
    /// This must be the only handle.
    #[inline(never)]
    unsafe fn reserve(&mut self, wanted: usize) -> Result<()> {
        memory::check()?;
        // SAFETY: the caller's promise. A capacity is that of a `Vec` which was taken apart, and is again.
        unsafe {
            let Header { data, len, capacity, .. } = self.0.as_mut();
            let is_in_block = *capacity == 0;
            let buffer = if is_in_block { Vec::new() } else { Vec::from_raw_parts(data.as_ptr(), *len, *capacity) };
            let mut buffer = ManuallyDrop::new(buffer);
            let more = wanted - buffer.len();
            buffer.try_reserve(more).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            let moved = NonNull::new_unchecked(buffer.as_mut_ptr());
            if is_in_block {
                moved.copy_from_nonoverlapping(*data, *len);
            }
            (*data, *capacity) = (moved, buffer.capacity());
        }
        Ok(())
    }

    /// # Safety
    /// The count must have just reached zero.
    #[inline(never)]
    pub(super) unsafe fn free(block: NonNull<Header>) {
        let array = ManuallyDrop::new(Array(block));
        // SAFETY: the caller's promise. A plain element needs no release.
        unsafe { if are_plain(array.elements()) { deallocate(block) } else { free_with_elements(&array) } }
    }
}

/// # Safety
/// There must be space for them.
#[inline(always)]
unsafe fn write_empty(first: NonNull<Variable>, count: usize) {
    // SAFETY: the caller's promise.
    let write =
        |range: std::ops::Range<usize>| range.for_each(|it| unsafe { first.add(it).write(Variable::default()) });
    // Up to a few stores cost less than the call to `memset` that a loop becomes.
    match count {
        0 => {}
        1 => write(0..1),
        2..=4 => {
            write(0..2);
            write(count - 2..count);
        }
        _ => write(0..count),
    }
}

/// # Safety
/// As for [`Array::free`].
#[inline(never)]
unsafe fn free_with_elements(array: &Array) {
    let &Header { data, len, .. } = array.header();
    // SAFETY: nothing else can reach the elements or the block.
    let free = || unsafe {
        NonNull::slice_from_raw_parts(data, len).drop_in_place();
        deallocate(array.0);
    };
    without_recursion(free, || array.clone().into());
}

/// # Safety
/// Nothing may refer to the array, and its elements must need no release.
#[inline(always)]
unsafe fn deallocate(block: NonNull<Header>) {
    census::record(-1);
    // SAFETY: the caller's promise. These are the layouts that the buffer and the block were made with.
    unsafe {
        let &Header { data, capacity, rank, room, .. } = block.as_ref();
        if capacity != 0 {
            drop(Vec::from_raw_parts(data.as_ptr(), 0, capacity));
        }
        alloc::dealloc(block.as_ptr().cast(), layout(rank, room));
    }
}
