//! `WScript.Shell`.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;

use vbsc_bundle::paths::from_units;
use vbsc_runtime::locale::collate::fold;
use vbsc_runtime::{Call, Dispatch, Engine, Enumerator, ErrorCode, MessageBox, Object, Phrase, Result, Value, members};

use super::environment::Environment;
use super::{process, unserved};
use crate::collection::{count, member_or, os_string, property, snapshot};
use crate::context::Context;
use crate::dialogs;
use crate::errors::At;

members! {
    enum Member {
        Run, Exec, Environment, ExpandEnvironmentStrings, CurrentDirectory, SpecialFolders, Popup, RegRead, RegWrite,
        RegDelete, AppActivate, CreateShortcut, LogEvent, SendKeys,
    }
}

/// What `Popup` gives when its time runs out.
const TIMED_OUT: i32 = -1;

pub struct Shell(pub Rc<Context>);

impl Dispatch for Shell {
    fn type_name(&self) -> Cow<'_, str> {
        "IWshShell3".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let context = &self.0;
        let only_text = || call.method(engine, 1..=1)?.required::<Phrase>(0);
        match call.member.and_then(Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)? {
            Member::Run => {
                let arguments = call.method(engine, 1..=3)?;
                let (line, _window_style) = (arguments.required::<Phrase>(0)?, arguments.or::<i32>(1, 1)?);
                Ok(process::run(context, &line, arguments.or(2, false)?)?.into())
            }
            Member::Exec => Ok(process::exec(context, &only_text()?)?.into()),
            Member::ExpandEnvironmentStrings => os_string(context.platform.environment.expand(&only_text()?)),
            Member::Environment => {
                let kind = call.method(engine, 0..=1)?.optional::<Phrase>(0)?;
                let is = |name: &str| {
                    let folded = |kind: &Phrase| kind.iter().map(|&unit| fold(unit)).eq(name.bytes().map(u16::from));
                    kind.as_ref().map_or(name == "system", folded)
                };
                let is_process = is("process");
                if !is_process && !["system", "user", "volatile"].into_iter().any(is) {
                    return Err(ErrorCode::INVALID_CALL.into());
                }
                Ok(Object::new(Environment { context: context.clone(), is_process }).into())
            }
            Member::CurrentDirectory => match call.assigned::<Phrase>(engine)? {
                None => os_string(std::env::current_dir().at(".".as_ref())?),
                Some(written) => {
                    let path = context.files.resolve(&written).ok().filter(|path| path.is_dir());
                    let path = path.ok_or_else(|| process::file_not_found(&from_units(&written)))?;
                    std::env::set_current_dir(&path).at(&path).map(|()| Value::EMPTY)
                }
            },
            Member::SpecialFolders => property(engine, call, Object::new(SpecialFolders(context.clone()))),
            Member::Popup => {
                let arguments = call.method(engine, 1..=4)?;
                let (prompt, seconds) = (arguments.required(0)?, arguments.or::<i32>(1, 0)?);
                let message = MessageBox { prompt, title: arguments.optional(2)?, style: arguments.or(3, 0)? };
                if seconds <= 0 {
                    return Ok((engine.host.message_box(engine, &message)? as i32).into());
                }
                context.yield_to_others();
                let answer = dialogs::timed_message_box(&context.console, &message, || has_input_within(seconds))?;
                Ok(answer.map_or(TIMED_OUT, |button| button as i32).into())
            }
            Member::RegRead | Member::RegWrite | Member::RegDelete => {
                Err(unserved(context, process::FILE_NOT_FOUND, "the registry"))
            }
            other @ (Member::AppActivate | Member::CreateShortcut | Member::LogEvent | Member::SendKeys) => {
                Err(unserved(context, ErrorCode::ACTION_NOT_SUPPORTED, &format!("{other:?}")))
            }
        }
    }
}

fn has_input_within(seconds: i32) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let time = Timespec { tv_sec: seconds.into(), tv_nsec: 0 };
    poll(&mut [PollFd::new(&std::io::stdin(), PollFlags::IN)], Some(&time)).is_ok_and(|ready| ready > 0)
}

members! {
    enum FoldersMember { Item, Count, Length }
}

/// Each folder that Linux has a counterpart of: its name, a variable, and its path from there.
const SPECIAL_FOLDERS: [(&str, &str, &str); 7] = [
    ("Desktop", "HOME", "/Desktop"),
    ("AppData", "APPDATA", ""),
    ("Templates", "HOME", "/Templates"),
    ("Fonts", "LOCALAPPDATA", "/fonts"),
    ("Startup", "APPDATA", "/autostart"),
    ("MyDocuments", "HOME", "/Documents"),
    ("Programs", "LOCALAPPDATA", "/applications"),
];

struct SpecialFolders(Rc<Context>);

impl SpecialFolders {
    fn path(&self, &(_, variable, rest): &(&str, &str, &str)) -> PathBuf {
        let start = self.0.platform.environment.get(variable.as_ref());
        start.map(|start| [start, rest.into()].into_iter().collect::<std::ffi::OsString>()).unwrap_or_default().into()
    }
}

impl Dispatch for SpecialFolders {
    fn type_name(&self) -> Cow<'_, str> {
        "IWshCollection".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        if member_or(call, FoldersMember::named, FoldersMember::Item)? != FoldersMember::Item {
            return count(call, SPECIAL_FOLDERS.len());
        }
        let key: String = call.method(engine, 1..=1)?.required(0)?;
        let folder = match key.parse::<usize>() {
            Ok(index) => Some(SPECIAL_FOLDERS.get(index).ok_or(ErrorCode::SUBSCRIPT_OUT_OF_RANGE)?),
            Err(_) => SPECIAL_FOLDERS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&key)),
        };
        os_string(folder.map(|folder| self.path(folder)).unwrap_or_default())
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        snapshot(SPECIAL_FOLDERS.iter().map(|folder| self.path(folder)).collect(), os_string)
    }
}
