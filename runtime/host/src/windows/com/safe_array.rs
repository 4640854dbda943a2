//! Copies arrays to and from `SAFEARRAY`s. Both keep their elements with the first subscript varying fastest.

use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use vbsc_runtime::{Array, Bound, ErrorCode, Result, Str, Value};
use windows::Win32::System::Com::{FADF_AUTO, FADF_EMBEDDED, FADF_FIXEDSIZE, FADF_STATIC, SAFEARRAY, SAFEARRAYBOUND};
use windows::Win32::System::Ole::{SafeArrayCreate, SafeArrayDestroy};
use windows::Win32::System::Variant::{VARENUM, VARIANT, VT_UI1, VT_VARIANT};

use super::{Apartment, variant};

/// A `SAFEARRAY` of ours, or null for an array that has no bounds.
#[repr(transparent)]
pub(super) struct SafeArray(*mut SAFEARRAY);

impl SafeArray {
    /// Makes an array of zeroes, and gives their address.
    fn new(kind: VARENUM, bounds: &[Bound]) -> Result<(SafeArray, *mut c_void)> {
        let convert = |bound: &Bound| SAFEARRAYBOUND { cElements: bound.len, lLbound: bound.lower };
        let bounds: Vec<_> = bounds.iter().map(convert).collect();
        // SAFETY: the bounds are as many as the call says.
        let array = SafeArray(unsafe { SafeArrayCreate(kind, bounds.len() as u32, bounds.as_ptr()) });
        // SAFETY: the array is null or valid. Nothing else knows of it, so it needs no lock.
        let data = unsafe { array.0.as_ref() }.ok_or(ErrorCode::OUT_OF_MEMORY)?.pvData;
        Ok((array, data))
    }
}

impl Drop for SafeArray {
    fn drop(&mut self) {
        // SAFETY: the array is ours, and null is allowed.
        _ = unsafe { SafeArrayDestroy(self.0) };
    }
}

pub(super) fn from_array(apartment: &Rc<Apartment>, array: &Array, depth: usize) -> Result<SafeArray> {
    if array.bounds().is_empty() {
        return Ok(SafeArray(ptr::null_mut()));
    }
    // Windows counts an array's bytes in 32 bits.
    u32::try_from(array.elements().len() * size_of::<VARIANT>()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
    let (copy, data) = SafeArray::new(VT_VARIANT, array.bounds())?;
    for (position, element) in array.elements().iter().enumerate() {
        let element = variant::from_nested(apartment, &element.hold(), depth + 1)?;
        // SAFETY: the two arrays have the same bounds, and what is overwritten is Empty.
        unsafe { data.cast::<VARIANT>().add(position).write(element) };
    }
    Ok(copy)
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<SafeArray> {
    let (copy, data) = SafeArray::new(VT_UI1, &[Bound::zero_based(bytes.len() as u32)])?;
    if !bytes.is_empty() {
        // SAFETY: the new array is of this length.
        unsafe { data.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
    Ok(copy)
}

/// # Safety
/// `array` must be a valid array.
unsafe fn bounds_of(array: *const SAFEARRAY) -> Vec<Bound> {
    // SAFETY: the descriptor ends in one bound for each dimension.
    let stored: &[SAFEARRAYBOUND] =
        unsafe { std::slice::from_raw_parts((&raw const (*array).rgsabound).cast(), (*array).cDims.into()) };
    // `SafeArrayCreate` stores the last dimension first, although the reference for `SAFEARRAY` says otherwise.
    stored.iter().rev().map(|bound| Bound { lower: bound.lLbound, len: bound.cElements }).collect()
}

/// Whether an array must stay where it is: its owner has locked it, or it is not one that may be reallocated.
///
/// # Safety
/// `array` must be null or a valid array.
pub(super) unsafe fn is_pinned(array: *const SAFEARRAY) -> bool {
    let fixed = FADF_AUTO | FADF_STATIC | FADF_EMBEDDED | FADF_FIXEDSIZE;
    // SAFETY: the caller's promise.
    unsafe { array.as_ref() }.is_some_and(|header| header.cLocks > 0 || (header.fFeatures & fixed).0 != 0)
}

/// Exchanges the elements of two arrays, which fails unless they have the same bounds.
///
/// # Safety
/// Both must be null or valid arrays of one type, and distinct.
pub(super) unsafe fn swap_elements(one: *const SAFEARRAY, other: *const SAFEARRAY) -> Result<()> {
    // SAFETY: the caller's promise. With the same type and bounds, the two have as many bytes.
    unsafe {
        let has_elements = |array: *const SAFEARRAY| array.as_ref().is_some_and(|header| !header.pvData.is_null());
        if !has_elements(one) || !has_elements(other) || bounds_of(one) != bounds_of(other) {
            return Err(ErrorCode::ARRAY_LOCKED.into());
        }
        let bytes = bounds_of(one).iter().fold((*one).cbElements as usize, |bytes, bound| bytes * bound.len as usize);
        ptr::swap_nonoverlapping((*one).pvData.cast::<u8>(), (*other).pvData.cast(), bytes);
    }
    Ok(())
}

/// # Safety
/// `array` must be null, or a valid array of `kind` that nothing changes meanwhile.
pub(super) unsafe fn to_value(
    apartment: &Rc<Apartment>,
    kind: VARENUM,
    array: *const SAFEARRAY,
    depth: usize,
) -> Result<Value> {
    // SAFETY: the caller's promise.
    let Some(header) = unsafe { array.as_ref() }.filter(|header| header.cDims > 0) else {
        return Array::new(&[]).map(Value::from);
    };
    // SAFETY: the caller's promise.
    let bounds = unsafe { bounds_of(array) };
    if header.pvData.is_null() {
        let is_empty = bounds.iter().any(|bound| bound.len == 0);
        return match kind {
            VT_UI1 => Ok(Value::bytes(Str::empty())),
            _ => Array::new(if is_empty { &bounds } else { &[] }).map(Value::from),
        };
    }
    if let (VT_UI1, &[Bound { lower: 0, len }]) = (kind, &bounds[..]) {
        // SAFETY: the array has this many bytes.
        let bytes = unsafe { std::slice::from_raw_parts(header.pvData.cast(), len as usize) };
        return Str::from_bytes(bytes).map(Value::bytes);
    }
    let copy = Array::new(&bounds)?;
    for (position, element) in copy.elements().iter().enumerate() {
        // SAFETY: the two arrays have the same bounds.
        element.replace(unsafe {
            variant::read(apartment, kind, header.pvData.byte_add(position * header.cbElements as usize), depth)?
        });
    }
    Ok(copy.into())
}
