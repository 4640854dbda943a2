//! Lays out a PE resource section: a tree by type, number and language, and then the resources themselves.
//!
//! `editpe` packs resources end to end, so an icon of odd length leaves the version information after it off the 32-bit
//! boundary that its padding assumes.

use std::collections::BTreeMap;

use object::pe::{self, ImageResourceDataEntry, ImageResourceDirectory, ImageResourceDirectoryEntry};
use object::{LittleEndian as LE, U16, U32, bytes_of, bytes_of_slice};

use crate::{append, store};

/// The language of every resource.
pub const US_ENGLISH: u16 = 0x0409;

/// The resources of each `RT_` type. They are numbered from 1.
pub type Resources = BTreeMap<u16, Vec<Vec<u8>>>;

/// Gives the section, for loading at the relative address `address`.
pub fn lay_out(types: &Resources, address: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Each level follows the one above, and is entered in it as it is written.
    let type_entries = add_table(&mut bytes, None, types.keys().copied());
    let mut number_entries = Vec::new();
    for (entry, resources) in type_entries.into_iter().zip(types.values()) {
        number_entries.extend(add_table(&mut bytes, Some(entry), 1..=resources.len() as u16));
    }
    let language_entries: Vec<_> =
        number_entries.into_iter().flat_map(|entry| add_table(&mut bytes, Some(entry), [US_ENGLISH])).collect();
    let mut leaves = Vec::new();
    for entry in language_entries {
        let leaf = append(&mut bytes, 4, &[0; size_of::<ImageResourceDataEntry>()]);
        point(&mut bytes, entry, leaf as u32);
        leaves.push(leaf);
    }
    for (leaf, resource) in leaves.into_iter().zip(types.values().flatten()) {
        let description = ImageResourceDataEntry {
            offset_to_data: U32::new(LE, address + append(&mut bytes, 8, resource) as u32),
            size: U32::new(LE, resource.len() as u32),
            code_page: U32::default(),
            reserved: U32::default(),
        };
        store(&mut bytes, leaf, &[description]);
    }
    bytes
}

/// Appends a table of ascending `ids` under the entry at `parent`, and gives where its own entries are.
fn add_table(bytes: &mut Vec<u8>, parent: Option<u64>, ids: impl IntoIterator<Item = u16>) -> Vec<u64> {
    let ids: Vec<_> = ids.into_iter().collect();
    let header = ImageResourceDirectory {
        characteristics: U32::default(),
        time_date_stamp: U32::default(),
        major_version: U16::default(),
        minor_version: U16::default(),
        number_of_named_entries: U16::default(),
        number_of_id_entries: U16::new(LE, ids.len() as u16),
    };
    let table = append(bytes, 4, bytes_of(&header));
    if let Some(parent) = parent {
        point(bytes, parent, table as u32 | pe::IMAGE_RESOURCE_DATA_IS_DIRECTORY);
    }
    ids.into_iter().map(|id| append(bytes, 4, bytes_of_slice(&[U32::new(LE, id.into()), U32::default()]))).collect()
}

fn point(bytes: &mut [u8], entry: u64, target: u32) {
    let field = std::mem::offset_of!(ImageResourceDirectoryEntry, offset_to_data_or_directory);
    store(bytes, entry + field as u64, &target.to_le_bytes());
}

#[cfg(test)]
mod tests {
    use object::read::pe::ResourceDirectory;

    use super::*;

    #[test]
    fn resources_are_in_order_and_aligned() {
        let types =
            Resources::from([(pe::RT_VERSION, vec![b"v".into()]), (pe::RT_ICON, vec![b"odd".into(), b"i".into()])]);
        let bytes = lay_out(&types, 0x1000);
        let (directory, mut found) = (ResourceDirectory::new(&bytes), Vec::new());
        let below = |entry: &ImageResourceDirectoryEntry| entry.data(directory).unwrap().table().unwrap().entries;
        for kind in directory.root().unwrap().entries {
            for number in below(kind) {
                let leaf = below(number)[0].data(directory).unwrap().data().unwrap();
                let start = leaf.offset_to_data.get(LE) as usize - 0x1000;
                assert!(start.is_multiple_of(4));
                let contents = str::from_utf8(&bytes[start..][..leaf.size.get(LE) as usize]).unwrap();
                found.push((kind.name_or_id.get(LE), number.name_or_id.get(LE), contents));
            }
        }
        assert_eq!(found, [(3, 1, "odd"), (3, 2, "i"), (16, 1, "v")]);
    }
}
