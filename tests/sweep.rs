//! The benchmark's sweep leaves out no built-in function, keyword, operator or member of a built-in object.

use std::collections::HashSet;
use std::fs;

use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::syntax::ast::BinaryOp;
use vbsc_frontend::syntax::token::{Keyword, TokenKind};
use vbsc_frontend::syntax::tokenize;
use walkdir::WalkDir;

const TABLES: [&str; 2] = [include_str!("../benches/sweep/snippets.txt"), include_str!("../benches/sweep/inputs.txt")];

const UNTIMED: [&str; 4] = [
    // These wait for a person, a clock or another program, or end the script.
    "MsgBox InputBox LoadPicture GetObject Popup Sleep Quit ShowUsage Run Exec Status ExitCode ProcessID Terminate",
    // These work only on Windows.
    "RegRead RegWrite RegDelete AppActivate CreateShortcut LogEvent SendKeys ConnectObject DisconnectObject
     AddPrinterConnection AddWindowsPrinterConnection EnumNetworkDrives EnumPrinterConnections MapNetworkDrive
     RemoveNetworkDrive RemovePrinterConnection SetDefaultPrinter",
    // These are for a job's own use.
    "HasJobScript NextJobScript",
    // These run no code of their own, or cannot be written on one line.
    "ByRef Const Option Rem ElseIf",
];

fn code() -> impl Iterator<Item = &'static str> {
    TABLES.iter().flat_map(|table| table.lines()).filter(|line| !line.starts_with(['#', '[']))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

fn assert_timed<'a>(names: impl IntoIterator<Item = &'a str>) {
    let known: HashSet<_> = code().chain(UNTIMED).flat_map(words).collect();
    let missing: Vec<_> = names.into_iter().filter(|name| !known.contains(name)).collect();
    assert!(missing.is_empty(), "no snippet uses {missing:?}");
}

#[test]
fn functions_and_keywords() {
    assert_timed(Builtin::ALL.iter().map(|builtin| builtin.name()));
    assert_timed(Keyword::ALL.iter().filter(|keyword| keyword.is_used()).map(|keyword| keyword.text()));
}

#[test]
fn operators() {
    use BinaryOp::*;
    let tokens: Vec<_> = code().flat_map(tokenize).map(|token| token.kind).collect();
    for op in [Add, Sub, Mul, Div, IntDiv, Mod, Pow, Concat, And, Or, Xor, Eqv, Imp, Eq, Ne, Lt, Le, Gt, Ge, Is] {
        assert!(tokens.contains(&TokenKind::Operator(op)), "no snippet uses {}", op.symbol());
    }
}

/// Members are matched by name alone, so one `Count` stands for all.
#[test]
fn members() {
    let sources = ["runtime/src", "runtime/host/src"].into_iter().flat_map(|folder| {
        WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != "windows").map(Result::unwrap)
    });
    let mut tables = 0;
    for source in sources.filter(|entry| entry.file_type().is_file()) {
        for declaration in fs::read_to_string(source.path()).unwrap().split("members! {").skip(1) {
            let list = declaration.split(['{', '}']).nth(1).unwrap();
            assert_timed(list.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(words));
            tables += 1;
        }
    }
    assert!(tables > 0);
}
