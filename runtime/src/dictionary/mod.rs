//! `Scripting.Dictionary`.
//!
//! Keys and items are taken as they are, never through a default member, so the only script code that can run is a
//! terminator. Each method therefore drops what it displaced last, when it has let go of the table and its arguments.

mod key;
mod table;

use std::borrow::Cow;
use std::cell::RefCell;
use std::mem;

use table::{Cursor, Entry, Slot, Table};

use crate::object::ObjectKey;
use crate::value::try_vec;
use crate::{Access, Arg, Array, Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Parameter, Result, Value};

#[derive(Default)]
pub struct Dictionary(RefCell<Table>);

crate::members! {
    enum Member { Item, Exists, Add, Count, Remove, Keys, Items, RemoveAll, Key, CompareMode, HashVal }
}

impl Dictionary {
    pub(crate) const NAME: &str = "Dictionary";

    pub fn create(engine: &Engine) -> Result<Object> {
        engine.container_with_key(Dictionary::default(), ObjectKey::DICTIONARY)
    }

    #[inline]
    pub(crate) fn of(object: &Object) -> Option<&Dictionary> {
        // SAFETY: only `create` gives an object that key.
        (object.header().key == ObjectKey::DICTIONARY).then(|| unsafe { object.downcast_unchecked() })
    }

    /// Searches for `key`, and lets `then`, which must not run script code, act on the answer.
    #[inline(always)]
    fn search<T>(&self, key: Arg<'_>, then: impl FnOnce(&mut Table, Slot, &Value) -> Result<T>) -> Result<T> {
        // SAFETY: neither the table nor `then` runs script code.
        let key = unsafe { key.peek() };
        let mut table = self.0.borrow_mut();
        let slot = table.find(key)?;
        then(&mut table, slot, key)
    }

    #[inline]
    pub fn item(&self, key: Arg<'_>) -> Result<Value> {
        self.with_item(key, Value::copy)
    }

    /// Reading a key that is not there adds it. `read` must not run script code.
    #[inline(always)]
    pub(crate) fn with_item<T>(&self, key: Arg<'_>, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.search(key, |table, slot, key| match slot {
            Slot::Occupied(position) => read(table.item_mut(position)),
            Slot::Vacant(vacancy) => read(table.insert(vacancy, key)?),
        })
    }

    /// Serves both `Let` and `Set`. May run a terminator, as its last act.
    #[inline]
    pub fn set_item(&self, key: Arg<'_>, item: Arg<'_>) -> Result<()> {
        let mut item = item.copy()?;
        self.search(key, |table, slot, key| {
            let stored = match slot {
                Slot::Occupied(position) => table.item_mut(position),
                Slot::Vacant(vacancy) => table.insert(vacancy, key)?,
            };
            mem::swap(stored, &mut item);
            Ok(())
        })
    }

    #[inline]
    pub fn exists(&self, key: Arg<'_>) -> Result<bool> {
        self.search(key, |_, slot, _| Ok(matches!(slot, Slot::Occupied(_))))
    }

    #[inline]
    pub fn add(&self, key: Arg<'_>, item: Arg<'_>) -> Result<()> {
        let mut item = item.copy()?;
        self.search(key, |table, slot, key| match slot {
            Slot::Occupied(_) => Err(ErrorCode::DUPLICATE_KEY.into()),
            Slot::Vacant(vacancy) => table.insert(vacancy, key).map(|stored| mem::swap(stored, &mut item)),
        })
    }

    #[inline]
    pub fn count(&self) -> i32 {
        self.0.borrow().len() as i32
    }

    /// May run terminators, as its last act.
    #[inline]
    pub fn remove(&self, key: Arg<'_>) -> Result<()> {
        let removed = self.search(key, |table, slot, _| match slot {
            Slot::Occupied(position) => Ok(table.remove(position)),
            Slot::Vacant(_) => Err(ErrorCode::ELEMENT_NOT_FOUND.into()),
        });
        removed.map(drop)
    }

    fn rename(&self, key: Arg<'_>, new_key: Arg<'_>) -> Result<()> {
        let new_key = new_key.hold();
        let old_key = self.search(key, |table, slot, _| match (slot, table.find(&new_key)?) {
            (Slot::Vacant(_), _) => Err(ErrorCode::ELEMENT_NOT_FOUND.into()),
            (_, Slot::Occupied(_)) => Err(ErrorCode::DUPLICATE_KEY.into()),
            (Slot::Occupied(position), Slot::Vacant(vacancy)) => Ok(table.rename(position, vacancy, &new_key)),
        });
        old_key.map(drop)
    }

    fn remove_all(&self) {
        let removed = self.0.borrow_mut().remove_all();
        drop(removed);
    }

    fn column(&self, part: impl Fn(&Entry) -> &Value) -> Result<Value> {
        let table = self.0.borrow();
        let mut values = try_vec(table.len())?;
        for entry in table.iter() {
            values.push(part(entry).copy()?);
        }
        Array::from_vec(values).map(Value::from)
    }

    fn set_compare_mode(&self, mode: i32) -> Result<()> {
        let mut table = self.0.borrow_mut();
        if mode < 0 || table.len() > 0 {
            return Err(ErrorCode::INVALID_CALL.into());
        }
        table.rules.mode = mode;
        Ok(())
    }
}

impl Dispatch for Dictionary {
    fn release_contents(&self) {
        self.remove_all();
    }

    fn type_name(&self) -> Cow<'_, str> {
        Dictionary::NAME.into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let member = call.member.map_or(Some(Member::Item), Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)?;
        match (member, call.access, call.args) {
            (Member::Item, Access::Get, &[key]) => return self.item(key),
            (Member::Exists, Access::Get, &[key]) => return self.exists(key).map(Value::from),
            (Member::Count, Access::Get, []) => return Ok(self.count().into()),
            (Member::Keys, Access::Get, []) => return self.column(|entry| &entry.key),
            (Member::Items, Access::Get, []) => return self.column(|entry| &entry.item),
            (Member::CompareMode, Access::Get, []) => return Ok(self.0.borrow().rules.mode.into()),
            (Member::HashVal, Access::Get, &[key]) => {
                return self.0.borrow().rules.bucket(&key.hold()).map(|bucket| Value::from(bucket as i32));
            }
            (Member::Item, Access::Let | Access::Set, &[key, item]) => self.set_item(key, item)?,
            (Member::Add, Access::Get, &[key, item]) => self.add(key, item)?,
            (Member::Remove, Access::Get, &[key]) => self.remove(key)?,
            (Member::RemoveAll, Access::Get, []) => self.remove_all(),
            (Member::Key, Access::Let | Access::Set, &[key, new_key]) => self.rename(key, new_key)?,
            (Member::CompareMode, Access::Let, &[mode]) => self.set_compare_mode(i32::from_arg(engine, mode)?)?,
            (Member::Keys | Member::Items, Access::Get, [_]) => return Err(ErrorCode::NOT_A_COLLECTION.into()),
            _ => return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into()),
        }
        Ok(Value::EMPTY)
    }

    fn enumerate(&self, _: &Engine, this: &Object) -> Result<Box<dyn Enumerator>> {
        Ok(Box::new(Keys { dictionary: this.clone(), cursor: self.0.borrow_mut().cursor() }))
    }
}

struct Keys {
    dictionary: Object,
    cursor: Cursor,
}

impl Enumerator for Keys {
    fn next(&mut self, _: &Engine) -> Result<Option<Value>> {
        let dictionary = Dictionary::of(&self.dictionary).ok_or(ErrorCode::NOT_A_COLLECTION)?;
        Ok(dictionary.0.borrow().advance(&self.cursor).map(|entry| entry.key.clone()))
    }
}
