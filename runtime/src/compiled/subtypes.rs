//! The answers of `TypeName` and `VarType`, as a table that compiled code reads.

use std::mem::offset_of;

use vbsc_frontend::ir::Outline;

use crate::builtins::subtype;
use crate::collections::Kind;
use crate::dictionary::Dictionary;
use crate::object::ObjectKey;
use crate::{Str, Tag};

/// One row. There is one at each tag, and from [`Subtype::FIRST_KEY`] on one for each type's key.
#[repr(C)]
pub struct Subtype {
    name: Str,
    code: i64,
}

impl Subtype {
    pub const NAME_OFFSET: usize = offset_of!(Subtype, name);
    pub const CODE_OFFSET: usize = offset_of!(Subtype, code);
    pub const FIRST_KEY: usize = Tag::Pin as usize + 1;
    /// The keys that objects of many types share, so that their rows say nothing.
    pub const SHARED_KEYS: [ObjectKey; 2] = [ObjectKey::NATIVE, ObjectKey::INTERPRETED];

    /// The position of each row that says something, in order, with its code and its name.
    pub fn rows(outline: &Outline) -> impl Iterator<Item = (usize, (i16, &str))> {
        let classes =
            outline.classes.iter().map(|(id, class)| (ObjectKey::compiled(id), outline.names[class.name].as_str()));
        let objects = [(ObjectKey::DICTIONARY, Dictionary::NAME)]
            .into_iter()
            .chain([Kind::ArrayList, Kind::Queue, Kind::Stack].map(|kind| (kind.key(), kind.name())))
            .chain(classes)
            .map(|(key, name)| (Subtype::FIRST_KEY + key.0 as usize, (subtype(Tag::Object).0, name)));
        Tag::ALL.into_iter().map(|tag| (tag as usize, subtype(tag))).chain(objects)
    }

    pub(super) fn table(outline: &Outline) -> Vec<Subtype> {
        let mut table = Vec::new();
        for (row, (code, name)) in Subtype::rows(outline) {
            table.resize_with(row, || Subtype { name: Str::empty(), code: 0 });
            table.push(Subtype { name: name.into(), code: code.into() });
        }
        table
    }
}
