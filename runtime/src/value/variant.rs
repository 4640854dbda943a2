//! The 16-byte Variant: a tag and a payload.

use std::fmt;
use std::mem::{ManuallyDrop, offset_of, transmute};
use std::ptr;

pub use rust_decimal::Decimal;

use super::array::Pin;
use super::{Array, Counted, Str, census};
use crate::{Object, Result};

/// The order lets compiled code tell a whole number, a number and a value that needs no release with one comparison.
/// The numbers' tags are nested sets of bits, so ORing those of two operands gives that of the wider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u64)]
pub enum Tag {
    /// The payload is zero.
    Empty = 0,
    /// The payload is sign-extended, as it is for every integral type.
    Integer = 0b1,
    Long = 0b11,
    Double = 0b111,
    /// The payload is 0 or -1.
    Boolean = 0b1000,
    /// The payload is the Double of the same value.
    Single = 0b1001,
    Null,
    Byte,
    /// The payload counts ten-thousandths.
    Currency,
    Date,
    Error,
    Nothing,
    /// From here on, the payload points to something counted.
    String,
    Object,
    Decimal,
    /// An array of bytes, as hosts hand in.
    Bytes,
    Array,
    /// An array in a variable that was declared with bounds. Being fixed belongs to the variable, so a copy is not.
    FixedArray,
    /// A reference that keeps an array locked. Only a loan or a `For Each` holds one.
    Pin,
}

impl Tag {
    /// In order.
    pub const ALL: [Tag; 19] = {
        use Tag::*;
        [
            Empty, Integer, Long, Double, Boolean, Single, Null, Byte, Currency, Date, Error, Nothing, String, Object,
            Decimal, Bytes, Array, FixedArray, Pin,
        ]
    };
}

/// A value of any subtype.
///
/// `clone` is another reference to the same value, for reading. Whatever is stored or returned must come from
/// [`Value::copy`] instead, if it can be an array that a variable holds.
#[repr(C)]
pub struct Value {
    tag: Tag,
    /// A pointer even when it holds a number, because an integer read as a handle would have no provenance. It also
    /// keeps a value on its thread, as counts that are not atomic require.
    payload: *mut (),
}

/// A [`Value`] opened for matching.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Empty,
    Null,
    Boolean(bool),
    Byte(u8),
    Integer(i16),
    Long(i32),
    Single(f32),
    Double(f64),
    /// In ten-thousandths.
    Currency(i64),
    /// In days since 30 December 1899.
    Date(f64),
    Decimal(Decimal),
    /// A status code, as an omitted argument has.
    Error(i32),
    String(&'a Str),
    Nothing,
    Object(&'a Object),
    Array(&'a Array),
    /// The bytes are the string's.
    Bytes(&'a Str),
}

/// `DISP_E_PARAMNOTFOUND`.
const MISSING_STATUS: i32 = 0x8002_0004_u32 as i32;

impl Value {
    pub const EMPTY: Value = Value::plain(Tag::Empty, 0);
    pub const NULL: Value = Value::plain(Tag::Null, 0);
    pub const NOTHING: Value = Value::plain(Tag::Nothing, 0);
    /// What an omitted argument passes.
    pub const MISSING: Value = Value::error(MISSING_STATUS);

    pub const TAG_OFFSET: usize = offset_of!(Value, tag);
    pub const PAYLOAD_OFFSET: usize = offset_of!(Value, payload);

    const fn new(tag: Tag, payload: u64) -> Value {
        Value { tag, payload: ptr::with_exposed_provenance_mut(payload as usize) }
    }

    const fn plain(tag: Tag, payload: i64) -> Value {
        Value::new(tag, payload as u64)
    }

    #[inline]
    pub const fn currency(ten_thousandths: i64) -> Value {
        Value::plain(Tag::Currency, ten_thousandths)
    }

    #[inline]
    pub const fn date(days: f64) -> Value {
        Value::new(Tag::Date, days.to_bits())
    }

    pub const fn error(status: i32) -> Value {
        Value::plain(Tag::Error, status as i64)
    }

    /// An array of the bytes of `bytes`.
    pub fn bytes(bytes: Str) -> Value {
        Value::new(Tag::Bytes, bytes.into_raw())
    }

    /// What a variable declared with bounds holds.
    pub fn fixed_array(array: Array) -> Value {
        Value::new(Tag::FixedArray, array.into_raw())
    }

    #[inline]
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The payload's bits. They mean what [`Tag`] says.
    #[inline]
    pub fn payload(&self) -> u64 {
        // SAFETY: a pointer's bytes are an integer. Read as one, unlike by `addr`, a Double loads straight to its register.
        unsafe { (&raw const self.payload).cast::<u64>().read() }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let bits = self.payload();
        match self.tag {
            Tag::Empty => View::Empty,
            Tag::Integer => View::Integer(bits as i16),
            Tag::Long => View::Long(bits as i32),
            Tag::Double => View::Double(f64::from_bits(bits)),
            Tag::Null => View::Null,
            Tag::Boolean => View::Boolean(bits != 0),
            Tag::Byte => View::Byte(bits as u8),
            Tag::Single => View::Single(f64::from_bits(bits) as f32),
            Tag::Currency => View::Currency(bits as i64),
            Tag::Date => View::Date(f64::from_bits(bits)),
            Tag::Error => View::Error(bits as i32),
            Tag::Nothing => View::Nothing,
            // SAFETY: the tag says which handle the payload is.
            Tag::String => View::String(unsafe { self.handle() }),
            // SAFETY: as above.
            Tag::Object => View::Object(unsafe { self.handle() }),
            // SAFETY: as above.
            Tag::Bytes => View::Bytes(unsafe { self.handle() }),
            // SAFETY: as above; a pin is an array's handle with a larger share of the count.
            Tag::Array | Tag::FixedArray | Tag::Pin => View::Array(unsafe { self.handle() }),
            // SAFETY: the payload is a live `BoxedDecimal`.
            Tag::Decimal => View::Decimal(unsafe { (*self.payload.cast::<BoxedDecimal>()).decimal }),
        }
    }

    /// # Safety
    /// The payload must be a `Handle`, which must be a transparent pointer.
    #[inline(always)]
    unsafe fn handle<Handle>(&self) -> &Handle {
        // SAFETY: the caller's promise.
        unsafe { &*(&raw const self.payload).cast() }
    }

    /// Whether dropping this does nothing.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.tag < Tag::String
    }

    #[inline]
    pub fn is_missing(&self) -> bool {
        matches!(self.view(), View::Error(MISSING_STATUS))
    }

    /// Whether this is an object or Nothing.
    #[inline]
    pub fn is_object(&self) -> bool {
        matches!(self.tag, Tag::Object | Tag::Nothing)
    }

    /// The value of an Integer or a Long.
    #[inline]
    pub fn as_integer(&self) -> Option<i32> {
        matches!(self.tag, Tag::Integer | Tag::Long).then_some(self.payload() as i32)
    }

    #[inline]
    pub fn as_str(&self) -> Option<&Str> {
        // SAFETY: the tag says which handle the payload is.
        (self.tag == Tag::String).then(|| unsafe { self.handle() })
    }

    #[inline]
    pub fn as_str_mut(&mut self) -> Option<&mut Str> {
        // SAFETY: the tag says which handle the payload is, and any `Str` is a valid payload for it.
        (self.tag == Tag::String).then(|| unsafe { &mut *(&raw mut self.payload).cast() })
    }

    #[inline]
    pub fn as_object(&self) -> Option<&Object> {
        // SAFETY: the tag says which handle the payload is.
        (self.tag == Tag::Object).then(|| unsafe { self.handle() })
    }

    #[inline]
    pub fn as_array(&self) -> Option<&Array> {
        // SAFETY: the tag says which handle the payload is.
        (self.tag >= Tag::Array).then(|| unsafe { self.handle() })
    }

    #[inline]
    pub fn as_array_mut(&mut self) -> Option<&mut Array> {
        let is_held_plainly = matches!(self.tag, Tag::Array | Tag::FixedArray);
        // SAFETY: the tag says which handle the payload is, and any `Array` is a valid payload for it.
        is_held_plainly.then(|| unsafe { &mut *(&raw mut self.payload).cast() })
    }

    /// The value as assignment copies it. An array is shared until one side writes it, unless it is locked: then
    /// someone can write it through a loan, so it is duplicated now.
    #[inline]
    pub fn copy(&self) -> Result<Value> {
        match self.as_array() {
            Some(array) if array.is_locked() => array.duplicate().map(Value::from),
            _ => Ok(self.clone()),
        }
    }

    /// Gives up the payload, without releasing it.
    #[inline]
    pub fn into_parts(self) -> (Tag, u64) {
        let value = ManuallyDrop::new(self);
        (value.tag, value.payload())
    }

    /// # Safety
    /// The payload must be what the tag requires. If it is counted, the result takes over one reference.
    #[inline]
    pub unsafe fn from_parts(tag: Tag, payload: u64) -> Value {
        Value::new(tag, payload)
    }

    /// Takes a value that has just been written as two words. Reading it as one would wait for both to reach the cache.
    ///
    /// # Safety
    /// As for [`ptr::read`].
    #[inline(always)]
    pub(crate) unsafe fn read_by_halves(value: *const Value) -> Value {
        // SAFETY: the caller's promise.
        unsafe { Value { tag: (&raw const (*value).tag).read_volatile(), payload: (*value).payload } }
    }

    #[inline]
    fn count(&self) -> Option<&Counted> {
        // SAFETY: everything that a payload points to starts with its count, and `self` keeps it alive.
        (!self.is_plain()).then(|| unsafe { &*self.payload.cast() })
    }

    /// Drops the handle in the payload.
    #[inline(never)]
    fn release_handle(tag: Tag, payload: *mut ()) {
        // SAFETY: the tag says which handle the payload is, and the value that owned it is being dropped.
        unsafe {
            match tag {
                Tag::String | Tag::Bytes => drop(transmute::<*mut (), Str>(payload)),
                Tag::Object => drop(transmute::<*mut (), Object>(payload)),
                Tag::Array | Tag::FixedArray => drop(transmute::<*mut (), Array>(payload)),
                Tag::Pin => drop(transmute::<*mut (), Pin>(payload)),
                Tag::Decimal => {
                    census::record(-1);
                    drop(Box::from_raw(payload.cast::<BoxedDecimal>()));
                }
                _ => {}
            }
        }
    }
}

#[repr(C)]
struct BoxedDecimal {
    count: Counted,
    decimal: Decimal,
}

impl BoxedDecimal {
    fn payload(decimal: Decimal) -> u64 {
        census::record(1);
        Box::into_raw(Box::new(BoxedDecimal { count: Counted::one(), decimal })) as u64
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Value {
        if let Some(count) = self.count() {
            count.add(1);
        }
        Value { tag: self.tag.min(Tag::Array), payload: self.payload }
    }
}

impl Drop for Value {
    #[inline]
    fn drop(&mut self) {
        match self.count() {
            None => {}
            Some(count) if count.get() > 1 && self.tag != Tag::Pin => _ = count.subtract(1),
            Some(_) => Value::release_handle(self.tag, self.payload),
        }
    }
}

impl Default for Value {
    #[inline]
    fn default() -> Value {
        Value::EMPTY
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

macro_rules! conversions {
    ($($name:ident: $type:ty => $tag:ident $payload:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Value {
                Value::new(Tag::$tag, $payload)
            }
        }
    )*};
}

conversions! {
    truth: bool => Boolean -i64::from(truth) as u64;
    byte: u8 => Byte u64::from(byte);
    integer: i16 => Integer i64::from(integer) as u64;
    long: i32 => Long i64::from(long) as u64;
    single: f32 => Single f64::from(single).to_bits();
    double: f64 => Double double.to_bits();
    decimal: Decimal => Decimal BoxedDecimal::payload(decimal);
    string: Str => String string.into_raw();
    text: &str => String Str::from(text).into_raw();
    object: Object => Object object.into_raw();
    array: Array => Array array.into_raw();
    pin: Pin => Pin pin.into_raw();
}
