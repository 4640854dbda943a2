//! The global allocator: mimalloc, behind a few spare blocks of each small size.
//!
//! A script frees most strings moments after it makes them. mimalloc would go round a whole page before it used such a
//! block again, whereas the last spare is still in the processor's nearest cache, and taking it needs no call.
//!
//! A checking build keeps no spares, and has the [`Quarantine`](crate::Quarantine) in place of mimalloc.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(debug_assertions))]
use mimalloc::MiMalloc as Inner;

#[cfg(debug_assertions)]
use crate::Quarantine as Inner;

pub struct Allocator;

/// Small blocks are multiples of this in size, and aligned to it.
const GRAIN: usize = 16;
const SIZES: usize = 32;

/// Freed blocks of one size, the latest last.
struct Spares {
    len: Cell<usize>,
    blocks: [Cell<*mut u8>; 63],
}

thread_local!(static SPARES: Cell<Option<&'static [Spares; SIZES]>> = const { Cell::new(None) });

/// Makes this thread keep spares. They are never given back, so it should be one that lasts as long as the process.
pub(crate) fn keep_spares() {
    let spares = [const { Spares { len: Cell::new(0), blocks: [const { Cell::new(ptr::null_mut()) }; _] } }; SIZES];
    SPARES.set(Some(Box::leak(Box::new(spares))));
}

/// Which of the small sizes serves `layout`, if any.
#[inline(always)]
fn small_size(layout: Layout) -> Option<usize> {
    Some(layout.size().wrapping_sub(1) / GRAIN).filter(|&size| size < SIZES && layout.align() <= GRAIN)
}

#[inline(always)]
fn spares(layout: Layout) -> Option<&'static Spares> {
    Some(&SPARES.get()?[small_size(layout)?])
}

/// What mimalloc is asked for. Any thread may free a block, so every thread rounds alike.
#[inline(always)]
fn rounded(layout: Layout) -> Layout {
    // SAFETY: The alignment is a power of two, and the size is small.
    small_size(layout).map_or(layout, |size| unsafe { Layout::from_size_align_unchecked((size + 1) * GRAIN, GRAIN) })
}

/// Runs before Rust's first allocation. That would make mimalloc take as much as 1 GB of address space, and under a cap
/// leave none for the script's stack.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
#[used]
#[unsafe(link_section = ".init_array")]
static SHARE_ADDRESS_SPACE: extern "C" fn() = {
    extern "C" fn share() {
        let kilobytes = match (crate::address_space() / 3) >> 20 {
            // An arena is never smaller than this. With none, mimalloc maps each of its pages alone.
            ..64 => 0,
            megabytes @ ..1024 => megabytes << 10,
            _ => return,
        };
        mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, kilobytes as _);
    }
    share
};

static FAILED: AtomicBool = AtomicBool::new(false);

/// Whether an allocation has ever failed, which explains an abort.
#[cfg(unix)]
pub(crate) fn has_failed() -> bool {
    FAILED.load(Ordering::Relaxed)
}

/// Makes a request for `size` bytes, and again for as long as there are reserves to spend on it.
#[inline(always)]
fn persist(size: usize, request: impl Fn() -> *mut u8) -> *mut u8 {
    loop {
        let block = request();
        if !block.is_null() || !note_failure(size) {
            return block;
        }
    }
}

/// Gives whether to try again.
#[cold]
fn note_failure(size: usize) -> bool {
    FAILED.store(true, Ordering::Relaxed);
    vbsc_runtime::memory::spend_reserve(size)
}

/// # Safety
/// As for [`GlobalAlloc::alloc`].
#[inline(never)]
unsafe fn alloc_afresh(layout: Layout) -> *mut u8 {
    // SAFETY: The contract is the caller's.
    persist(layout.size(), || unsafe { Inner.alloc(rounded(layout)) })
}

/// # Safety
/// As for [`GlobalAlloc::dealloc`].
#[inline(never)]
unsafe fn give_back(block: *mut u8, layout: Layout) {
    // SAFETY: The contract is the caller's.
    unsafe { Inner.dealloc(block, rounded(layout)) }
}

// SAFETY: Every block is one that mimalloc gave for its rounded layout, and a spare is handed out only once.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(Spares { len, blocks }) = spares(layout)
            && let Some(last) = blocks.get(len.get().wrapping_sub(1))
        {
            len.set(len.get() - 1);
            return last.get();
        }
        // SAFETY: The contract is the caller's.
        unsafe { alloc_afresh(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The contract is the caller's.
        persist(layout.size(), || unsafe { Inner.alloc_zeroed(rounded(layout)) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The contract is the caller's, and includes that the new layout is valid.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            if small_size(layout).is_none() && small_size(wanted).is_none() {
                return persist(size, || Inner.realloc(block, layout, size));
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Some(Spares { len, blocks }) = spares(layout)
            && let Some(next) = blocks.get(len.get())
        {
            len.set(len.get() + 1);
            return next.set(block);
        }
        // SAFETY: The contract is the caller's.
        unsafe { give_back(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_stay_apart_and_keep_their_bytes_as_they_are_resized() {
        keep_spares();
        let layout = |size: usize, mark: u8| Layout::from_size_align(size, 1 << (mark % 7)).unwrap();
        let mut blocks = Vec::new();
        // SAFETY: Each block is used within its size, and resized or freed with the layout that it has.
        unsafe {
            for step in 0..20_000_usize {
                let (size, mark) = (1 + step * 37 % 600, step as u8);
                let block = Allocator.alloc(layout(size, mark));
                block.write_bytes(mark, size);
                blocks.push((block, size, mark));
                while step % 5000 == 4999 && !blocks.is_empty() {
                    let (block, size, mark) = blocks.swap_remove(step % blocks.len());
                    let new_size = 1 + size * 7 % 700;
                    let block = Allocator.realloc(block, layout(size, mark), new_size);
                    assert!(block.addr().is_multiple_of(layout(size, mark).align()));
                    assert!(std::slice::from_raw_parts(block, size.min(new_size)).iter().all(|&byte| byte == mark));
                    Allocator.dealloc(block, layout(new_size, mark));
                }
            }
        }
    }
}
