//! Copies values to and from `VARIANT`s.

use std::ffi::c_void;
use std::rc::Rc;

use vbsc_runtime::value::Decimal;
use vbsc_runtime::{ErrorCode, Result, Str, Value, View};
use windows::Win32::Foundation::{DECIMAL, SysAllocStringByteLen};
use windows::Win32::System::Com::{IDispatch, SAFEARRAY};
use windows::Win32::System::Variant::*;
use windows::core::{IUnknown, Interface};

use super::{Apartment, safe_array};

/// How deeply arrays may nest. Windows recurses to copy or free them, and so does this module.
const MAX_DEPTH: usize = 100;
/// `DECIMAL_NEG`.
const NEGATIVE: u8 = 0x80;

/// # Safety
/// `payload` must be valid for `kind`, and the result takes over whatever it owns.
unsafe fn assemble<T>(kind: VARENUM, payload: T) -> VARIANT {
    const { assert!(size_of::<T>() <= 8) };
    let mut variant = VARIANT::default();
    // SAFETY: the payload fits the union, which is aligned for it.
    unsafe {
        let fields = &mut *variant.Anonymous.Anonymous;
        (&raw mut fields.Anonymous).cast::<T>().write(payload);
        fields.vt = kind;
    }
    variant
}

/// A `VARIANT` that owns nothing, and is valid while `target` is.
pub(super) fn reference_to(target: *mut VARIANT) -> VARIANT {
    // SAFETY: a reference owns nothing, and is only followed by unsafe code.
    unsafe { assemble(VT_BYREF | VT_VARIANT, target) }
}

pub(super) fn from_unknown(object: IUnknown) -> VARIANT {
    // SAFETY: the payload is an owned interface pointer.
    unsafe { assemble(VT_UNKNOWN, object) }
}

pub(super) fn from_value(apartment: &Rc<Apartment>, value: &Value) -> Result<VARIANT> {
    from_nested(apartment, value, 0)
}

pub(super) fn from_nested(apartment: &Rc<Apartment>, value: &Value, depth: usize) -> Result<VARIANT> {
    if depth > MAX_DEPTH {
        return Err(ErrorCode::OUT_OF_STACK.into());
    }
    // SAFETY: each payload is of the type that its tag specifies, and is newly allocated if it is a pointer.
    Ok(unsafe {
        match value.view() {
            View::Empty => VARIANT::default(),
            View::Null => assemble(VT_NULL, ()),
            View::Boolean(truth) => assemble(VT_BOOL, -i16::from(truth)),
            View::Byte(byte) => assemble(VT_UI1, byte),
            View::Integer(integer) => assemble(VT_I2, integer),
            View::Long(long) => assemble(VT_I4, long),
            View::Single(single) => assemble(VT_R4, single),
            View::Double(double) => assemble(VT_R8, double),
            View::Currency(amount) => assemble(VT_CY, amount),
            View::Date(date) => assemble(VT_DATE, date),
            View::Decimal(decimal) => from_decimal(decimal),
            View::Error(status) => assemble(VT_ERROR, status),
            View::String(text) => match SysAllocStringByteLen(Some(text.as_bytes())).into_raw() {
                text if text.is_null() => return Err(ErrorCode::OUT_OF_STRING_SPACE.into()),
                text => assemble(VT_BSTR, text),
            },
            View::Nothing => assemble(VT_DISPATCH, std::ptr::null::<c_void>()),
            View::Object(object) => match apartment.export(object) {
                Ok(dispatch) => assemble(VT_DISPATCH, dispatch),
                Err(unknown) => from_unknown(unknown),
            },
            View::Array(array) => assemble(VT_ARRAY | VT_VARIANT, safe_array::from_array(apartment, array, depth)?),
            View::Bytes(bytes) => assemble(VT_ARRAY | VT_UI1, safe_array::from_bytes(bytes.as_bytes())?),
        }
    })
}

fn from_decimal(decimal: Decimal) -> VARIANT {
    let magnitude = decimal.mantissa().unsigned_abs();
    // A DECIMAL fills the whole VARIANT, and its reserved field is the tag.
    let mut fields = DECIMAL { wReserved: VT_DECIMAL.0, Hi32: (magnitude >> 64) as u32, ..DECIMAL::default() };
    fields.Anonymous1.Anonymous.scale = decimal.scale() as u8;
    fields.Anonymous1.Anonymous.sign = if decimal.is_sign_negative() { NEGATIVE } else { 0 };
    fields.Anonymous2.Lo64 = magnitude as u64;
    let mut variant = VARIANT::default();
    variant.Anonymous.decVal = fields;
    variant
}

/// Where a `VARIANT`'s value is, following a reference, and its type.
fn target(variant: &VARIANT) -> (VARENUM, *const c_void) {
    // SAFETY: every VARIANT has a tag, which says whether its payload is a pointer.
    unsafe {
        let payload = &variant.Anonymous.Anonymous.Anonymous;
        match variant.vt() {
            kind if kind.contains(VT_BYREF) => (kind & !VT_BYREF, payload.byref),
            VT_DECIMAL => (VT_DECIMAL, std::ptr::from_ref(variant).cast()),
            // A VARIANT cannot hold another by value.
            VT_VARIANT => (VT_ILLEGAL, std::ptr::null()),
            kind => (kind, std::ptr::from_ref(payload).cast()),
        }
    }
}

pub(super) fn to_value(apartment: &Rc<Apartment>, variant: &VARIANT) -> Result<Value> {
    let (kind, place) = target(variant);
    // SAFETY: a valid VARIANT holds, or points to, what its tag says.
    unsafe { read(apartment, kind, place, 0) }
}

/// Reads a value of any Automation type. One that VBScript lacks becomes the smallest subtype that holds it.
///
/// # Safety
/// `place` must be null or hold a valid value of type `kind`.
pub(super) unsafe fn read(
    apartment: &Rc<Apartment>,
    kind: VARENUM,
    place: *const c_void,
    depth: usize,
) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(ErrorCode::OUT_OF_STACK.into());
    }
    if place.is_null() {
        return Err(ErrorCode::UNSUPPORTED_TYPE.into());
    }
    // SAFETY: the caller's promise. Strings, interfaces and arrays are only borrowed.
    Ok(unsafe {
        match kind {
            VT_EMPTY => Value::EMPTY,
            VT_NULL => Value::NULL,
            VT_BOOL => (*place.cast::<i16>() != 0).into(),
            VT_UI1 => (*place.cast::<u8>()).into(),
            VT_I1 => i16::from(*place.cast::<i8>()).into(),
            VT_I2 => (*place.cast::<i16>()).into(),
            VT_UI2 => i32::from(*place.cast::<u16>()).into(),
            VT_I4 | VT_INT => (*place.cast::<i32>()).into(),
            VT_UI4 | VT_UINT => {
                let number = *place.cast::<u32>();
                i32::try_from(number).map_or(f64::from(number).into(), Value::from)
            }
            VT_I8 => Decimal::from(*place.cast::<i64>()).into(),
            VT_UI8 => Decimal::from(*place.cast::<u64>()).into(),
            VT_R4 => (*place.cast::<f32>()).into(),
            VT_R8 => (*place.cast::<f64>()).into(),
            VT_CY => Value::currency(*place.cast()),
            VT_DATE => Value::date(*place.cast()),
            VT_ERROR => Value::error(*place.cast()),
            VT_DECIMAL => {
                let fields = &*place.cast::<DECIMAL>();
                let magnitude = i128::from(fields.Hi32) << 64 | i128::from(fields.Anonymous2.Lo64);
                let form = fields.Anonymous1.Anonymous;
                let mantissa = if form.sign & NEGATIVE == 0 { magnitude } else { -magnitude };
                Decimal::try_from_i128_with_scale(mantissa, form.scale.into()).map_err(|_| ErrorCode::OVERFLOW)?.into()
            }
            VT_BSTR => match *place.cast::<*const u8>() {
                text if text.is_null() => Str::empty().into(),
                // The length in bytes, which may be odd, comes just before the text.
                text => Str::from_bytes(std::slice::from_raw_parts(text, *text.cast::<u32>().sub(1) as usize))?.into(),
            },
            VT_DISPATCH => match IDispatch::from_raw_borrowed(&*place.cast()) {
                Some(object) => apartment.import_interface(Ok(object.clone())).into(),
                None => Value::NOTHING,
            },
            VT_UNKNOWN => match IUnknown::from_raw_borrowed(&*place.cast()) {
                Some(object) => apartment.import(object).into(),
                None => Value::NOTHING,
            },
            VT_VARIANT => {
                let (kind, place) = target(&*place.cast());
                read(apartment, kind, place, depth + 1)?
            }
            _ if kind & !VT_TYPEMASK == VT_ARRAY => {
                safe_array::to_value(apartment, kind & VT_TYPEMASK, *place.cast::<*const SAFEARRAY>(), depth)?
            }
            _ => return Err(ErrorCode::UNSUPPORTED_TYPE.into()),
        }
    })
}

/// Stores `value` where a reference points, converting it to the type that is there. A fixed or locked array only
/// takes the elements of another like it.
///
/// # Safety
/// `reference` must be a `VT_BYREF` that points to a valid value, which may be replaced.
pub(super) unsafe fn write_through(reference: &VARIANT, mut value: VARIANT) -> Result<()> {
    let (kind, place) = target(reference);
    // SAFETY: the caller's promise. Each place holds what its tag says, and the arrays' types are compared.
    unsafe {
        let (held, slot) = if kind == VT_VARIANT { target(&*place.cast()) } else { (kind, place) };
        if held.contains(VT_ARRAY) && safe_array::is_pinned(*slot.cast()) {
            return match target(&value) {
                (given, own) if given == held => safe_array::swap_elements(*slot.cast(), *own.cast()),
                _ => Err(ErrorCode::ARRAY_LOCKED.into()),
            };
        }
    }
    let size = match kind {
        VT_VARIANT => size_of::<VARIANT>(),
        VT_DECIMAL => size_of::<DECIMAL>(),
        VT_I1 | VT_UI1 => 1,
        VT_BOOL | VT_I2 | VT_UI2 => 2,
        VT_I4 | VT_UI4 | VT_INT | VT_UINT | VT_R4 | VT_ERROR => 4,
        VT_I8 | VT_UI8 | VT_R8 | VT_CY | VT_DATE | VT_BSTR | VT_DISPATCH | VT_UNKNOWN => 8,
        _ if kind.contains(VT_ARRAY) => 8,
        _ => return Err(ErrorCode::UNSUPPORTED_TYPE.into()),
    };
    let whole = &raw mut value;
    // SAFETY: after any conversion both sides are of one type, whose size is `size`. They are swapped, so that dropping
    // `value` frees what was replaced.
    unsafe {
        if kind != VT_VARIANT && (*whole).vt() != kind {
            VariantChangeType(whole, whole, VAR_CHANGE_FLAGS(0), kind).map_err(super::errors::from_com)?;
        }
        let source: *mut u8 =
            if size > 8 { whole.cast() } else { (&raw mut (*(*whole).Anonymous.Anonymous).Anonymous).cast() };
        // The first field of a DECIMAL is the tag of whichever VARIANT it is in.
        let kept = if kind == VT_DECIMAL { size_of::<VARENUM>() } else { 0 };
        std::ptr::swap_nonoverlapping(source.add(kept), place.cast_mut().cast::<u8>().add(kept), size - kept);
    }
    Ok(())
}

/// Whether a value has come back from COM as it went.
pub(super) fn is_unchanged(before: &Value, after: &Value) -> bool {
    match (before.view(), after.view()) {
        (View::String(before), View::String(after)) | (View::Bytes(before), View::Bytes(after)) => before == after,
        (View::Decimal(before), View::Decimal(after)) => before == after,
        (View::Object(before), View::Object(after)) => before.is(after),
        (View::Array(before), View::Array(after)) => {
            let mut elements = before.elements().iter().zip(after.elements());
            before.bounds() == after.bounds() && elements.all(|(old, new)| is_unchanged(&old.hold(), &new.hold()))
        }
        _ => before.tag() == after.tag() && before.payload() == after.payload(),
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Weak;

    use vbsc_runtime::{Array, Bound, Engine};
    use windows::Win32::System::Com::SAFEARRAYBOUND;
    use windows::Win32::System::Ole::{SafeArrayCreate, SafeArrayLock, SafeArrayPutElement, SafeArrayUnlock};

    use super::*;

    fn apartment() -> Rc<Apartment> {
        Apartment::new(Weak::new(), &Engine::new(()))
    }

    #[test]
    fn a_typed_array_keeps_its_bounds_and_order() {
        let bounds = [SAFEARRAYBOUND { cElements: 2, lLbound: 1 }, SAFEARRAYBOUND { cElements: 3, lLbound: -1 }];
        // SAFETY: the subscripts are within the bounds, and the element is of the array's type.
        let variant = unsafe {
            let array = SafeArrayCreate(VT_UI4, 2, bounds.as_ptr());
            SafeArrayPutElement(array, [2, 0].as_ptr(), std::ptr::from_ref(&u32::MAX).cast()).unwrap();
            assemble(VT_ARRAY | VT_UI4, array)
        };
        let value = to_value(&apartment(), &variant).unwrap();
        let array = value.as_array().unwrap();
        assert_eq!(array.bounds(), [Bound { lower: 1, len: 2 }, Bound { lower: -1, len: 3 }]);
        assert!(is_unchanged(&array.element(&[2, 0]).unwrap().hold(), &4_294_967_295.0.into()));
        assert!(is_unchanged(&array.element(&[1, 1]).unwrap().hold(), &0.into()));
    }

    #[test]
    fn a_decimal_is_laid_out_as_windows_reads_it() {
        let (apartment, decimal) = (apartment(), Value::from(Decimal::from_i128_with_scale(-(1 << 70), 2)));
        let (variant, mut double) = (from_value(&apartment, &decimal).unwrap(), 0.0_f64);
        assert!(is_unchanged(&to_value(&apartment, &variant).unwrap(), &decimal));
        // SAFETY: the reference is to a Double.
        unsafe { write_through(&assemble(VT_BYREF | VT_R8, &raw mut double), variant) }.unwrap();
        assert_eq!(double, -(2.0_f64.powi(70)) / 100.0);
    }

    #[test]
    fn a_locked_array_is_written_where_it_is() {
        let apartment = apartment();
        let list = |texts: &[&str]| Value::from(Array::collect(texts.iter().map(|&text| Ok(text.into()))).unwrap());
        let mut variable = from_value(&apartment, &list(&["a", "b"])).unwrap();
        // SAFETY: the variable holds an array, and outlives the reference to it.
        unsafe {
            let array = *target(&variable).1.cast::<*const SAFEARRAY>();
            SafeArrayLock(array).unwrap();
            let reference = reference_to(&raw mut variable);
            let write =
                |value| write_through(&reference, from_value(&apartment, &value).unwrap()).map_err(|it| it.code);
            assert_eq!(write(list(&["c", "d"])), Ok(()));
            assert_eq!([list(&["e"]), 0.into()].map(write), [Err(ErrorCode::ARRAY_LOCKED); 2]);
            assert_eq!(*target(&variable).1.cast::<*const SAFEARRAY>(), array);
            SafeArrayUnlock(array).unwrap();
        }
        assert!(is_unchanged(&to_value(&apartment, &variable).unwrap(), &list(&["c", "d"])));
    }

    #[test]
    fn a_typed_reference_takes_a_converted_value() {
        let mut flags = [0_i16, 5];
        let value = from_value(&apartment(), &1.into()).unwrap();
        // SAFETY: the reference is to a VARIANT_BOOL.
        unsafe { write_through(&assemble(VT_BYREF | VT_BOOL, &raw mut flags), value) }.unwrap();
        assert_eq!(flags, [-1, 5]);
    }
}
