//! The late-bound interface of every object.

use std::any::Any;
use std::borrow::Cow;

use super::{Access, Args, Name, Object};
use crate::{Engine, ErrorCode, Result, Value};

/// An object's behaviour. Converting an argument or dropping a value can run script code that uses the same object
/// again, so an implementation does neither while it has its own state borrowed.
pub trait Dispatch: Any {
    /// What `TypeName` gives.
    fn type_name(&self) -> Cow<'_, str>;

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value>;

    /// Starts a `For Each`.
    fn enumerate(&self, _engine: &Engine, _this: &Object) -> Result<Box<dyn Enumerator>> {
        Err(ErrorCode::NOT_A_COLLECTION.into())
    }

    /// Asked only of an object whose members are global names.
    fn has_member(&self, _name: &Name) -> bool {
        false
    }

    /// Lets go of the script's values, for an object made by [`Engine::container`].
    fn release_contents(&self) {}

    /// For a proxy: the address of the thing behind it, which other proxies may share. It must run no script code.
    fn identity(&self) -> Option<usize> {
        None
    }
}

/// One use of an object.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub this: &'a Object,
    /// `None` for the default member.
    pub member: Option<&'a Name>,
    pub access: Access,
    /// For `Let` and `Set`, the last is the value.
    pub args: Args<'a>,
}

pub trait Enumerator {
    fn next(&mut self, engine: &Engine) -> Result<Option<Value>>;
}

impl<T: Iterator<Item = Result<Value>>> Enumerator for T {
    fn next(&mut self, _: &Engine) -> Result<Option<Value>> {
        Iterator::next(self).transpose()
    }
}
