//! The runtime image: a compiled program with everything in it but the script, which `vbsc-link` adds.

#[cfg(is_stripped)]
mod last_words;

use std::{mem, ptr, slice};

use vbsc_host::Invocation;
use vbsc_image::Quarantine;
use vbsc_image::table::{EntryPoint, Header, Table};
use vbsc_runtime::compiled::{Directory, Program, entries};

#[global_allocator]
static ALLOCATOR: vbsc_image::Allocator = vbsc_image::Allocator;

const COUNT: usize = entries().len();

/// Mutable only so that the compiler assumes nothing of the header, which the linker rewrites in the file.
#[used]
#[unsafe(link_section = ".vbsc")]
static mut TABLE: Table<COUNT> = {
    let mut entry_points = [EntryPoint::new("", ptr::null()); COUNT];
    let mut index = 0;
    while index != COUNT {
        entry_points[index] = EntryPoint::new(entries()[index].name, entries()[index].address);
        index += 1;
    }
    Table {
        header: Header { program: 0, payload: 0, payload_length: 0, entry_point_count: COUNT as u64 },
        entry_points,
    }
};

#[cfg(target_os = "linux")]
std::arch::global_asm!(
    r#".pushsection .vbsc.text, "ax""#,
    ".zero 4",
    ".popsection",
    r#".pushsection .vbsc.rodata, "a""#,
    ".zero 4",
    ".popsection",
);

/// The script's function and the payload, once the linker has added them.
fn linked() -> Option<(Program, &'static [u8])> {
    let table = &raw const TABLE;
    // SAFETY: Nothing writes to the table while the program runs.
    let header = unsafe { (&raw const (*table).header).read_volatile() };
    let at = |offset: u64| ptr::with_exposed_provenance::<u8>(table.addr().wrapping_add(offset as usize));
    // SAFETY: The linker put a function of this type, and this many read-only bytes, at these offsets.
    (header.program != 0).then(|| unsafe {
        let program = Program::new(mem::transmute::<*const u8, Directory>(at(header.program)));
        (program, slice::from_raw_parts(at(header.payload), header.payload_length as usize))
    })
}

fn main() {
    vbsc_image::run(|stack_size| {
        let Some((program, payload)) = linked() else {
            eprintln!("error: this is vbsc's runtime image, with no script in it");
            return 1;
        };
        if cfg!(debug_assertions) {
            Quarantine::start();
        }
        let invocation = Invocation { arguments: std::env::args_os().skip(1).collect(), stack_size };
        let status = vbsc_host::run_compiled(program, payload, &invocation);
        if cfg!(debug_assertions) {
            Quarantine::finish();
        }
        status
    })
}
