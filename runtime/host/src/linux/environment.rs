//! Environment variables, and `WshEnvironment`.

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::rc::Rc;

use vbsc_bundle::paths::from_units;
use vbsc_runtime::{Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Parameter, Phrase, Result, Value, members};

use super::{network, unserved};
use crate::collection::{count, member_or, os_string, snapshot};
use crate::context::Context;
use crate::files::SpecialFolder;

/// The script's copy of the environment, which its children inherit. Changing the real one is not safe among threads.
pub struct Variables(LazyCell<RefCell<Vec<(OsString, OsString)>>>);

impl Default for Variables {
    fn default() -> Variables {
        Variables(LazyCell::new(|| RefCell::new(std::env::vars_os().collect())))
    }
}

impl Variables {
    pub fn all(&self) -> Vec<(OsString, OsString)> {
        self.0.borrow().clone()
    }

    fn position(&self, name: &OsStr) -> Option<usize> {
        let all = self.0.borrow();
        let exact = all.iter().position(|(own, _)| own == name);
        exact.or_else(|| all.iter().position(|(own, _)| own.eq_ignore_ascii_case(name)))
    }

    pub fn get(&self, name: &OsStr) -> Option<OsString> {
        self.position(name).map(|position| self.0.borrow()[position].1.clone()).or_else(|| self.stand_in(name))
    }

    /// The Linux meaning of a variable that every Windows has.
    fn stand_in(&self, name: &OsStr) -> Option<OsString> {
        let in_home = |variable: &str, path: &str| {
            let home = || Some(std::path::Path::new(&self.get("HOME".as_ref())?).join(path).into());
            self.get(variable.as_ref()).or_else(home)
        };
        match name.to_ascii_uppercase().to_str()? {
            "TEMP" | "TMP" => super::files::special_folder(SpecialFolder::Temporary).map(Into::into),
            "USERPROFILE" => self.get("HOME".as_ref()),
            "APPDATA" => in_home("XDG_CONFIG_HOME", ".config"),
            "LOCALAPPDATA" => in_home("XDG_DATA_HOME", ".local/share"),
            "USERNAME" => Some(network::user_name().into()),
            "COMPUTERNAME" | "USERDOMAIN" => Some(network::computer_name().into()),
            "NUMBER_OF_PROCESSORS" => Some(std::thread::available_parallelism().ok()?.to_string().into()),
            _ => None,
        }
    }

    fn set(&self, name: OsString, value: OsString) {
        match (self.position(&name), &mut *self.0.borrow_mut()) {
            (Some(position), all) => all[position].1 = value,
            (None, all) => all.push((name, value)),
        }
    }

    /// Replaces each `%name%` that names a variable.
    pub fn expand(&self, text: &[u16]) -> OsString {
        let text = from_units(text);
        let mut pieces = text.as_bytes().split(|&byte| byte == b'%').peekable();
        let mut expanded = pieces.next().unwrap_or_default().to_vec();
        while let Some(piece) = pieces.next() {
            let value = pieces.peek().and_then(|_| self.get(OsStr::from_bytes(piece)));
            let parts = match &value {
                Some(value) => [value.as_bytes(), pieces.next().unwrap_or_default()],
                None => [b"%", piece],
            };
            parts.iter().for_each(|part| expanded.extend_from_slice(part));
        }
        OsString::from_vec(expanded)
    }
}

members! {
    enum Member { Item, Count, Length, Remove }
}

pub struct Environment {
    pub context: Rc<Context>,
    /// The others are kept in the registry. Here they read as the process's, and cannot be changed.
    pub is_process: bool,
}

impl Environment {
    fn writable(&self) -> Result<&Variables> {
        if !self.is_process {
            let what = "changing an environment other than \"Process\"";
            return Err(unserved(&self.context, ErrorCode::ACTION_NOT_SUPPORTED, what));
        }
        Ok(&self.context.platform.environment)
    }
}

impl Dispatch for Environment {
    fn type_name(&self) -> Cow<'_, str> {
        "IWshEnvironment".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let variables = &self.context.platform.environment;
        match member_or(call, Member::named, Member::Item)? {
            Member::Count | Member::Length => return count(call, variables.0.borrow().len()),
            Member::Item => {
                let (index, value) = call.indexed(engine, 1)?;
                let name = from_units(&index.required::<Phrase>(0)?);
                let Some(value) = value else { return os_string(variables.get(&name).unwrap_or_default()) };
                let value = from_units(&Phrase::from_arg(engine, value)?);
                let has_nul = name.as_bytes().contains(&0) || value.as_bytes().contains(&0);
                if name.is_empty() || name.as_bytes().contains(&b'=') || has_nul {
                    return Err(ErrorCode::INVALID_CALL.into());
                }
                self.writable()?.set(name, value);
            }
            Member::Remove => {
                let name = from_units(&call.method(engine, 1..=1)?.required::<Phrase>(0)?);
                if let Some(position) = self.writable()?.position(&name) {
                    variables.0.borrow_mut().remove(position);
                }
            }
        }
        Ok(Value::EMPTY)
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        snapshot(self.context.platform.environment.all(), |(name, value)| os_string([name, value].join("=".as_ref())))
    }
}
