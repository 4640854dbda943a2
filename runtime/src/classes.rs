//! `CreateObject` and `GetObject`: the runtime's own classes, and then the host's.

use vbsc_frontend::builtins::BuiltinClass;

use crate::collections::{Collection, Kind};
use crate::{Dictionary, Engine, Object, RegExp, Result, Str, memory};

impl Engine {
    pub fn create_object(&self, prog_id: &Str, server: Option<&str>) -> Result<Object> {
        memory::check()?;
        memory::ensure_for_text(prog_id)?;
        match BuiltinClass::named(prog_id).filter(|_| server.is_none()) {
            Some(BuiltinClass::Dictionary) => Dictionary::create(self),
            Some(BuiltinClass::RegExp) => Ok(RegExp::create(self)),
            Some(BuiltinClass::ArrayList) => Collection::create(self, Kind::ArrayList),
            Some(BuiltinClass::Queue) => Collection::create(self, Kind::Queue),
            Some(BuiltinClass::Stack) => Collection::create(self, Kind::Stack),
            None => self.host.create_object(self, &prog_id.to_string(), server).map_err(|it| it.about(prog_id.clone())),
        }
    }

    /// An empty path asks for a new object, and an omitted one for an object that is already running.
    pub fn get_object(&self, path: Option<&str>, prog_id: Option<&str>) -> Result<Object> {
        match (path, prog_id) {
            (Some(""), Some(prog_id)) => self.create_object(&prog_id.into(), None),
            _ => self.host.get_object(self, path, prog_id),
        }
    }
}
