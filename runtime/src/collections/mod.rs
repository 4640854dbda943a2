//! `System.Collections.ArrayList`, `Queue` and `Stack`, as COM shows them.
//!
//! Dropping an element can run a terminator, so each change hands back what it displaced, to be dropped afterwards.

mod array_list;
mod element;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem;

pub(crate) use element::Element;

use crate::object::ObjectKey;
use crate::{Array, Call, Dispatch, Engine, Enumerator, Error, ErrorCode, Object, Result, Str, Value, memory};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    ArrayList,
    Queue,
    Stack,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::ArrayList => "ArrayList",
            Kind::Queue => "Queue",
            Kind::Stack => "Stack",
        }
    }

    pub fn key(self) -> ObjectKey {
        match self {
            Kind::ArrayList => ObjectKey::LIST,
            Kind::Queue => ObjectKey::QUEUE,
            Kind::Stack => ObjectKey::STACK,
        }
    }
}

pub(crate) struct Collection {
    kind: Kind,
    /// In the order of `For Each`, so a Stack's top is at the front.
    elements: RefCell<VecDeque<Value>>,
    /// Counts changes, since a `For Each` fails after one.
    version: Cell<u64>,
    /// What `Capacity` reads, which has no bearing on memory.
    capacity: Cell<usize>,
}

crate::members! {
    enum Member {
        Count, Contains, Clear, Clone, ToArray, ToString, Equals, IsSynchronized, SyncRoot, TrimToSize,
        Enqueue, Dequeue, Push, Pop, Peek,
    }
}

/// `COR_E_INVALIDOPERATION`.
const INVALID_OPERATION: ErrorCode = ErrorCode(0x8013_1509_u32 as i32);

#[cold]
fn exception(code: ErrorCode, message: &str) -> Error {
    Error::new(code).described(message).with_source("mscorlib")
}

impl Collection {
    pub fn create(engine: &Engine, kind: Kind) -> Result<Object> {
        Collection::holding(engine, kind, VecDeque::new())
    }

    fn holding(engine: &Engine, kind: Kind, elements: VecDeque<Value>) -> Result<Object> {
        let capacity = Cell::new(elements.len());
        let collection = Collection { kind, elements: RefCell::new(elements), version: Cell::new(0), capacity };
        engine.container_with_key(collection, kind.key())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.elements.borrow().len()
    }

    /// Makes room for `extra` elements, then applies `change`, which must not drop any.
    #[inline]
    fn change<T>(&self, extra: usize, change: impl FnOnce(&mut VecDeque<Value>) -> T) -> Result<T> {
        let mut elements = self.elements.borrow_mut();
        let needed = elements.len() + extra;
        let must_grow = needed > elements.capacity();
        if needed > i32::MAX as usize || must_grow && (memory::has_run_out() || elements.try_reserve(extra).is_err()) {
            return Err(ErrorCode::OUT_OF_MEMORY.into());
        }
        if needed > self.capacity.get() {
            self.capacity.set((2 * self.capacity.get()).max(4).max(needed));
        }
        self.note_change();
        Ok(change(&mut elements))
    }

    #[inline]
    fn note_change(&self) {
        self.version.set(self.version.get() + 1);
    }

    fn copy_range(&self, range: std::ops::Range<usize>) -> Result<VecDeque<Value>> {
        let mut copy = VecDeque::new();
        copy.try_reserve(range.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        copy.extend(self.elements.borrow().range(range).cloned());
        Ok(copy)
    }

    /// `Enqueue` or `Push`.
    #[inline]
    pub fn put(&self, Element(value): Element) -> Result<()> {
        let is_queue = self.kind == Kind::Queue;
        self.change(1, |elements| if is_queue { elements.push_back(value) } else { elements.push_front(value) })
    }

    /// `Dequeue` or `Pop`.
    #[inline]
    pub fn take(&self) -> Result<Value> {
        let front = self.elements.borrow_mut().pop_front().ok_or_else(|| self.emptiness())?;
        self.note_change();
        Ok(front)
    }

    #[inline]
    pub fn peek(&self) -> Result<Value> {
        self.elements.borrow().front().cloned().ok_or_else(|| self.emptiness())
    }

    #[cold]
    fn emptiness(&self) -> Error {
        exception(INVALID_OPERATION, &format!("{} empty.", self.kind.name()))
    }

    #[inline(never)]
    fn use_common(&self, engine: &Engine, member: Member, call: Call<'_>) -> Result<Value> {
        let element = || call.method(engine, 1..=1)?.required(0).map(|Element(value)| value);
        match (member, self.kind) {
            (Member::Enqueue, Kind::Queue) | (Member::Push, Kind::Stack) => {
                return self.put(Element(element()?)).map(|()| Value::EMPTY);
            }
            (Member::Contains, _) => {
                let sought = element()?;
                return Ok(self.elements.borrow().iter().any(|value| element::equal(value, &sought)).into());
            }
            (Member::Equals, _) => return Ok(element()?.as_object().is_some_and(|other| other.is(call.this)).into()),
            (Member::Clone, _) => {
                call.no_arguments()?;
                return Ok(Collection::holding(engine, self.kind, self.copy_range(0..self.len())?)?.into());
            }
            _ => {}
        }
        let act: fn(&Collection, &Object) -> Result<Value> = match (member, self.kind) {
            (Member::Clear, _) => |this, _| this.change(0, mem::take).map(|_| Value::EMPTY),
            (Member::ToArray, _) => {
                |this, _| Array::collect(this.elements.borrow().iter().map(Value::copy)).map(Value::from)
            }
            (Member::ToString, _) => {
                |this, _| Ok(Str::from_utf8(&format!("System.Collections.{}", this.type_name()))?.into())
            }
            (Member::IsSynchronized, _) => |_, _| Ok(false.into()),
            (Member::SyncRoot, _) => |_, object| Ok(object.clone().into()),
            (Member::TrimToSize, Kind::ArrayList | Kind::Queue) => |this, _| {
                memory::ensure(this.len() * size_of::<Value>())?;
                this.elements.borrow_mut().shrink_to_fit();
                this.capacity.set(if this.len() == 0 { 4 } else { this.len() });
                Ok(Value::EMPTY)
            },
            (Member::Peek, Kind::Queue | Kind::Stack) => |this, _| this.peek(),
            (Member::Dequeue, Kind::Queue) | (Member::Pop, Kind::Stack) => |this, _| this.take(),
            _ => return Err(ErrorCode::NO_SUCH_MEMBER.into()),
        };
        call.no_arguments()?;
        act(self, call.this)
    }
}

impl Dispatch for Collection {
    fn release_contents(&self) {
        drop(self.elements.take());
    }

    fn type_name(&self) -> Cow<'_, str> {
        self.kind.name().into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        match (call.member.map(Member::named), self.kind) {
            (Some(Some(Member::Count)), _) => call.no_arguments().map(|()| Value::from(self.len() as i32)),
            (Some(Some(member)), _) => self.use_common(engine, member, call),
            (_, Kind::ArrayList) => self.use_list(engine, call),
            (None, _) => self.use_common(engine, Member::ToString, call),
            (Some(None), _) => Err(ErrorCode::NO_SUCH_MEMBER.into()),
        }
    }

    fn enumerate(&self, _: &Engine, this: &Object) -> Result<Box<dyn Enumerator>> {
        let (this, version) = (this.clone(), self.version.get());
        Ok(Box::new((0..).map_while(move |position| {
            // SAFETY: this is the collection's own object.
            let collection: &Collection = unsafe { this.downcast_unchecked() };
            if collection.version.get() != version {
                let message = "Collection was modified; enumeration operation may not execute.";
                return Some(Err(exception(INVALID_OPERATION, message)));
            }
            collection.elements.borrow().get(position).map(Value::copy)
        })))
    }
}
