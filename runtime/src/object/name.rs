//! Identifiers at run time. Each engine interns them without regard to case, so comparing two compares addresses.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use vbsc_frontend::builtins::Builtin;

use crate::script::NameCell;

#[derive(Clone)]
#[repr(transparent)]
pub struct Name(Rc<Interned>);

struct Interned {
    text: Box<str>,
    /// The last tables that this was looked up in, and the answers. Many kinds of object have an `Item` or a `Count`.
    lookups: [Cell<(*const &'static str, Option<u32>)>; 4],
    cell: Cell<Option<NonNull<NameCell>>>,
    builtin: OnceCell<Option<Builtin>>,
}

impl Name {
    /// The name as it was first spelt.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// Where the name's global cell is, once it has one.
    #[inline]
    pub(crate) fn cell(&self) -> &Cell<Option<NonNull<NameCell>>> {
        &self.0.cell
    }

    /// The built-in function that has this name.
    pub(crate) fn builtin(&self) -> Option<Builtin> {
        *self.0.builtin.get_or_init(|| Builtin::named(self.as_str()))
    }

    /// Where the name is in `table`. Asking the same table again costs a comparison or two.
    #[inline]
    pub fn position_in(&self, table: &'static [&'static str]) -> Option<usize> {
        match self.0.lookups.iter().map(Cell::get).find(|&(asked, _)| asked == table.as_ptr()) {
            Some((_, answer)) => answer.map(|position| position as usize),
            None => self.search(table),
        }
    }

    fn search(&self, table: &'static [&'static str]) -> Option<usize> {
        let answer = table.iter().position(|candidate| candidate.eq_ignore_ascii_case(self.as_str()));
        let newest = (table.as_ptr(), answer.map(|position| position as u32));
        self.0.lookups.iter().fold(newest, |newer, lookup| lookup.replace(newer));
        answer
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Name) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// An engine's names. One that nothing uses any more is forgotten, so generated text cannot fill memory.
#[derive(Default)]
pub struct Names(RefCell<FxHashMap<Box<[u8]>, Weak<Interned>>>);

impl Names {
    pub(crate) fn len(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn intern(&self, text: &str) -> Name {
        let mut folded = SmallVec::<[u8; 32]>::from_slice(text.as_bytes());
        folded.make_ascii_lowercase();
        let mut names = self.0.borrow_mut();
        if let Some(name) = names.get(&*folded).and_then(Weak::upgrade) {
            return Name(name);
        }
        if names.len() == names.capacity() {
            names.retain(|_, name| name.strong_count() > 0);
            let live = names.len();
            names.reserve(live);
        }
        let lookups = [const { Cell::new((std::ptr::null(), None)) }; _];
        let name = Rc::new(Interned { text: text.into(), lookups, cell: Cell::new(None), builtin: OnceCell::new() });
        names.insert(folded.into_boxed_slice(), Rc::downgrade(&name));
        Name(name)
    }
}

/// Declares an enum of an object's members, each spelt as scripts spell it, with `named` to find one.
#[macro_export]
macro_rules! members {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$member_doc:meta])* $member:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::upper_case_acronyms, clippy::enum_variant_names, reason = "scripts spell them so")]
        $visibility enum $name {
            $($(#[$member_doc])* $member),*
        }

        impl $name {
            #[inline]
            $visibility fn named(name: &$crate::Name) -> Option<$name> {
                static NAMES: [&str; [$($name::$member),*].len()] = [$(stringify!($member)),*];
                name.position_in(&NAMES).map(|position| [$($name::$member),*][position])
            }
        }
    };
}
