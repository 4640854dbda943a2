//! The script's object file, laid out as one run of code and one of constants, and then bound to addresses.

use std::collections::HashMap;
use std::ops::Range;

use object::read::elf::{ElfFile64, ElfSymbol64};
use object::{LittleEndian as LE, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget};
use object::{SectionIndex, SymbolKind, elf};

use crate::table::Table;
use crate::{Error, Program, append, relocate};

/// The function that the image calls.
const PROGRAM_SYMBOL: &str = "vbsc_program";

/// Code and constants reach each other by signed 32-bit offsets, and PE's addresses are no wider.
const LARGEST: usize = 2_000_000_000;

/// One thing for the code, and one for the constants.
#[derive(Clone, Copy, Default)]
pub struct Parts<T> {
    pub text: T,
    pub rodata: T,
}

#[derive(Clone, Copy)]
enum Part {
    Text,
    Rodata,
}

impl<T> Parts<T> {
    fn of(&mut self, part: Part) -> &mut T {
        match part {
            Part::Text => &mut self.text,
            Part::Rodata => &mut self.rodata,
        }
    }
}

pub struct Script<'a> {
    object: ElfFile64<'a, LE>,
    bytes: Parts<Vec<u8>>,
    /// Where each section that is loaded went.
    places: HashMap<SectionIndex, (Part, u64)>,
    /// Within the constants.
    payload: Range<u64>,
}

/// The script as it will be in memory.
pub struct Bound<'a> {
    pub bytes: Parts<Vec<u8>>,
    pub program: u64,
    pub payload: Range<u64>,
    /// In order of address.
    pub functions: Vec<Function<'a>>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub address: u64,
    pub size: u64,
}

impl<'a> Script<'a> {
    pub fn lay_out(program: &Program<'a>) -> Result<Self, Error> {
        if program.object.len() + program.payload.len() > LARGEST {
            return Err(Error::TooLarge);
        }
        let object = ElfFile64::<LE>::parse(program.object)?;
        let mut bytes = Parts::<Vec<u8>>::default();
        let mut places = HashMap::new();
        for section in object.sections() {
            let has = |flag: u32| section.elf_section_header().sh_flags.get(LE) & u64::from(flag) != 0;
            if !has(elf::SHF_ALLOC) {
                continue;
            }
            if has(elf::SHF_WRITE) && section.size() > 0 {
                return Err(Error::Malformed("the script's object has writable data"));
            }
            let part = if has(elf::SHF_EXECINSTR) { Part::Text } else { Part::Rodata };
            places.insert(section.index(), (part, append(bytes.of(part), section.align(), section.data()?)));
        }
        let start = append(&mut bytes.rodata, 16, program.payload);
        let payload = start..bytes.rodata.len() as u64;
        // Neither format has empty segments.
        bytes.rodata.push(0);
        Ok(Self { object, bytes, places, payload })
    }

    pub fn text_size(&self) -> u64 {
        self.bytes.text.len() as u64
    }

    /// Applies the relocations, for parts that are loaded at `addresses`.
    pub fn bind(self, addresses: Parts<u64>, table: &Table) -> Result<Bound<'a>, Error> {
        let Self { object, mut bytes, places, payload } = self;
        let address_in = |part: Part, offset: u64| match part {
            Part::Text => addresses.text + offset,
            Part::Rodata => addresses.rodata + offset,
        };
        let address_of = |symbol: ElfSymbol64<LE>| match symbol.section_index().and_then(|index| places.get(&index)) {
            Some(&(part, start)) => Ok(address_in(part, start + symbol.address())),
            None => table.entry_point(symbol.name()?),
        };

        let machine = object.elf_header().e_machine.get(LE);
        for section in object.sections() {
            let Some(&(part, start)) = places.get(&section.index()) else { continue };
            for (offset, relocation) in section.relocations() {
                const STRAY: Error = Error::Malformed("the script's object has a relocation that makes no sense");
                let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
                    (relocation.target(), relocation.flags())
                else {
                    return Err(STRAY);
                };
                let target = address_of(object.symbol_by_index(symbol)?)?.wrapping_add_signed(relocation.addend());
                let field = bytes.of(part).get_mut((start + offset) as usize..);
                let field = field.and_then(<[u8]>::first_chunk_mut).ok_or(STRAY)?;
                let place = address_in(part, start + offset);
                *field = relocate::apply(machine, r_type, u32::from_le_bytes(*field), place, target)?.to_le_bytes();
            }
        }

        let mut functions = Vec::new();
        for symbol in object.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.is_definition()) {
            functions.push(Function { name: symbol.name()?, address: address_of(symbol)?, size: symbol.size() });
        }
        functions.sort_by_key(|function| function.address);
        let program = (functions.iter().find(|function| function.name == PROGRAM_SYMBOL))
            .ok_or(Error::Malformed("the script's object does not define `vbsc_program`"))?
            .address;
        let payload = addresses.rodata + payload.start..addresses.rodata + payload.end;
        Ok(Bound { bytes, program, payload, functions })
    }
}
