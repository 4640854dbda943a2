//! `RegExp`.
//!
//! [`syntax`] parses VBScript's dialect, and [`graph`] compiles it. A [`backtracker`] searches, and hands over to an
//! [`automaton`] if it is getting nowhere and the pattern allows, which keeps the time linear in the text.

mod alphabet;
mod automaton;
mod backtracker;
mod class;
mod graph;
mod matches;
mod program;
mod replace;
mod set;
mod starts;
mod syntax;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use matches::Matches;
pub(crate) use program::Patterns;
use program::Program;
use syntax::Flags;

use crate::{Call, Dispatch, Engine, ErrorCode, Object, Parameter, Parameters, Result, Str, Value, View};

#[derive(Default)]
pub struct RegExp {
    pattern: RefCell<Str>,
    is_global: Cell<bool>,
    ignore_case: Cell<bool>,
    multiline: Cell<bool>,
    /// Compiled on first use, which is also when a bad pattern is an error.
    program: Cell<Option<Rc<Program>>>,
}

crate::members! {
    enum Member { Test, Execute, Replace, Pattern, Global, IgnoreCase, Multiline }
}

impl RegExp {
    pub fn create(_engine: &Engine) -> Object {
        Object::new(RegExp::default())
    }

    #[inline]
    fn program(&self, engine: &Engine) -> Result<Rc<Program>> {
        let program = match self.program.take() {
            Some(program) => program,
            None => {
                let flags = Flags { ignore_case: self.ignore_case.get(), multiline: self.multiline.get() };
                engine.patterns.compile(&self.pattern.borrow(), flags)?
            }
        };
        self.program.set(Some(program.clone()));
        Ok(program)
    }

    fn use_flag(&self, engine: &Engine, call: Call<'_>, flag: &Cell<bool>) -> Result<Value> {
        let Some(assigned) = call.assigned(engine)? else { return Ok(flag.get().into()) };
        if flag.replace(assigned) != assigned {
            self.program.set(None);
        }
        Ok(Value::EMPTY)
    }

    fn replace(&self, engine: &Engine, parameters: Parameters<'_>) -> Result<Str> {
        let (text, replacement): (Str, _) = (parameters.required(0)?, parameters.arg(1)?);
        let template = match replacement.hold().view() {
            // A Match stands for its text. Any other object is called.
            View::Object(procedure) if !matches::is_match_object(procedure) => {
                return replace::with_procedure(
                    engine,
                    &*self.program(engine)?,
                    &text,
                    self.is_global.get(),
                    procedure,
                );
            }
            View::Boolean(truth) => Str::from(if truth { "-1" } else { "0" }),
            _ => Str::from_arg(engine, replacement)?,
        };
        replace::with_template(&*self.program(engine)?, &text, self.is_global.get(), &template)
    }
}

impl Dispatch for RegExp {
    fn type_name(&self) -> Cow<'_, str> {
        "IRegExp2".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        match call.member.and_then(Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)? {
            Member::Test => {
                let text: Str = call.method(engine, 1..=1)?.required(0)?;
                self.program(engine)?.is_match(&text).map(Value::from)
            }
            Member::Execute => {
                let text = call.method(engine, 1..=1)?.required(0)?;
                Ok(Object::new(Matches::find(&*self.program(engine)?, text, self.is_global.get())?).into())
            }
            Member::Replace => self.replace(engine, call.method(engine, 2..=2)?).map(Value::from),
            Member::Pattern => {
                let Some(pattern) = call.assigned(engine)? else { return Ok(self.pattern.borrow().clone().into()) };
                self.pattern.replace(pattern);
                self.program.set(None);
                Ok(Value::EMPTY)
            }
            Member::Global => self.use_flag(engine, call, &self.is_global),
            Member::IgnoreCase => self.use_flag(engine, call, &self.ignore_case),
            Member::Multiline => self.use_flag(engine, call, &self.multiline),
        }
    }
}
