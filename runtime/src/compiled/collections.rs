//! Entry points for the busiest members of `Dictionary`, `ArrayList`, `Queue` and `Stack`.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::context::{Failed, Out};
use super::{Context, FAILED};
use crate::collections::{Collection, Element};
use crate::dictionary::Dictionary;
use crate::{Arg, Dispatch, Object, Parameter, Result, Tag, Value, memory};

/// An object whose key compiled code has found to be that of a `T`, and which something else keeps alive.
#[repr(transparent)]
pub(super) struct Checked<T>(ManuallyDrop<Object>, PhantomData<T>);

/// Each method is given the engine and its operands, and what it gives becomes a [`Value`].
macro_rules! methods {
    ($($name:ident($this:ident: $type:ty, $engine:pat $(, $operand:ident)*) = $body:expr;)*) => {$(
        pub(super) extern "C" fn $name(
            context: &Context,
            result: Out,
            this: Checked<$type>,
            $($operand: Arg<'_>),*
        ) -> Failed {
            let ($this, $engine) = (this.get(), &*context.engine);
            let outcome: Result<_> = $body;
            context.give(result, &[$($operand),*], outcome.map(Value::from))
        }
    )*};
}

impl<T: Dispatch> Checked<T> {
    #[inline(always)]
    fn get(&self) -> &T {
        // SAFETY: only a `T` has that key.
        unsafe { self.0.downcast_unchecked() }
    }
}

methods! {
    dictionary_set_item(this: Dictionary, _, key, item) = this.set_item(key, item).map(|()| Value::EMPTY);
    dictionary_add(this: Dictionary, _, key, item) = this.add(key, item).map(|()| Value::EMPTY);
    dictionary_remove(this: Dictionary, _, key) = this.remove(key).map(|()| Value::EMPTY);
    list_set_item(this: Collection, engine, index, item) =
        i32::from_arg(engine, index).and_then(|index| this.set_item(engine, index, item)).map(|()| Value::EMPTY);
    list_add(this: Collection, engine, item) = Element::from_arg(engine, item).and_then(|item| this.push(item));
    queue_put(this: Collection, engine, item) =
        Element::from_arg(engine, item).and_then(|item| this.put(item)).map(|()| Value::EMPTY);
    queue_take(this: Collection, _) = this.take();
    queue_peek(this: Collection, _) = this.peek();
}

/// Null if that raises. The address holds until the Dictionary changes.
pub(super) unsafe extern "C" fn dictionary_item(this: Checked<Dictionary>, tag: Tag, payload: u64) -> *const Value {
    // SAFETY: compiled code passes the parts of a value that it keeps alive.
    let key = ManuallyDrop::new(unsafe { Value::from_parts(tag, payload) });
    let item = memory::attempt(|| this.get().with_item(Arg::constant(&key), |item| Ok(std::ptr::from_ref(item))));
    item.unwrap_or(std::ptr::null())
}

pub(super) unsafe extern "C" fn dictionary_exists(this: Checked<Dictionary>, tag: Tag, payload: u64) -> i64 {
    // SAFETY: compiled code passes the parts of a value that it keeps alive.
    let key = ManuallyDrop::new(unsafe { Value::from_parts(tag, payload) });
    this.get().exists(Arg::constant(&key)).map_or(FAILED, i64::from)
}

pub(super) extern "C" fn dictionary_count(this: Checked<Dictionary>) -> i64 {
    this.get().count().into()
}

/// Null if there is no such element. The address holds until the list changes.
pub(super) extern "C" fn list_item(this: Checked<Collection>, index: usize) -> *const Value {
    this.get().element_address(index)
}

pub(super) extern "C" fn list_count(this: Checked<Collection>) -> usize {
    this.get().len()
}
