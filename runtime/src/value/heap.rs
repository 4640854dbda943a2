//! What strings, arrays and objects have in common: a count in their first word, and a release that never recurses
//! far.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use super::Value;
use crate::{ErrorCode, Result, memory};

/// The first word of everything that a [`Value`] points to.
#[repr(transparent)]
pub(crate) struct Counted(Cell<u64>);

impl Counted {
    pub const fn one() -> Counted {
        Counted(Cell::new(1))
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub fn add(&self, amount: u64) {
        self.0.set(self.0.get() + amount);
    }

    /// Returns whether nothing is left.
    #[inline]
    pub fn subtract(&self, amount: u64) -> bool {
        self.0.set(self.0.get() - amount);
        self.0.get() == 0
    }
}

/// Leaks a `Box`, for what a script can make so many of that it should be able to trap the failure.
#[inline]
pub(crate) fn try_box<T>(contents: T) -> Result<NonNull<T>> {
    const { assert!(size_of::<T>() > 0) };
    memory::check()?;
    // SAFETY: the layout is not empty. It is the one that a `Box` would use, with the same allocator.
    unsafe {
        let block = NonNull::new(alloc::alloc(Layout::new::<T>()).cast::<T>()).ok_or(ErrorCode::OUT_OF_MEMORY)?;
        block.write(contents);
        Ok(block)
    }
}

/// `Vec::with_capacity` for the same. It is `try_reserve_exact` without that function's calls.
#[inline(always)]
pub(crate) fn try_vec<T>(capacity: usize) -> Result<Vec<T>> {
    let layout = Layout::array::<T>(capacity).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
    if layout.size() == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the layout is not empty. It is the one that a `Vec` would use, with the same allocator.
    unsafe {
        let block = NonNull::new(alloc::alloc(layout).cast::<T>()).ok_or(ErrorCode::OUT_OF_MEMORY)?;
        Ok(Vec::from_raw_parts(block.as_ptr(), 0, capacity))
    }
}

/// How deep one release may nest before the rest waits for the outermost to finish.
const MAX_DEPTH: u32 = 64;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_WAITING: Cell<bool> = const { Cell::new(false) };
    static WAITING: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

/// Runs `free`, which releases a container's contents. If releases are already deeply nested, as in a long linked
/// list, it instead queues the reference that `revive` makes, to be released again when the stack is short.
#[inline]
pub(crate) fn without_recursion(free: impl FnOnce(), revive: impl FnOnce() -> Value) {
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH && has_room_to_wait() {
        return postpone(revive());
    }
    DEPTH.set(depth + 1);
    free();
    if depth == 0 && HAS_WAITING.get() {
        release_waiting();
    }
    DEPTH.set(depth);
}

/// If not, releasing goes deeper instead, and so makes room.
#[cold]
fn has_room_to_wait() -> bool {
    WAITING.with_borrow_mut(|waiting| waiting.try_reserve(1).is_ok())
}

#[cold]
fn postpone(value: Value) {
    WAITING.with_borrow_mut(|waiting| waiting.push(value));
    HAS_WAITING.set(true);
}

#[cold]
fn release_waiting() {
    while HAS_WAITING.replace(false) {
        drop(WAITING.take());
    }
}
