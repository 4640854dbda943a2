//! The members that only an ArrayList has.
//!
//! COM has no overloading, so it shows later overloads as `IndexOf_2` and so on. Here any of a method's names takes
//! any of its argument lists.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::element::{self, Element};
use super::{Collection, INVALID_OPERATION, Kind, exception};
use crate::{Arg, Call, Engine, Error, ErrorCode, Parameter, Parameters, Result, Tag, Value};

crate::members! {
    #[allow(non_camel_case_types, reason = "scripts spell them so")]
    enum Member {
        Item, Add, Insert, Remove, RemoveAt, Capacity, IsFixedSize, IsReadOnly,
        AddRange, InsertRange, SetRange, RemoveRange, GetRange,
        IndexOf, IndexOf_2, IndexOf_3, LastIndexOf, LastIndexOf_2, LastIndexOf_3,
        Reverse, Reverse_2, Sort, Sort_2, Sort_3, BinarySearch, BinarySearch_2, BinarySearch_3,
    }
}

/// `COR_E_ARGUMENTOUTOFRANGE`.
const OUT_OF_RANGE: ErrorCode = ErrorCode(0x8013_1502_u32 as i32);

#[cold]
fn out_of_range() -> Error {
    let message = "Index was out of range. Must be non-negative and less than the size of the collection.";
    exception(OUT_OF_RANGE, &format!("{message}\r\nParameter name: index"))
}

#[inline]
fn below(index: i32, limit: usize) -> Result<usize> {
    usize::try_from(index).ok().filter(|&index| index < limit).ok_or_else(out_of_range)
}

fn position_value(position: Option<usize>) -> Value {
    position.map_or(-1, |position| position as i32).into()
}

/// A copy of the elements of one of these collections, or of COM's. As in .NET, an array of the script's will not do.
fn elements_of(engine: &Engine, source: Value) -> Result<VecDeque<Value>> {
    let source = source.as_object().ok_or(ErrorCode::INVALID_CALL)?;
    if let Some(source) = source.downcast_ref::<Collection>() {
        return source.copy_range(0..source.len());
    }
    source.behaviour().identity().ok_or(ErrorCode::INVALID_CALL)?;
    let mut elements = source.enumerate(engine)?;
    std::iter::from_fn(|| elements.next(engine).transpose()).collect()
}

/// A script cannot implement `IComparer`, and .NET's own are not supported.
fn no_comparer(parameters: Parameters<'_>, index: usize) -> Result<()> {
    match parameters.optional(index)? {
        Some(Element(comparer)) if comparer.tag() != Tag::Empty => Err(ErrorCode::INVALID_CALL.into()),
        _ => Ok(()),
    }
}

fn incomparable() -> Error {
    exception(INVALID_OPERATION, "Failed to compare two elements in the array.")
}

impl Collection {
    #[inline]
    pub fn element_address(&self, index: usize) -> *const Value {
        self.elements.borrow().get(index).map_or(std::ptr::null(), std::ptr::from_ref)
    }

    #[inline]
    pub fn set_item(&self, engine: &Engine, index: i32, item: Arg<'_>) -> Result<()> {
        let (index, Element(value)) = (below(index, self.len())?, Element::from_arg(engine, item)?);
        self.change(0, |elements| mem::replace(&mut elements[index], value)).map(drop)
    }

    /// Gives the new element's index.
    #[inline]
    pub fn push(&self, Element(value): Element) -> Result<i32> {
        self.change(1, |elements| elements.push_back(value))?;
        Ok(self.len() as i32 - 1)
    }

    pub(super) fn use_list(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let method = |arity| call.method(engine, arity);
        match call.member.map_or(Some(Member::Item), Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)? {
            Member::Item => {
                let (indices, assigned) = call.indexed(engine, 1)?;
                let index = indices.required(0)?;
                match assigned {
                    None => return self.elements.borrow()[below(index, self.len())?].copy(),
                    Some(assigned) => self.set_item(engine, index, assigned)?,
                }
            }
            Member::Add => return self.push(method(1..=1)?.required(0)?).map(Value::from),
            Member::Insert => {
                let parameters = method(2..=2)?;
                let (index, Element(value)) = (parameters.required(0)?, parameters.required(1)?);
                let index = below(index, self.len() + 1)?;
                self.change(1, |elements| elements.insert(index, value))?;
            }
            Member::Remove => {
                if let Some(index) = self.index_of(method(1..=1)?)? {
                    self.change(0, |elements| elements.remove(index))?;
                }
            }
            Member::RemoveAt => {
                let index = below(method(1..=1)?.required(0)?, self.len())?;
                self.change(0, |elements| elements.remove(index))?;
            }
            Member::Capacity => match call.assigned::<i32>(engine)? {
                None => return Ok(Value::from(self.capacity.get().min(i32::MAX as usize) as i32)),
                Some(capacity) if capacity < self.len() as i32 => return Err(out_of_range()),
                Some(capacity) => self.capacity.set(if capacity == 0 { 4 } else { capacity as usize }),
            },
            Member::IsFixedSize | Member::IsReadOnly => return call.no_arguments().map(|()| false.into()),
            Member::AddRange => {
                let added = elements_of(engine, method(1..=1)?.required(0)?)?;
                self.insert_range(self.len(), added)?;
            }
            Member::InsertRange => {
                let parameters = method(2..=2)?;
                let (index, added) = (parameters.required(0)?, elements_of(engine, parameters.required(1)?)?);
                self.insert_range(below(index, self.len() + 1)?, added)?;
            }
            Member::SetRange => {
                let parameters = method(2..=2)?;
                let (index, mut values) = (parameters.required(0)?, elements_of(engine, parameters.required(1)?)?);
                let index = below(index, (self.len() + 1).saturating_sub(values.len()))?;
                self.change(0, |elements| {
                    elements.range_mut(index..).zip(&mut values).for_each(|(old, new)| mem::swap(old, new));
                })?;
            }
            Member::RemoveRange => {
                let range = self.range(method(2..=2)?)?;
                let removed = self.copy_range(range.clone())?;
                // The copy keeps them alive, so no terminator runs yet.
                self.change(0, |elements| drop(elements.drain(range)))?;
                drop(removed);
            }
            Member::GetRange => {
                let elements = self.copy_range(self.range(method(2..=2)?)?)?;
                return Ok(Collection::holding(engine, Kind::ArrayList, elements)?.into());
            }
            Member::IndexOf | Member::IndexOf_2 | Member::IndexOf_3 => {
                return self.index_of(method(1..=3)?).map(position_value);
            }
            Member::LastIndexOf | Member::LastIndexOf_2 | Member::LastIndexOf_3 => {
                return self.last_index_of(method(1..=3)?).map(position_value);
            }
            Member::Reverse | Member::Reverse_2 => {
                let range = if call.args.is_empty() { 0..self.len() } else { self.range(method(2..=2)?)? };
                self.change(0, |elements| elements.make_contiguous()[range].reverse())?;
            }
            Member::Sort | Member::Sort_2 | Member::Sort_3 => self.sort(method(0..=3)?)?,
            Member::BinarySearch | Member::BinarySearch_2 | Member::BinarySearch_3 => {
                return self.binary_search(method(1..=4)?).map(Value::from);
            }
        }
        Ok(Value::EMPTY)
    }

    /// The elements that the first two arguments, an index and a count, mean.
    fn range(&self, parameters: Parameters<'_>) -> Result<Range<usize>> {
        let (index, count) = (below(parameters.required(0)?, usize::MAX)?, below(parameters.required(1)?, usize::MAX)?);
        if index + count > self.len() {
            return Err(exception(ErrorCode::INVALID_CALL, "Offset and length were out of bounds for the array."));
        }
        Ok(index..index + count)
    }

    fn insert_range(&self, index: usize, mut added: VecDeque<Value>) -> Result<()> {
        let count = added.len();
        self.change(count, |elements| {
            elements.append(&mut added);
            if index + count < elements.len() {
                elements.make_contiguous()[index..].rotate_right(count);
            }
        })
    }

    fn index_of(&self, parameters: Parameters<'_>) -> Result<Option<usize>> {
        let (Element(sought), start, count) = (parameters.required(0)?, parameters.or(1, 0)?, parameters.optional(2)?);
        let start = below(start, self.len() + 1)?;
        let available = self.len() - start;
        let count = count.map_or(Ok(available), |count| below(count, available + 1))?;
        let found = self.elements.borrow().range(start..start + count).position(|value| element::equal(value, &sought));
        Ok(found.map(|offset| start + offset))
    }

    fn last_index_of(&self, parameters: Parameters<'_>) -> Result<Option<usize>> {
        let (Element(sought), last, count) =
            (parameters.required(0)?, parameters.optional(1)?, parameters.optional(2)?);
        let end = last.map_or(Ok(self.len()), |last| below(last, self.len()).map(|last| last + 1))?;
        let start = end - count.map_or(Ok(end), |count| below(count, end + 1))?;
        let found = self.elements.borrow().range(start..end).rposition(|value| element::equal(value, &sought));
        Ok(found.map(|offset| start + offset))
    }

    fn sort(&self, parameters: Parameters<'_>) -> Result<()> {
        let has_range = parameters.count() > 1;
        let range = if has_range { self.range(parameters)? } else { 0..self.len() };
        no_comparer(parameters, if has_range { 2 } else { 0 })?;
        self.change(0, |elements| {
            let elements = &mut elements.make_contiguous()[range];
            let mut ordered = elements.iter().filter(|value| value.tag() != Tag::Empty);
            if let Some(first) = ordered.next()
                && ordered.any(|other| element::compare(first, other).is_none())
            {
                return Err(incomparable());
            }
            elements.sort_unstable_by(|left, right| element::compare(left, right).unwrap_or(Ordering::Equal));
            Ok(())
        })?
    }

    /// Gives the element's index, or else the complement of where it would go.
    fn binary_search(&self, parameters: Parameters<'_>) -> Result<i32> {
        let (mut range, next) = if parameters.count() > 2 { (self.range(parameters)?, 2) } else { (0..self.len(), 0) };
        let Element(sought) = parameters.required(next)?;
        no_comparer(parameters, next + 1)?;
        let elements = self.elements.borrow();
        while !range.is_empty() {
            // Among equal elements, this finds the one that .NET does.
            let middle = range.start + (range.len() - 1) / 2;
            match element::compare(&elements[middle], &sought).ok_or_else(incomparable)? {
                Ordering::Equal => return Ok(middle as i32),
                Ordering::Less => range.start = middle + 1,
                Ordering::Greater => range.end = middle,
            }
        }
        Ok(!(range.start as i32))
    }
}
