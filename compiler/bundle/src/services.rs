//! Which objects each target can serve. The host, the build and the checker all ask here.

use vbsc_frontend::builtins::BuiltinClass;
use vbsc_frontend::diagnostic::Diagnostic;
use vbsc_frontend::syntax::ast::{Argument, Expr, ExprKind, Literal, Name, Program, Stmt, StmtKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
}

impl System {
    pub const CURRENT: System = if cfg!(windows) { System::Windows } else { System::Linux };
}

impl Default for System {
    fn default() -> System {
        System::CURRENT
    }
}

/// The global names of the host's `WScript` object.
pub const HOST_OBJECTS: &[&str] = &["WScript", "WSH"];

/// A class that the host can make without COM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostClass {
    FileSystemObject,
    Shell,
    Network,
    Stream,
}

const CLASSES: &[(&str, HostClass)] = &[
    ("Scripting.FileSystemObject", HostClass::FileSystemObject),
    ("WScript.Shell", HostClass::Shell),
    ("WScript.Shell.1", HostClass::Shell),
    ("WScript.Network", HostClass::Network),
    ("WScript.Network.1", HostClass::Network),
    ("ADODB.Stream", HostClass::Stream),
    ("ADODB.Stream.2.8", HostClass::Stream),
    ("ADODB.Stream.6.0", HostClass::Stream),
];

impl HostClass {
    pub fn named(prog_id: &str) -> Option<HostClass> {
        CLASSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(prog_id)).map(|&(_, class)| class)
    }
}

/// A warning for each literal ProgID or moniker in `program` that `system` cannot serve.
pub fn unserved(program: &Program, system: System) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if system == System::Linux {
        program.body.iter().for_each(|statement| check_statement(statement, &mut warnings));
    }
    warnings
}

fn check_statement(statement: &Stmt, warnings: &mut Vec<Diagnostic>) {
    if let StmtKind::Call { callee, args, .. } = &statement.kind {
        warnings.extend(check_call(callee, args));
    }
    statement.for_each_expr(&mut |expression| {
        expression.walk(&mut |inner| {
            if let ExprKind::Index { target, args } = &inner.kind {
                warnings.extend(check_call(target, args));
            }
        });
    });
    statement.for_each_block(&mut |block| block.iter().for_each(|inner| check_statement(inner, warnings)));
}

fn check_call(callee: &Expr, args: &[Argument]) -> Option<Diagnostic> {
    let function = host_function(callee)?;
    let (text, place, is_whole) = args.iter().take(2).find_map(|argument| match argument {
        Argument::Value(value) => Some(leading_text(value)),
        Argument::Omitted(_) => None,
    })??;
    let needs_com = if function.is("CreateObject") {
        let units: Vec<_> = text.encode_utf16().collect();
        is_whole && BuiltinClass::named(&units).is_none() && HostClass::named(&text).is_none()
    } else {
        function.is("GetObject") && !text.is_empty()
    };
    needs_com.then(|| {
        Diagnostic::warning("unserved-object", format!("`{text}` is not available on Linux"), place.span)
            .with_hint("it needs COM, so this raises error 429 unless the script is built for x86_64-windows")
    })
}

/// The `F` of `F` or `WScript.F`.
fn host_function(callee: &Expr) -> Option<&Name> {
    match &callee.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Member { object: Some(object), name } => {
            matches!(&object.kind, ExprKind::Name(owner) if HOST_OBJECTS.iter().any(|host| owner.is(host)))
                .then_some(name)
        }
        _ => None,
    }
}

/// The string literal that `value` starts with, and whether it is all of the value.
fn leading_text(value: &Expr) -> Option<(String, &Expr, bool)> {
    match &value.kind {
        ExprKind::Literal(Literal::String(units)) => Some((String::from_utf16_lossy(units), value, true)),
        ExprKind::Paren(inner) => leading_text(inner),
        ExprKind::Chain { first, .. } => leading_text(first).map(|(text, place, _)| (text, place, false)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use vbsc_frontend::source::Source;
    use vbsc_frontend::syntax::parse_program;

    use super::*;

    #[test]
    fn only_what_needs_com_is_named() {
        let text = r#"
            Set a = CreateObject("scripting.dictionary") : Set b = CreateObject("Scripting." & kind)
            Sub S : WScript.CreateObject("SAPI.SpVoice").Speak "hi" : End Sub
            If x Then Set c = GetObject("winmgmts:\\" & computer) Else Set c = GetObject(, "Excel.Application")
            Set d = directory.GetObject("user", "name")"#;
        let program = parse_program(&Source::new(text)).tree;
        let named: Vec<_> = unserved(&program, System::Linux).iter().map(|found| &text[found.span.range()]).collect();
        assert_eq!(named, [r#""SAPI.SpVoice""#, r#""winmgmts:\\""#, r#""Excel.Application""#]);
        assert_eq!(unserved(&program, System::Windows), []);
    }
}
