//! Windows: the system's code pages and locales, and the objects and dialogs that it provides.

mod com;
mod console;
mod dialogs;
pub mod files;
mod locale;
mod relaunch;

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use vbsc_bundle::CodePage;
use vbsc_runtime::{Button, Engine, InputBox, MessageBox, Object, Result, Str};
use windows::Win32::Globalization::GetACP;

use self::com::Apartment;
pub use self::console::{echo, report, switch_host};
pub use self::locale::{default_locale, locale, locale_named};
use crate::context::Context;
use crate::text::CRLF;

/// What ends a line on the console.
pub const NEWLINE: &[u16] = CRLF;

#[derive(Default)]
pub struct State {
    /// A script that uses no COM never starts it.
    apartment: OnceCell<Rc<Apartment>>,
}

fn apartment<'a>(context: &'a Rc<Context>, engine: &Engine) -> &'a Rc<Apartment> {
    context.platform.apartment.get_or_init(|| Apartment::new(Rc::downgrade(context), engine))
}

/// Shows a dialog, during which events can arrive.
fn pumping<T>(context: &Context, show: impl FnOnce() -> T) -> Result<T> {
    context.yield_to_others();
    match context.platform.apartment.get() {
        Some(apartment) => apartment.pumping(show),
        None => Ok(show()),
    }
}

pub fn system_code_page() -> CodePage {
    // SAFETY: it has no preconditions.
    CodePage::numbered(unsafe { GetACP() }).unwrap_or(CodePage::WINDOWS_1252)
}

/// The code page of a standard stream that is not a terminal.
pub fn redirected_code_page() -> CodePage {
    system_code_page()
}

pub fn create_object(context: &Rc<Context>, engine: &Engine, prog_id: &str, server: Option<&str>) -> Result<Object> {
    apartment(context, engine).create_object(prog_id, server)
}

pub fn get_object(context: &Rc<Context>, engine: &Engine, path: Option<&str>, prog_id: Option<&str>) -> Result<Object> {
    apartment(context, engine).get_object(path, prog_id)
}

pub fn load_picture(context: &Rc<Context>, engine: &Engine, path: &str) -> Result<Object> {
    apartment(context, engine).load_picture(path)
}

/// Makes the constants of a type library global names.
pub fn reference_library(context: &Rc<Context>, engine: &Engine, library: &str) -> Result<()> {
    apartment(context, engine).constants(engine, library).map(|constants| engine.define_members(constants))
}

pub fn connect_object(context: &Rc<Context>, engine: &Engine, object: &Object, prefix: &str) -> Result<()> {
    apartment(context, engine).connect(object, prefix)
}

pub fn disconnect_object(context: &Context, object: &Object) -> Result<()> {
    context.platform.apartment.get().map_or(Ok(()), |apartment| apartment.disconnect(object))
}

/// Lets go of the objects that only their events keep alive.
pub fn finish(context: &Context) {
    if let Some(apartment) = context.platform.apartment.get() {
        apartment.disconnect_all();
    }
}

pub fn sleep(context: &Context, time: Duration) -> Result<()> {
    match context.platform.apartment.get() {
        Some(apartment) => return apartment.sleep(time),
        None => std::thread::sleep(time),
    }
    Ok(())
}

pub fn message_box(context: &Context, message: &MessageBox) -> Result<Button> {
    pumping(context, || dialogs::message_box(message))?
        .map_or_else(|| crate::dialogs::message_box(&context.console, message), Ok)
}

pub fn input_box(context: &Context, question: &InputBox) -> Result<Option<Str>> {
    match pumping(context, || dialogs::input_box(question))? {
        Some(answer) => answer.map(|answer| Str::from_units(&answer)).transpose(),
        None => crate::dialogs::input_box(&context.console, question),
    }
}
