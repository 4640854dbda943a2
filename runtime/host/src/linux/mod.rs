//! Linux: portable versions of the commonest COM classes, and a clear error for the rest.

mod ado_stream;
mod charset;
mod command_line;
mod environment;
pub mod files;
mod network;
mod process;
mod shell;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use vbsc_bundle::{CodePage, HostClass};
use vbsc_runtime::locale::{EN_US, Locale};
use vbsc_runtime::{Button, Engine, Error, ErrorCode, InputBox, MessageBox, Object, Result, Str};

use crate::context::Context;
use crate::dialogs;
use crate::errors::because;
use crate::text::LF;

/// What ends a line on the console.
pub const NEWLINE: &[u16] = &[LF];

#[derive(Default)]
pub struct State {
    environment: environment::Variables,
    /// The children that have not been seen to end. Each is reaped when a later one starts.
    children: RefCell<Vec<Rc<RefCell<std::process::Child>>>>,
}

pub fn system_code_page() -> CodePage {
    CodePage::UTF_8
}

/// The code page of a standard stream that is not a terminal.
pub fn redirected_code_page() -> CodePage {
    CodePage::UTF_8
}

pub fn default_locale() -> &'static Locale {
    &EN_US
}

/// The error for what only Windows can do. `On Error Resume Next` would hide it, so it is also a warning.
fn unserved(context: &Context, code: ErrorCode, what: &str) -> Error {
    let cause = format!("{what} is available only on Windows");
    context.console.warn_once(&cause);
    if code.message().is_some() { because(code, cause) } else { Error::new(code).described(cause) }
}

pub fn create_object(context: &Rc<Context>, _: &Engine, prog_id: &str, server: Option<&str>) -> Result<Object> {
    if let Some(server) = server.filter(|server| !server.is_empty()) {
        return Err(unserved(context, ErrorCode::SERVER_UNAVAILABLE, &format!("an object on {server}")));
    }
    match HostClass::named(prog_id) {
        Some(HostClass::Shell) => Ok(Object::new(shell::Shell(context.clone()))),
        Some(HostClass::Network) => Ok(Object::new(network::Network(context.clone()))),
        Some(HostClass::Stream) => Ok(ado_stream::Stream::object(context)),
        _ => Err(not_creatable(context, prog_id)),
    }
}

pub fn get_object(context: &Rc<Context>, _: &Engine, path: Option<&str>, prog_id: Option<&str>) -> Result<Object> {
    Err(not_creatable(context, path.or(prog_id).unwrap_or_default()))
}

/// Scripts probe for optional components, so this reads exactly as it does on a Windows that lacks one.
fn not_creatable(context: &Context, name: &str) -> Error {
    context.console.warn_once(&format!("cannot create \"{name}\": COM objects are available only on Windows"));
    Error::new(ErrorCode::CANNOT_CREATE_OBJECT).about(name)
}

pub fn reference_library(context: &Rc<Context>, _: &Engine, library: &str) -> Result<()> {
    context.console.warn_once(&format!("the constants of the type library {library} exist only on Windows"));
    Ok(())
}

/// No object here has events.
pub fn connect_object(_: &Rc<Context>, _: &Engine, _: &Object, _prefix: &str) -> Result<()> {
    Ok(())
}

pub fn disconnect_object(_: &Context, _: &Object) -> Result<()> {
    Ok(())
}

pub fn sleep(_: &Context, time: Duration) -> Result<()> {
    std::thread::sleep(time);
    Ok(())
}

#[inline]
pub fn echo(context: &Context, line: &Str) -> Result<()> {
    context.console.out.write(line, true)
}

/// Tells the user why the program is ending.
pub fn report(context: &Context, message: &str) {
    context.console.report(message);
}

pub fn message_box(context: &Context, message: &MessageBox) -> Result<Button> {
    dialogs::message_box(&context.console, message)
}

pub fn input_box(context: &Context, question: &InputBox) -> Result<Option<Str>> {
    dialogs::input_box(&context.console, question)
}
