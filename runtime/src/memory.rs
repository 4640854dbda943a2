//! Running out of memory, as an error that a script can trap.
//!
//! Rust ends the process when a `Box` or a `String` cannot be allocated. So a thread may keep reserves, which its
//! allocator [spends](spend_reserve) to meet a small request after all. That leaves the thread *short*, and the next
//! [`check`] fails. Whatever makes something that a script can keep checks, so the reserves only have to last for the
//! rest of one operation.
//!
//! An allocation that grows with a script's data could be larger than any reserve. It is made with `try_reserve`, or
//! follows [`ensure`].

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use crate::{ErrorCode, Result, Value};

pub(crate) const RESERVE_BYTES: usize = 1 << 20;
const RESERVES_WANTED: usize = 12;
/// While there are more reserves than this, what is left of a spent one is the script's, to handle its error with. The
/// last are for raising errors and for ending in good order, so checks go on failing until memory has been freed.
const RESERVES_HELD_BACK: usize = 6;

thread_local! {
    // Nothing here has a destructor, because registering one could allocate.
    static RESERVES: RefCell<ManuallyDrop<Vec<Vec<u8>>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
    /// How many reserves there must be for the thread not to be short. Zero if it keeps none.
    static EXPECTED: Cell<usize> = const { Cell::new(0) };
    static IS_SHORT: Cell<bool> = const { Cell::new(false) };
}

/// Sets memory aside, for a thread that lasts as long as the process and whose allocator calls [`spend_reserve`].
pub fn keep_reserves() {
    RESERVES.with_borrow_mut(|reserves| reserves.reserve(RESERVES_WANTED));
    EXPECTED.set(refill());
}

/// Gives how many reserves there are now.
fn refill() -> usize {
    RESERVES.with_borrow_mut(|reserves| {
        let missing = RESERVES_WANTED - reserves.len();
        reserves.extend((0..missing).map_while(|_| block(RESERVE_BYTES)));
        reserves.len()
    })
}

/// Address space, whose pages are never touched.
fn block(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok().map(|()| std::hint::black_box(block))
}

/// For an allocator that cannot meet a request for `bytes`. Gives whether it should try again.
pub fn spend_reserve(bytes: usize) -> bool {
    // The reserves are borrowed while they are refilled, which must not spend them.
    let spend = |reserves: &RefCell<ManuallyDrop<Vec<_>>>| reserves.try_borrow_mut().ok()?.pop();
    let is_spent = bytes <= RESERVE_BYTES && RESERVES.with(spend).is_some();
    IS_SHORT.set(IS_SHORT.get() || is_spent);
    is_spent
}

#[inline(always)]
pub(crate) fn is_short() -> bool {
    IS_SHORT.get()
}

/// Whether to fail what is about to allocate, because memory has run out since this was last asked.
#[inline(always)]
pub(crate) fn has_run_out() -> bool {
    is_short() && !recovers()
}

#[cold]
fn recovers() -> bool {
    let count = refill();
    let has_recovered = count >= EXPECTED.get();
    if has_recovered || count >= RESERVES_HELD_BACK {
        EXPECTED.set(count);
        IS_SHORT.set(false);
    }
    has_recovered
}

/// Fails with error 7 if memory has run out.
#[inline(always)]
pub fn check() -> Result<()> {
    if has_run_out() { Err(ErrorCode::OUT_OF_MEMORY.into()) } else { Ok(()) }
}

/// Runs something that will be done again if this gives nothing, and so must not use up the failure of a [`check`].
#[inline(always)]
pub(crate) fn attempt<T>(work: impl FnOnce() -> Result<T>) -> Option<T> {
    if is_short() { None } else { work().ok() }
}

/// Checks on behalf of code that made `value` without checking. A value that was there before is never refused.
#[inline(always)]
pub(crate) fn check_new(value: Value) -> Result<Value> {
    if is_short() { check_if_new(value) } else { Ok(value) }
}

#[cold]
fn check_if_new(value: Value) -> Result<Value> {
    let is_new = value.as_str().is_some_and(|text| text.is_unique())
        || value.as_object().is_some_and(|object| object.header().count.get() == 1);
    if is_new { check().map(|()| value) } else { Ok(value) }
}

/// Fails unless `bytes` could be allocated now. It goes before code that needs up to so much, and cannot fail.
#[inline]
pub fn ensure(bytes: usize) -> Result<()> {
    let is_refused = bytes > RESERVE_BYTES / 2 && can_run_out() && block(bytes).is_none();
    if is_refused { Err(ErrorCode::OUT_OF_MEMORY.into()) } else { Ok(()) }
}

/// Adds to a list that could grow beyond the reserves.
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    check()?;
    list.try_reserve(1).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
    list.push(item);
    Ok(())
}

/// Whether this thread's allocations are expected to fail, rather than its process to be killed.
#[inline]
pub(crate) fn can_run_out() -> bool {
    EXPECTED.get() > 0
}

/// [`ensure`], for text that should be a name, a path or a message. Each may be converted, copied and quoted.
#[inline]
pub fn ensure_for_text(text: &[u16]) -> Result<()> {
    ensure(text.len().saturating_mul(32))
}

/// A name or a path that a script has given. A lone surrogate becomes U+FFFD.
pub fn to_string(text: &[u16]) -> Result<String> {
    ensure_for_text(text).map(|()| String::from_utf16_lossy(text))
}
