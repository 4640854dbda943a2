//! Objects that stand for something callable: what `GetRef` gives, and what a name that is not a variable lends.

use std::borrow::Cow;

use vbsc_frontend::builtins::Builtin;

use super::{Callable, Definition};
use crate::object::ObjectKey;
use crate::{Access, Call, Dispatch, Engine, ErrorCode, Name, Object, Result, Str, Value, builtins, memory};

/// Its default member makes the call.
pub(crate) enum Reference {
    Procedure(Callable),
    Builtin(Builtin),
    /// A member of an object whose members are global names.
    Member(Object, Name),
}

impl Dispatch for Reference {
    fn type_name(&self) -> Cow<'_, str> {
        "Object".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        match (self, call.member, call.access) {
            (Reference::Procedure(callable), None, Access::Get) => {
                if let Callable::Script(module, _) = callable {
                    module.check_engine(engine)?;
                }
                callable.call(engine, call.args)
            }
            (Reference::Builtin(builtin), None, Access::Get) => builtins::call(engine, *builtin, call.args),
            (Reference::Member(object, name), None, access) => object.invoke(engine, Some(name), access, call.args),
            _ => Err(ErrorCode::NO_SUCH_MEMBER.into()),
        }
    }
}

impl Engine {
    /// Serves `GetRef`. The result keeps calling this procedure even if its name is given to another.
    pub fn get_ref(&self, name: &Str) -> Result<Object> {
        memory::check()?;
        let name = self.names.intern(&memory::to_string(name)?);
        match self.globals.bound(&name).and_then(|cell| cell.definition()).as_deref() {
            Some(Definition::Procedure { callable, .. }) => {
                let key = match callable {
                    Callable::Script(module, procedure) if module.is_native() => ObjectKey::reference(*procedure),
                    _ => ObjectKey::NATIVE,
                };
                Ok(Object::with_key(Reference::Procedure(callable.clone()), key))
            }
            _ => Err(crate::Error::new(ErrorCode::INVALID_CALL).about("GetRef")),
        }
    }
}
