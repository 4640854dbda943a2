//! A Dictionary's entries, in the order they were added. Nothing here runs script code: whatever is replaced or
//! removed is handed back, for the caller to drop.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use hashbrown::HashTable;
use wide::u8x16;

use super::key::KeyRules;
use crate::{ErrorCode, Result, Str, Tag, Value, memory};

#[derive(Default)]
pub(super) struct Table {
    /// A removed entry leaves a gap, until there are more gaps than entries.
    entries: Vec<Entry>,
    /// Positions in `entries`. Without capacity until there have been more than [`SCANNED`].
    index: HashTable<u32>,
    /// Until then, a byte of each entry's hash.
    marks: [u8; SCANNED],
    len: u32,
    /// Everything before this is a gap.
    first: u32,
    /// Where the last search ended, since scripts test, read and write one key in a row.
    recent: Cell<u32>,
    /// The positions of `For Each` loops, which move when gaps close.
    cursors: Vec<Cursor>,
    pub rules: KeyRules,
}

pub(super) type Cursor = Rc<Cell<usize>>;

pub(super) struct Entry {
    pub key: Value,
    pub item: Value,
    hash: u32,
    is_gap: bool,
}

impl Entry {
    #[inline(always)]
    fn has_text(&self, text: &Str) -> bool {
        matches!(self.key.as_str(), Some(key) if key.is_same(text) || key == text)
    }
}

/// Where a search ended.
pub(super) enum Slot {
    Occupied(usize),
    Vacant(Vacancy),
}

pub(super) struct Vacancy {
    hash: u32,
}

/// Up to this many entries are found by comparing all their marks at once, which is quicker than making an index.
const SCANNED: usize = 16;
/// How many entries there is room for at first.
const FIRST_CAPACITY: usize = 6;
const GAP: Entry = Entry { key: Value::EMPTY, item: Value::EMPTY, hash: 0, is_gap: true };

/// The index takes its buckets from the low bits and its tags from the high.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Table {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    fn is_indexed(&self) -> bool {
        self.entries.len() > SCANNED
    }

    #[inline(always)]
    pub fn find(&self, key: &Value) -> Result<Slot> {
        match key.as_str() {
            Some(text) if self.rules.mode == 0 && text.byte_len() > 0 => {
                match self.recall(
                    #[inline(always)]
                    |entry| entry.has_text(text),
                ) {
                    Some(slot) => Ok(slot),
                    None => Ok(self.find_text(text)),
                }
            }
            _ => match key.as_integer() {
                Some(whole) => match self.recall(|entry| entry.key.as_integer() == Some(whole)) {
                    Some(slot) => Ok(slot),
                    None => Ok(self.find_whole(whole)),
                },
                None => self.find_any(key),
            },
        }
    }

    #[inline(never)]
    fn find_text(&self, text: &Str) -> Slot {
        if let Some(slot) = self.next_in_turn(|own| own.as_str().is_some_and(|own| own.is_same(text))) {
            return slot;
        }
        self.probe(
            self.rules.hash_bytes(text.as_bytes()),
            #[inline(always)]
            |entry| entry.has_text(text),
        )
    }

    #[inline(never)]
    fn find_whole(&self, whole: i32) -> Slot {
        if let Some(slot) = self.next_in_turn(|own| own.as_integer() == Some(whole)) {
            return slot;
        }
        self.probe(
            self.rules.hash_number(whole.into()),
            #[inline(always)]
            move |entry| match entry.key.as_integer() {
                Some(own) => own == whole,
                None => !entry.is_gap && self.rules.equal(&entry.key, &whole.into()),
            },
        )
    }

    #[inline(never)]
    fn find_any(&self, key: &Value) -> Result<Slot> {
        let is_same = |own: &Value| !own.is_plain() && (own.tag(), own.payload()) == (key.tag(), key.payload());
        if let Some(slot) = self.recall(|entry| is_same(&entry.key)).or_else(|| self.next_in_turn(is_same)) {
            return Ok(slot);
        }
        let hash = self.rules.hash(key)?;
        let is_key = |entry: &Entry| !entry.is_gap && self.rules.equal(&entry.key, key);
        if key.tag() != Tag::Empty || !self.is_indexed() {
            return Ok(self.probe(hash, is_key));
        }
        // Both zero and "" may be here, and the earlier wins.
        Ok(self.find_among_equal_hashes(hash, &is_key).map_or(Slot::Vacant(Vacancy { hash }), Slot::Occupied))
    }

    #[inline(always)]
    fn recall(&self, is_key: impl Fn(&Entry) -> bool) -> Option<Slot> {
        let recent = self.recent.get() as usize;
        is_key(self.entries.get(recent)?).then_some(Slot::Occupied(recent))
    }

    /// A loop over the keys asks for each in turn, with the very value that was stored.
    #[inline(always)]
    fn next_in_turn(&self, is_key: impl Fn(&Value) -> bool) -> Option<Slot> {
        let next = self.recent.get() + 1;
        is_key(&self.entries.get(next as usize)?.key).then(|| {
            self.recent.set(next);
            Slot::Occupied(next as usize)
        })
    }

    #[inline(always)]
    fn probe(&self, hash: u32, is_key: impl Fn(&Entry) -> bool) -> Slot {
        let found = |position: usize| {
            self.recent.set(position as u32);
            Slot::Occupied(position)
        };
        if self.is_indexed() {
            // Keys seldom share a whole hash, so the first entry that has this one nearly always settles the matter.
            if let Some(&first) = self.index.find(widen(hash), |&at| self.entries[at as usize].hash == hash) {
                if is_key(&self.entries[first as usize]) {
                    return found(first as usize);
                }
                return self.find_among_equal_hashes(hash, &is_key).map_or(Slot::Vacant(Vacancy { hash }), found);
            }
        } else {
            let marked = u8x16::from(self.marks).simd_eq(u8x16::splat(hash as u8));
            let mut candidates = marked.to_bitmask() & ((1 << self.entries.len()) - 1);
            while candidates != 0 {
                let position = candidates.trailing_zeros() as usize;
                if self.entries[position].hash == hash && is_key(&self.entries[position]) {
                    return found(position);
                }
                candidates &= candidates - 1;
            }
        }
        Slot::Vacant(Vacancy { hash })
    }

    /// The earliest entry of the index that is the key.
    #[cold]
    fn find_among_equal_hashes(&self, hash: u32, is_key: &dyn Fn(&Entry) -> bool) -> Option<usize> {
        self.index.iter_hash(widen(hash)).map(|&at| at as usize).filter(|&at| is_key(&self.entries[at])).min()
    }

    #[inline]
    pub fn item_mut(&mut self, position: usize) -> &mut Value {
        &mut self.entries[position].item
    }

    /// Adds an entry whose item is Empty, and gives that item.
    #[inline]
    pub fn insert(&mut self, Vacancy { hash }: Vacancy, key: &Value) -> Result<&mut Value> {
        let position = self.entries.len();
        if position == self.entries.capacity() {
            self.grow()?;
        }
        match self.marks.get_mut(position) {
            Some(mark) => *mark = hash as u8,
            None => self.add_to_index(hash, position)?,
        }
        self.entries.push(Entry { key: key.clone(), item: Value::EMPTY, hash, is_gap: false });
        self.len += 1;
        self.recent.set(position as u32);
        Ok(self.item_mut(position))
    }

    fn grow(&mut self) -> Result<()> {
        memory::check()?;
        if self.entries.len() >= i32::MAX as usize / 2 || self.entries.try_reserve(FIRST_CAPACITY).is_err() {
            return Err(ErrorCode::OUT_OF_MEMORY.into());
        }
        Ok(())
    }

    fn add_to_index(&mut self, hash: u32, position: usize) -> Result<()> {
        if self.index.len() == self.index.capacity() || !self.is_indexed() {
            // Rebuilding in order reads the entries once through, where rehashing would jump about in them.
            let mut index = HashTable::new();
            index.try_reserve(2 * self.len() + 1, |_| 0).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
            self.index = index;
            self.fill_index();
        }
        self.index.insert_unique(widen(hash), position as u32, |&at| widen(self.entries[at as usize].hash));
        Ok(())
    }

    fn fill_index(&mut self) {
        for (position, entry) in self.entries.iter().enumerate().filter(|(_, entry)| !entry.is_gap) {
            self.index.insert_unique(widen(entry.hash), position as u32, |&at| widen(self.entries[at as usize].hash));
        }
    }

    fn remove_from_index(&mut self, hash: u32, position: usize) {
        if let Ok(found) = self.index.find_entry(widen(hash), |&at| at as usize == position) {
            found.remove();
        }
    }

    /// Gives an entry a new key, and returns the old one.
    pub fn rename(&mut self, position: usize, Vacancy { hash }: Vacancy, key: &Value) -> Value {
        let entry = &mut self.entries[position];
        let (old_hash, old_key) = (mem::replace(&mut entry.hash, hash), mem::replace(&mut entry.key, key.clone()));
        if self.is_indexed() {
            self.remove_from_index(old_hash, position);
            self.index.insert_unique(widen(hash), position as u32, |&at| widen(self.entries[at as usize].hash));
        } else {
            self.marks[position] = hash as u8;
        }
        old_key
    }

    pub fn remove(&mut self, position: usize) -> Entry {
        let entry = mem::replace(&mut self.entries[position], GAP);
        self.remove_from_index(entry.hash, position);
        self.len -= 1;
        if self.entries.len() > 2 * self.len() + SCANNED / 2 {
            self.close_gaps();
        }
        while self.entries.get(self.first as usize).is_some_and(|entry| entry.is_gap) {
            self.first += 1;
        }
        entry
    }

    fn close_gaps(&mut self) {
        self.forget_finished_loops();
        for cursor in &self.cursors {
            cursor.set(self.entries[..cursor.get()].iter().filter(|entry| !entry.is_gap).count());
        }
        self.entries.retain(|entry| !entry.is_gap);
        self.first = 0;
        // Shrinking makes a copy, and removing a key must not fail for want of memory.
        let room = 4 * self.len().max(SCANNED);
        if memory::ensure(2 * room * size_of::<Entry>()).is_ok() {
            self.entries.shrink_to(room);
            self.index = HashTable::with_capacity(if self.is_indexed() { 2 * self.len() } else { 0 });
        } else {
            self.index.clear();
        }
        if self.is_indexed() {
            self.fill_index();
        }
        self.marks.iter_mut().zip(&self.entries).for_each(|(mark, entry)| *mark = entry.hash as u8);
    }

    pub fn remove_all(&mut self) -> Vec<Entry> {
        self.cursors.iter().for_each(|cursor| cursor.set(0));
        (self.index, self.len, self.first) = Default::default();
        mem::take(&mut self.entries)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries[self.first as usize..].iter().filter(|entry| !entry.is_gap)
    }

    pub fn cursor(&mut self) -> Cursor {
        self.forget_finished_loops();
        let cursor = Rc::new(Cell::new(self.first as usize));
        self.cursors.push(cursor.clone());
        cursor
    }

    fn forget_finished_loops(&mut self) {
        self.cursors.retain(|cursor| Rc::strong_count(cursor) > 1);
    }

    /// The next entry of a loop, which sees what is added meanwhile and not what is removed.
    #[inline]
    pub fn advance(&self, cursor: &Cursor) -> Option<&Entry> {
        let position = cursor.get() + self.entries[cursor.get()..].iter().position(|entry| !entry.is_gap)?;
        cursor.set(position + 1);
        Some(&self.entries[position])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random changes, with a loop under way, against a plain list.
    #[test]
    fn behaves_as_a_list_of_distinct_keys() {
        let mut seed = 1_u64;
        let mut random = |bound: i32| {
            seed = seed * 16807 % 2_147_483_647;
            seed as i32 % bound
        };
        for distinct in [4, 12, 20, 40, 300] {
            let (mut table, mut list) = (Table::default(), Vec::new());
            let (cursor, mut visited) = (table.cursor(), 0);
            for step in 0..5000 {
                let (key, other) = (random(distinct), random(distinct));
                let is_growing = step / 700 % 2 == 0;
                match (table.find(&key.into()).unwrap(), list.iter().position(|&listed| listed == key)) {
                    (Slot::Vacant(vacancy), None) if is_growing || random(8) == 0 => {
                        table.insert(vacancy, &key.into()).unwrap();
                        list.push(key);
                    }
                    (Slot::Vacant(_), None) => {}
                    (Slot::Occupied(position), Some(listed)) => match table.find(&other.into()).unwrap() {
                        Slot::Vacant(vacancy) if random(4) == 0 => {
                            table.rename(position, vacancy, &other.into());
                            list[listed] = other;
                        }
                        _ => {
                            table.remove(position);
                            list.remove(listed);
                            visited -= usize::from(listed < visited);
                        }
                    },
                    _ => panic!("the table and the list disagree about {key}"),
                }
                if random(5) == 0 {
                    let next = table.advance(&cursor).and_then(|entry| entry.key.as_integer());
                    assert_eq!(next, list.get(visited).copied());
                    visited += usize::from(next.is_some());
                }
                assert!(table.iter().filter_map(|entry| entry.key.as_integer()).eq(list.iter().copied()));
                assert_eq!(table.len(), list.len());
            }
        }
    }
}
