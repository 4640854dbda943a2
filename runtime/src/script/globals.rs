//! The global names of an engine.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use rustc_hash::FxHashSet;

use super::{CellKey, NameCell};
use crate::{Name, Object, Variable};

/// Cells never move or die while the engine lives. A name finds its own through a pointer that it carries.
#[derive(Default)]
pub(crate) struct Globals {
    /// Each name that has a cell, and whether the cell was allocated here rather than by a compiled program.
    names: RefCell<Vec<(Name, bool)>>,
    /// The objects whose members are global names.
    objects: RefCell<Vec<Object>>,
    /// Variables that a second unit has declared, which may not make an array of them again.
    redeclared: RefCell<FxHashSet<*const Variable>>,
    /// Changes whenever a name may have changed its meaning.
    epoch: Cell<u64>,
}

impl Globals {
    /// The name's cell, if it is bound.
    #[inline]
    pub fn bound(&self, name: &Name) -> Option<&NameCell> {
        self.existing(name).filter(|cell| cell.is_bound())
    }

    #[inline]
    fn existing(&self, name: &Name) -> Option<&NameCell> {
        // SAFETY: a cell lives until `drop`, which makes its name forget it.
        name.cell().get().map(|cell| unsafe { cell.as_ref() })
    }

    /// The name's cell, which is made if there is none.
    pub fn cell(&self, name: &Name) -> &NameCell {
        self.existing(name).unwrap_or_else(|| {
            let cell = NonNull::from(Box::leak(Box::<NameCell>::default()));
            name.cell().set(Some(cell));
            self.names.borrow_mut().push((name.clone(), true));
            // SAFETY: the box is only freed by `drop`.
            unsafe { cell.as_ref() }
        })
    }

    /// # Safety
    /// The cell must outlive the engine.
    pub unsafe fn adopt(&self, name: &Name, cell: NonNull<NameCell>) {
        assert!(name.cell().replace(Some(cell)).is_none(), "a compiled program needs a fresh engine");
        self.names.borrow_mut().push((name.clone(), false));
    }

    pub fn add_object(&self, object: Object) {
        self.objects.borrow_mut().push(object);
        self.note_change();
    }

    /// The first global object that has a member of this name.
    pub fn owner_of(&self, name: &Name) -> Option<Object> {
        // Asking an object may add another, so the list is not borrowed meanwhile.
        (0..).map_while(|index| self.objects.borrow().get(index).cloned()).find(|it| it.behaviour().has_member(name))
    }

    pub fn note_redeclared(&self, variable: &Variable) {
        self.redeclared.borrow_mut().insert(variable);
    }

    pub fn is_redeclared(&self, variable: &Variable) -> bool {
        self.redeclared.borrow().contains(&std::ptr::from_ref(variable))
    }

    #[inline]
    pub fn epoch(&self) -> u64 {
        self.epoch.get()
    }

    pub fn note_change(&self) {
        self.epoch.set(self.epoch.get() + 1);
    }

    /// Unbinds every name and releases what it held.
    pub fn clear(&self) {
        let count = self.names.borrow().len();
        for cell in (0..count).filter_map(|index| self.existing(&self.names.borrow()[index].0)) {
            cell.bind(CellKey::UNBOUND, None);
            drop(cell.variable.take());
        }
        drop(self.objects.take());
        self.redeclared.take();
        self.note_change();
    }
}

impl Drop for Globals {
    fn drop(&mut self) {
        for (name, is_owned) in self.names.take() {
            if let (Some(cell), true) = (name.cell().take(), is_owned) {
                // SAFETY: `cell` leaked this box, and nothing can reach it now.
                drop(unsafe { Box::from_raw(cell.as_ptr()) });
            }
        }
    }
}
