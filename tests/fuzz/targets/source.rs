//! Any text can be parsed and printed, and any text without errors lowers to IR that the verifier accepts: as a
//! program, and as what `Eval`, `Execute` and `ExecuteGlobal` are given.
#![no_main]

use vbsc_frontend::ir::{self, LateKind};
use vbsc_frontend::lower::{self, File, HostObjects};
use vbsc_frontend::source::Source;
use vbsc_frontend::syntax::{Scanned, parse_program};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = Source::new(String::from_utf8_lossy(input));
    let parsed = parse_program(&source);
    parsed.tree.to_string();
    for error in &parsed.diagnostics {
        assert!(source.text().get(error.span.range()).is_some(), "{error:?} is not in the text");
    }

    let host = HostObjects(&["WScript"]);
    let text = Scanned::new(&source.text().encode_utf16().collect::<Vec<_>>());
    let mut modules = Vec::from_iter(lower::late(&text, LateKind::Eval, &host));
    if parsed.diagnostics.is_empty() {
        modules.push(lower::program(File { name: "fuzz.vbs", source: &source }, &[], &host).unwrap());
        modules.extend([LateKind::Execute, LateKind::ExecuteGlobal].map(|kind| lower::late(&text, kind, &host).unwrap()));
    }
    modules.extend(lower::template(&text, &text.template(), LateKind::Execute, &host));
    for module in &modules {
        ir::verify(module).unwrap_or_else(|error| panic!("{error}"));
    }
});
