//! The objects, other than instances, that can be part of a cycle. An engine empties them when it closes.

use std::cell::Cell;
use std::mem::{MaybeUninit, offset_of};
use std::ptr::NonNull;
use std::rc::Rc;

use super::handle::Native;
use super::{Descriptor, Dispatch, Header, Object, ObjectKey};
use crate::value::{census, try_box};
use crate::{Engine, Result};

/// A ring of links, this one among them. Either it or any container may go first. It is in an `Rc` because moving a
/// `Box` would invalidate the ring's pointers to it.
pub(crate) struct Containers(Rc<Link>);

struct Link {
    previous: Cell<*const Link>,
    next: Cell<*const Link>,
    object: Cell<Option<NonNull<Header>>>,
}

#[repr(C)]
struct Container<T> {
    native: Native<T>,
    link: Link,
}

impl Link {
    fn unlinked() -> Link {
        Link { previous: Cell::new(std::ptr::null()), next: Cell::new(std::ptr::null()), object: Cell::new(None) }
    }

    /// The first container after this link that is not being freed, and its own link.
    fn next_alive(&self) -> Option<(Object, NonNull<Link>)> {
        // SAFETY: every link in the ring is live, and no script code runs meanwhile.
        let links = std::iter::successors(Some(self), |link| Some(unsafe { &*link.next.get() }));
        let mut containers = links.skip(1).map_while(|link| Some((link.object.get()?, link)));
        // SAFETY: as above.
        containers.find_map(|(header, link)| Some((unsafe { Object::revive(header) }?, link.into())))
    }

    /// # Safety
    /// Both must be live links that do not move.
    unsafe fn join(first: *const Link, second: *const Link) {
        // SAFETY: the caller's promise.
        unsafe {
            (*first).next.set(second);
            (*second).previous.set(first);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !std::ptr::eq(self.next.get(), self) {
            // SAFETY: a link is in a ring from the start, and every link leaves its ring before it goes.
            unsafe { Link::join(self.previous.get(), self.next.get()) };
        }
    }
}

impl<T: Dispatch> Container<T> {
    const DESCRIPTOR: &Descriptor = &Descriptor {
        behaviour: Native::<T>::DESCRIPTOR.behaviour,
        free: |header| {
            census::record(-1);
            // SAFETY: only a `Container<T>` has this descriptor; it came from a `Box`, and the last reference is gone.
            drop(unsafe { Box::from_raw(header.cast::<Self>().as_ptr()) });
        },
    };
}

impl Default for Containers {
    fn default() -> Containers {
        let head = Rc::new(Link::unlinked());
        // SAFETY: what an `Rc` holds does not move.
        unsafe { Link::join(Rc::as_ptr(&head), Rc::as_ptr(&head)) };
        Containers(head)
    }
}

impl Containers {
    pub fn release_contents(&self) {
        let mut next = self.0.next_alive();
        while let Some((object, link)) = next {
            object.behaviour().release_contents();
            // SAFETY: `object` keeps its link alive.
            next = unsafe { link.as_ref() }.next_alive();
        }
    }
}

impl Engine {
    /// Like [`Object::new`], for an object that holds the script's values and so can be part of a cycle. Closing the
    /// engine calls its [`Dispatch::release_contents`].
    pub fn container<T: Dispatch>(&self, behaviour: T) -> Result<Object> {
        self.container_with_key(behaviour, ObjectKey::NATIVE)
    }

    pub(crate) fn container_with_key<T: Dispatch>(&self, behaviour: T, key: ObjectKey) -> Result<Object> {
        let block = try_box(MaybeUninit::<Container<T>>::uninit())?.cast::<Container<T>>();
        let (native, header) = (Native::new(behaviour, key, Container::<T>::DESCRIPTOR), block.cast::<Header>());
        let head = &*self.containers.0;
        // SAFETY: the link is in the new box, which does not move, and the header has one reference to give.
        unsafe {
            block.write(Container { native, link: Link::unlinked() });
            let link = header.byte_add(offset_of!(Container<T>, link)).cast::<Link>();
            link.as_ref().object.set(Some(header));
            Link::join(head.previous.get(), link.as_ptr());
            Link::join(link.as_ptr(), head);
            Ok(Object::from_header(header))
        }
    }
}
