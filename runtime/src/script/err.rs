//! The `Err` object.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use crate::{Access, Args, Call, Dispatch, Engine, Error, ErrorCode, Result, Str, Value, convert, members};

#[derive(Default)]
pub(crate) struct ErrObject {
    pub number: Cell<i32>,
    details: RefCell<Details>,
    /// The standard texts of the last error, because a loop tends to trap the same one again.
    standard: RefCell<Option<(ErrorCode, Str, Str)>>,
}

/// Each is `None` until an error or the script has given it.
#[derive(Clone, Default)]
struct Details {
    source: Option<Str>,
    description: Option<Str>,
    help_file: Option<Str>,
    help_context: Option<i32>,
}

members! {
    enum Member { Number, Description, Source, HelpFile, HelpContext, Clear, Raise }
}

impl ErrObject {
    #[inline]
    pub fn clear(&self) {
        self.number.set(0);
        let mut details = self.details.borrow_mut();
        if !matches!(*details, Details { source: None, description: None, help_file: None, help_context: None }) {
            *details = Details::default();
        }
    }

    /// Makes `Err` describe an error.
    pub fn record(&self, error: &Error) {
        self.number.set(error.code.0);
        let mut standard = self.standard.borrow_mut();
        standard.take_if(|(code, ..)| *code != error.code);
        let (_, source, description) =
            standard.get_or_insert_with(|| (error.code, Error::RUNTIME_SOURCE.into(), error.code.description().into()));
        self.details.replace(Details {
            source: Some(error.source.as_ref().unwrap_or(source).clone()),
            description: Some(error.description.as_ref().unwrap_or(description).clone()),
            help_file: error.help_file.clone(),
            help_context: error.help_context,
        });
    }

    /// The error that `Err.Raise` raises. What it is not given, it keeps from the last one.
    fn raise(&self, engine: &Engine, args: Args<'_>) -> Result<Error> {
        let (1..=5, Some(number)) = (args.len(), args.first()) else {
            return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into());
        };
        let given = |index: usize| args.get(index).map(|arg| arg.hold()).filter(|value| !value.is_missing());
        let text = |index| given(index).map(|value| convert::to_str(engine, &value)).transpose();
        let number = convert::to_long(engine, &number.hold())?;
        if number == 0 || number > 0xFFFF {
            return Err(ErrorCode::INVALID_CALL.into());
        }
        let (source, description, help_file) = (text(1)?, text(2)?, text(3)?);
        let help_context = given(4).map(|value| convert::to_long(engine, &value)).transpose()?;

        let last = self.details.borrow().clone();
        let mut error = Error::from_status(number);
        error.source = source.or(last.source);
        error.description = description.or(last.description);
        error.help_file = help_file.or(last.help_file);
        error.help_context = help_context.or(last.help_context);
        Ok(error)
    }

    fn get(&self, member: Member) -> Value {
        let details = self.details.borrow();
        let text = |text: &Option<Str>| text.clone().unwrap_or_default().into();
        match member {
            Member::Description => text(&details.description),
            Member::Source => text(&details.source),
            Member::HelpFile => text(&details.help_file),
            Member::HelpContext => details.help_context.unwrap_or(0).into(),
            Member::Number | Member::Clear | Member::Raise => self.number.get().into(),
        }
    }

    fn set(&self, engine: &Engine, member: Member, value: &Value) -> Result<()> {
        let text = || convert::to_str(engine, value).map(Some);
        // The right side of an assignment runs first, so no conversion sees the details borrowed.
        match member {
            Member::Number => self.number.set(convert::to_long(engine, value)?),
            Member::Description => self.details.borrow_mut().description = text()?,
            Member::Source => self.details.borrow_mut().source = text()?,
            Member::HelpFile => self.details.borrow_mut().help_file = text()?,
            Member::HelpContext => self.details.borrow_mut().help_context = Some(convert::to_long(engine, value)?),
            Member::Clear | Member::Raise => return Err(ErrorCode::NO_SUCH_MEMBER.into()),
        }
        Ok(())
    }
}

impl Dispatch for ErrObject {
    fn type_name(&self) -> Cow<'_, str> {
        "Object".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let member = call.member.map_or(Some(Member::Number), Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)?;
        match (member, call.access, call.args) {
            (Member::Raise, Access::Get, args) => return Err(self.raise(engine, args)?),
            (Member::Clear, Access::Get, []) => self.clear(),
            (_, Access::Get, []) => return Ok(self.get(member)),
            (_, Access::Let, [value]) => self.set(engine, member, &value.hold())?,
            _ => return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into()),
        }
        Ok(Value::EMPTY)
    }
}
