//! What `Execute` gives: the Matches collection, each Match, and its SubMatches.
//!
//! Matches holds only offsets. The other two are made when asked for, and are just a position in it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::program::{Detail, Found, Program};
use crate::{Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Parameter, Result, Str, Value};

pub(super) struct Matches {
    text: Str,
    count: usize,
    groups: usize,
    /// The slots of each match in turn.
    slots: SmallVec<[u32; 20]>,
}

crate::members! {
    enum Member { SubMatches, Item, Count, Value, FirstIndex, Length }
}

impl Matches {
    #[inline]
    pub fn find(program: &Program, text: Str, is_global: bool) -> Result<Matches> {
        let (mut slots, mut count) = (SmallVec::new(), 0);
        program.each(&text, is_global, Detail::Groups, |found| {
            slots.try_reserve(found.0.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            slots.extend_from_slice(found.0);
            count += 1;
            Ok(())
        })?;
        Ok(Matches { text, count, groups: program.group_count(), slots })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get(&self, position: usize) -> Found<'_> {
        Found(&self.slots[position * (2 + 2 * self.groups)..])
    }

    /// The text of one group of one match, or Empty if the group took no part.
    #[inline]
    pub fn group(&self, position: usize, group: usize) -> Result<Value> {
        self.get(position).group(group).map_or(Ok(Value::EMPTY), |range| self.text.slice(range).map(Value::from))
    }
}

/// Serves a collection that has nothing but `Count` and `Item`.
#[inline]
fn collection(engine: &Engine, call: Call<'_>, len: usize, item: impl Fn(usize) -> Result<Value>) -> Result<Value> {
    match call.member.map_or(Some(Member::Item), Member::named) {
        Some(Member::Count) => call.no_arguments().map(|()| Value::from(len as i32)),
        Some(Member::Item) => {
            let index = call.method(engine, 1..=1)?.arg(0)?;
            let index = index.hold().as_integer().map_or_else(|| i32::from_arg(engine, index), Ok)?;
            item(usize::try_from(index).ok().filter(|&index| index < len).ok_or(ErrorCode::INVALID_CALL)?)
        }
        _ => Err(ErrorCode::NO_SUCH_MEMBER.into()),
    }
}

impl Dispatch for Matches {
    fn type_name(&self) -> Cow<'_, str> {
        "IMatchCollection2".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        collection(engine, call, self.count, |position| Ok(Match::create(call.this, position)))
    }

    fn enumerate(&self, _: &Engine, this: &Object) -> Result<Box<dyn Enumerator>> {
        let this = this.clone();
        Ok(Box::new((0..self.count).map(move |position| Ok(Match::create(&this, position)))))
    }
}

#[derive(Clone)]
struct Match {
    matches: Object,
    position: usize,
}

impl Match {
    fn create(matches: &Object, position: usize) -> Value {
        Object::new(Match { matches: matches.clone(), position }).into()
    }

    #[inline]
    fn matches(&self) -> &Matches {
        // SAFETY: a Match is only made by a Matches, from its own object.
        unsafe { self.matches.downcast_unchecked() }
    }

    #[inline]
    fn use_groups(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let matches = self.matches();
        collection(engine, call, matches.groups, |group| matches.group(self.position, group))
    }
}

impl Dispatch for Match {
    fn type_name(&self) -> Cow<'_, str> {
        "IMatch2".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let range = self.matches().get(self.position).range();
        let value = match call.member.map_or(Some(Member::Value), Member::named) {
            Some(Member::SubMatches) if !call.args.is_empty() => {
                return self.use_groups(engine, Call { member: None, ..call });
            }
            Some(Member::SubMatches) => Object::new(SubMatches(self.clone())).into(),
            Some(Member::Value) => self.matches().text.slice(range)?.into(),
            Some(Member::FirstIndex) => Value::from(range.start as i32),
            Some(Member::Length) => Value::from(range.len() as i32),
            Some(Member::Item | Member::Count) | None => return Err(ErrorCode::NO_SUCH_MEMBER.into()),
        };
        call.no_arguments().map(|()| value)
    }
}

struct SubMatches(Match);

impl Dispatch for SubMatches {
    fn type_name(&self) -> Cow<'_, str> {
        "ISubMatches".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        self.0.use_groups(engine, call)
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        let found = self.0.clone();
        let groups = 0..found.matches().groups;
        Ok(Box::new(groups.map(move |group| found.matches().group(found.position, group))))
    }
}

pub(super) fn is_match_object(object: &Object) -> bool {
    object.downcast_ref::<Match>().is_some()
}
