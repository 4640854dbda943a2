//! Decides whether the includes that were found account for all of a program's `Execute` and `ExecuteGlobal`.

use vbsc_frontend::syntax::ast::{Argument, Expr, ExprKind, Literal};

use super::{Meaning, Model, Predefined, Use};

pub fn runs_late_text(used: &Use) -> bool {
    matches!(used.meaning, Meaning::Predefined(Predefined::Special(special)) if special.executes())
}

/// Late text is taken to be known if there is an include for each place that runs any, each such place could be
/// running a file, and every script that is named in an argument was found.
pub fn is_open(model: &Model) -> bool {
    let places: Vec<_> = model.uses.iter().filter(|used| runs_late_text(used)).collect();
    if places.is_empty() {
        return false;
    }
    let names = model.texts.iter().filter_map(|text| text.script.path.file_name());
    let found: Vec<_> = names.map(|name| name.to_string_lossy().to_lowercase()).collect();
    let is_missing = |name: &String| name.ends_with(".vbs") && !found.contains(name);
    places.len() >= model.texts.len()
        || !places.into_iter().flat_map(arguments).all(|text| could_be_a_file(text, &found))
        || model.uses.iter().flat_map(arguments).any(|argument| literal_names(argument).iter().any(is_missing))
}

fn arguments<'a>(used: &Use<'a>) -> impl Iterator<Item = &'a Expr> + use<'a> {
    used.args.into_iter().flatten().filter_map(|argument| match argument {
        Argument::Value(value) => Some(value),
        Argument::Omitted(_) => None,
    })
}

fn could_be_a_file(text: &Expr, found: &[String]) -> bool {
    match &text.kind {
        ExprKind::Paren(inner) => could_be_a_file(inner, found),
        ExprKind::Literal(_) | ExprKind::Chain { .. } => false,
        ExprKind::Member { name, .. } if name.is("ReadAll") => true,
        ExprKind::Index { target, args } if args.is_empty() => could_be_a_file(target, found),
        _ => {
            let names = literal_names(text);
            names.is_empty() || names.iter().any(|name| found.contains(name))
        }
    }
}

/// The file name that each string literal in `expression` would end with, in lower case.
fn literal_names(expression: &Expr) -> Vec<String> {
    let mut names = Vec::new();
    expression.walk(&mut |inner| {
        if let ExprKind::Literal(Literal::String(units)) = &inner.kind {
            names.extend(String::from_utf16_lossy(units).rsplit(['\\', '/']).next().map(str::to_lowercase));
        }
    });
    names
}
