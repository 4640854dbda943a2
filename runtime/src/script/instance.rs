//! The memory of instances: each is a header and then its fields, in a slot of its class's pool.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::rc::Rc;

use super::Class;
use crate::object::{Descriptor, Header};
use crate::value::{Counted, census};
use crate::{Dispatch, ErrorCode, Object, Result, Variable, memory};

/// Chunks double from one slot to about this size.
const MAX_CHUNK_BYTES: usize = 64 << 10;

/// A free slot has a count of zero and Empty fields, and its descriptor points to the next free slot.
pub(super) struct Pool {
    field_count: usize,
    slot_size: usize,
    free: Cell<Option<NonNull<Header>>>,
    chunks: RefCell<Vec<(NonNull<u8>, Layout)>>,
}

/// What an instance that has a terminator keeps after its fields.
#[derive(Clone, Copy)]
pub(super) struct Birth {
    /// Terminators run in this order when the engine closes.
    pub serial: u64,
    /// How many terminators in a row it took to make this instance.
    pub generation: u32,
}

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    // SAFETY: only an instance has this descriptor, and it is the start of the instance's class.
    behaviour: |header| unsafe { header.as_ref() }.descriptor.cast::<Class>().as_ptr() as *const dyn Dispatch,
    free,
};

impl Pool {
    pub fn new(field_count: usize, has_terminator: bool) -> Pool {
        let birth = if has_terminator { size_of::<Birth>() } else { 0 };
        let slot_size = Object::FIELDS_OFFSET + field_count * size_of::<Variable>() + birth;
        Pool { field_count, slot_size, free: Cell::new(None), chunks: RefCell::default() }
    }

    #[inline]
    pub fn has_slot(&self) -> bool {
        self.free.get().is_some()
    }

    #[cold]
    fn grow(&self) -> Result<NonNull<Header>> {
        memory::check()?;
        let mut chunks = self.chunks.borrow_mut();
        let slots = (1 << chunks.len().min(16)).min(MAX_CHUNK_BYTES.div_ceil(self.slot_size));
        let layout = Layout::from_size_align(slots * self.slot_size, align_of::<Header>());
        let layout = layout.ok().filter(|_| chunks.try_reserve(1).is_ok()).ok_or(ErrorCode::OUT_OF_MEMORY)?;
        // SAFETY: a slot is never empty.
        let chunk = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or(ErrorCode::OUT_OF_MEMORY)?;
        chunks.push((chunk, layout));
        // SAFETY: each slot is in the chunk, and zeroes are a count of zero and Empty fields.
        self.slots_of(chunk, layout).rev().for_each(|slot| unsafe { self.release(slot) });
        Ok(chunk.cast())
    }

    fn slots_of(&self, chunk: NonNull<u8>, layout: Layout) -> impl DoubleEndedIterator<Item = NonNull<Header>> {
        // SAFETY: each offset is within the chunk.
        (0..layout.size()).step_by(self.slot_size).map(move |offset| unsafe { chunk.add(offset) }.cast())
    }

    /// # Safety
    /// The slot must be this pool's, with a count of zero and Empty fields.
    #[inline]
    unsafe fn release(&self, slot: NonNull<Header>) {
        // SAFETY: the caller's promise.
        unsafe { Pool::link(slot).write(self.free.replace(Some(slot))) };
    }

    #[inline]
    fn link(slot: NonNull<Header>) -> *mut Option<NonNull<Header>> {
        slot.as_ptr().wrapping_byte_add(std::mem::offset_of!(Header, descriptor)).cast()
    }

    /// A reference to each live instance. Script code may run between one and the next.
    pub fn instances(&self) -> impl Iterator<Item = Object> {
        let chunks = (0..self.chunks.borrow().len()).map(|index| self.chunks.borrow()[index]);
        let slots = chunks.flat_map(|(chunk, layout)| self.slots_of(chunk, layout));
        // SAFETY: every slot starts with a count, and is a live instance if that is not zero.
        slots.filter_map(|slot| unsafe { Object::revive(slot) })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        debug_assert!(self.instances().next().is_none(), "an instance was used after it had been freed");
        for (chunk, layout) in self.chunks.take() {
            // SAFETY: `grow` allocated it so, and each instance keeps its class alive, so there is none.
            unsafe { alloc::dealloc(chunk.as_ptr(), layout) };
        }
    }
}

impl Class {
    /// An instance whose fields are all Empty, and whose terminator is not yet due.
    #[inline]
    pub(super) fn allocate(self: &Rc<Class>) -> Result<Object> {
        let slot = self.pool.free.get().map_or_else(|| self.pool.grow(), Ok)?;
        census::record(1);
        // SAFETY: the slot is free, so it has a link and Empty fields. A class starts with its descriptor.
        unsafe {
            debug_assert_eq!(slot.cast::<Counted>().as_ref().get(), 0, "an instance was used after it had been freed");
            self.pool.free.set(Pool::link(slot).read());
            let descriptor = NonNull::new_unchecked(Rc::into_raw(self.clone()).cast_mut()).cast();
            slot.write(Header { count: Counted::one(), key: self.key, awaits_terminate: Cell::new(false), descriptor });
            Ok(Object::from_header(slot))
        }
    }
}

/// An object that is known to be an instance of a script's class.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a>(&'a Object);

impl<'a> Instance<'a> {
    #[inline]
    pub fn of(object: &'a Object) -> Option<Instance<'a>> {
        object.header().key.is_instance().then_some(Instance(object))
    }

    #[inline]
    pub fn object(self) -> &'a Object {
        self.0
    }

    #[inline]
    pub fn class(self) -> &'a Class {
        // SAFETY: an instance's descriptor is the start of its class, which it keeps alive.
        unsafe { self.0.header().descriptor.cast().as_ref() }
    }

    #[inline]
    pub fn fields(self) -> &'a [Variable] {
        // SAFETY: the fields follow the header, and live as long as the instance.
        unsafe { fields(self.0.as_ptr(), self.class().pool.field_count) }
    }

    pub(super) fn birth(self) -> Option<&'a Cell<Birth>> {
        self.class().terminator?;
        // SAFETY: the class has a terminator, so its slots have room for this, and any bits are valid for it.
        Some(unsafe { self.0.as_ptr().add(1).cast::<Variable>().add(self.fields().len()).cast().as_ref() })
    }
}

/// # Safety
/// The slot must have this many fields, and last for `'a`.
#[inline]
unsafe fn fields<'a>(slot: NonNull<Header>, count: usize) -> &'a [Variable] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(slot.add(1).cast().as_ptr(), count) }
}

/// # Safety
/// The slot must be an instance whose count has just reached zero.
unsafe fn free(slot: NonNull<Header>) {
    // SAFETY: the slot is intact until it is released, and holds a reference to its class.
    unsafe {
        let header = slot.as_ref();
        if header.awaits_terminate.get() {
            header.count.add(1);
            let this = std::mem::ManuallyDrop::new(Object::from_header(slot));
            Instance(&this).terminate();
            if !header.count.subtract(1) {
                // The terminator has stored `Me`.
                return;
            }
        }
        dismantle(slot);
    }
}

/// How deep a structure of instances is freed directly, before a release that watches the stack takes over.
const DIRECT_DEPTH: usize = 24;

/// # Safety
/// The slot must be an instance that nothing refers to, and whose terminator is not due.
unsafe fn dismantle(mut slot: NonNull<Header>) {
    // The instances that wait for one of their parts to go, each with the fields that it has left.
    let (mut owners, mut depth) = ([const { MaybeUninit::uninit() }; DIRECT_DEPTH], 0);
    // SAFETY: a slot is intact until it is released, and holds a reference to its class. An instance whose only
    // reference was in one of its fields has none once that has been taken. The owners below `depth` have been written.
    unsafe {
        let class_of = |slot: NonNull<Header>| slot.as_ref().descriptor.cast::<Class>();
        let fields_of = |slot| fields(slot, class_of(slot).as_ref().pool.field_count).iter();
        let mut left = fields_of(slot);
        loop {
            while let Some(field) = left.next() {
                let value = field.take();
                if value.is_plain() {
                    continue;
                }
                match value.as_object().map(|part| (part.as_ptr(), part.header())) {
                    Some((part, header)) if header.is_last_of_plain_instance() && depth < DIRECT_DEPTH => {
                        header.count.subtract(1);
                        std::mem::forget(value);
                        owners[depth].write((slot, left));
                        (slot, left, depth) = (part, fields_of(part), depth + 1);
                    }
                    _ => drop(value),
                }
            }
            census::record(-1);
            Rc::from_raw(class_of(slot).as_ptr()).pool.release(slot);
            let Some(outer) = depth.checked_sub(1) else { return };
            ((slot, left), depth) = (owners[outer].assume_init_read(), outer);
        }
    }
}

impl Header {
    #[inline(always)]
    fn is_last_of_plain_instance(&self) -> bool {
        self.count.get() == 1 && self.key.is_instance() && !self.awaits_terminate.get()
    }
}
