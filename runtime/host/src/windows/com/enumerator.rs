//! `For Each` across the boundary, as `IEnumVARIANT`.

use std::cell::Cell;
use std::rc::Rc;

use vbsc_runtime::{Engine, Enumerator, Object, Result, Value};
use windows::Win32::Foundation::{E_POINTER, S_FALSE, S_OK};
use windows::Win32::System::Ole::{IEnumVARIANT, IEnumVARIANT_Impl};
use windows::Win32::System::Variant::VARIANT;
use windows::core::{HRESULT, implement};

use super::errors::{from_com, to_status};
use super::{Apartment, variant};

/// A COM collection's elements, fetched one at a time so that the loop sees what it would under cscript.
pub(super) struct Imported {
    pub apartment: Rc<Apartment>,
    pub source: IEnumVARIANT,
}

impl Enumerator for Imported {
    fn next(&mut self, _: &Engine) -> Result<Option<Value>> {
        let (mut element, mut fetched) = ([VARIANT::default()], 0);
        // SAFETY: there is room for the one element that is asked for.
        let status = self.apartment.call(|| unsafe { self.source.Next(&mut element, &mut fetched) })?;
        status.ok().map_err(from_com)?;
        (status == S_OK).then(|| variant::to_value(&self.apartment, &element[0])).transpose()
    }
}

/// What `_NewEnum` gives for one of the script's collections: its elements as they are now.
pub(super) fn export(apartment: &Rc<Apartment>, engine: &Engine, collection: &Object) -> Result<VARIANT> {
    let mut source = collection.enumerate(engine)?;
    let elements = std::iter::from_fn(|| source.next(engine).transpose()).collect::<Result<_>>()?;
    Ok(variant::from_unknown(Exported { apartment: apartment.clone(), elements, position: Cell::new(0) }.into()))
}

#[implement(IEnumVARIANT, Agile = false)]
#[derive(Clone)]
struct Exported {
    apartment: Rc<Apartment>,
    elements: Rc<[Value]>,
    position: Cell<usize>,
}

impl Exported {
    fn advance(&self, count: u32) -> (&[Value], HRESULT) {
        let rest = &self.elements[self.position.get()..];
        let (taken, status) = rest.get(..count as usize).map_or((rest, S_FALSE), |taken| (taken, S_OK));
        self.position.set(self.position.get() + taken.len());
        (taken, status)
    }
}

impl IEnumVARIANT_Impl for Exported_Impl {
    fn Next(&self, count: u32, results: *mut VARIANT, fetched: *mut u32) -> HRESULT {
        if results.is_null() {
            return E_POINTER;
        }
        let start = self.position.get();
        let (taken, status) = self.advance(count);
        let copies = taken.iter().map(|element| variant::from_value(&self.apartment, element)).collect();
        let (copies, status): (Vec<_>, _) = match copies {
            Ok(copies) => (copies, status),
            Err(error) => {
                self.position.set(start);
                (Vec::new(), to_status(&error))
            }
        };
        // SAFETY: the caller has room for `count` results, and `fetched` is valid unless it is null.
        unsafe {
            if !fetched.is_null() {
                fetched.write(copies.len() as u32);
            }
            // A caller may clear every result, whatever the status.
            let padded = copies.into_iter().chain(std::iter::repeat_with(VARIANT::default)).take(count as usize);
            padded.enumerate().for_each(|(position, copy)| results.add(position).write(copy));
        }
        status
    }

    fn Skip(&self, count: u32) -> HRESULT {
        self.advance(count).1
    }

    fn Reset(&self) -> windows::core::Result<()> {
        self.position.set(0);
        Ok(())
    }

    fn Clone(&self) -> windows::core::Result<IEnumVARIANT> {
        Ok(Exported::clone(self).into())
    }
}
