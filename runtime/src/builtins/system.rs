//! Functions that reach beyond values: to objects, the user and the locale.

use super::Arguments;
use crate::locale::Locale;
use crate::{ErrorCode, InputBox, MessageBox, Result, Value, View, convert, memory};

pub(super) fn create_object(args: &Arguments<'_>) -> Result<Value> {
    let (server, class) = (name(args, 1)?, args.text(0)?);
    args.engine.create_object(&class, server.as_deref().filter(|server| !server.is_empty())).map(Value::from)
}

pub(super) fn get_object(args: &Arguments<'_>) -> Result<Value> {
    let (class, path) = (name(args, 1)?, name(args, 0)?);
    args.engine.get_object(path.as_deref(), class.as_deref()).map(Value::from).and_then(memory::check_new)
}

pub(super) fn load_picture(args: &Arguments<'_>) -> Result<Value> {
    args.engine.host.load_picture(args.engine, &memory::to_string(&args.text(0)?)?).map(Value::from)
}

fn name(args: &Arguments<'_>, index: usize) -> Result<Option<String>> {
    args.optional(index, convert::to_str)?.map(|name| memory::to_string(&name)).transpose()
}

pub(super) fn get_ref(args: &Arguments<'_>) -> Result<Value> {
    let name = args.value(0)?;
    args.engine.get_ref(name.as_str().ok_or(ErrorCode::TYPE_MISMATCH)?).map(Value::from)
}

pub(super) fn message_box(args: &Arguments<'_>) -> Result<Value> {
    let (title, style) = (args.optional(2, convert::to_str)?, args.long_or(1, 0)?);
    let message = MessageBox { prompt: args.text(0)?.into_owned(), title, style };
    Ok((args.engine.host.message_box(args.engine, &message)? as i32).into())
}

pub(super) fn input_box(args: &Arguments<'_>) -> Result<Value> {
    let (default, title) = (args.optional(2, convert::to_str)?, args.optional(1, convert::to_str)?);
    let question = InputBox { prompt: args.text(0)?.into_owned(), title, default: default.unwrap_or_default() };
    Ok(args.engine.host.input_box(args.engine, &question)?.map_or(Value::EMPTY, Value::from))
}

pub(super) fn get_locale(args: &Arguments<'_>) -> Result<Value> {
    Ok((args.engine.locale().id as i32).into())
}

/// Takes a name such as `de-de`, or an identifier.
pub(super) fn set_locale(args: &Arguments<'_>) -> Result<Value> {
    let engine = args.engine;
    let by_id = |id: i32| match id {
        // The neutral locale, the user's and the system's.
        0 | 0x400 | 0x800 => Some(engine.host.default_locale()),
        _ => engine.host.locale(id as u32).or_else(|| Locale::by_id(id as u32)),
    };
    let wanted = args.optional(0, convert::default_value)?.unwrap_or_default();
    let locale = match (wanted.view(), convert::to_long(engine, &wanted)) {
        (View::String(name), Err(_)) if name.is_empty() => by_id(0),
        (View::String(name), Err(_)) => match Locale::by_name(&memory::to_string(name)?) {
            Some(named) => by_id(named.id as i32),
            None => engine.host.locale_named(&name.to_string()),
        },
        (_, id) => by_id(id?),
    };
    let previous = get_locale(args);
    engine.set_locale(locale.ok_or(ErrorCode::LOCALE_NOT_SUPPORTED)?);
    previous
}
