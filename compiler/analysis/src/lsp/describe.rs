//! What a name is, in words: for hover, completion and signature help.

use lsp_types as lsp;
use vbsc_frontend::builtins;
use vbsc_frontend::ir::Constant;
use vbsc_frontend::resolve::SymbolKind;

use super::view::{self, View};
use crate::model::{Declaration, Meaning, Model, Predefined};

pub fn hover(view: &View, offset: u32) -> Option<lsp::Hover> {
    let (name, meaning) = view.name_at(offset)?;
    let paragraphs = [Some(headline(&view.model, &name.text, meaning)?), documentation(&view.model, meaning)];
    // Plain text, so that a comment is never taken for markup.
    let value = paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    Some(lsp::Hover {
        contents: lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value }.into(),
        range: Some(view::range(&view.script().lines, name.span)),
    })
}

/// One line, much as the name would be declared.
pub fn headline(model: &Model, name: &str, meaning: Meaning) -> Option<String> {
    Some(match meaning {
        Meaning::Declared(declaration) => match model.kind(declaration) {
            SymbolKind::Variable(variable) => format!("Dim {variable}"),
            SymbolKind::Constant(value) => format!("Const {} = {value}", model.name(declaration)),
            SymbolKind::Parameter(parameter) => format!("{parameter} (parameter)"),
            SymbolKind::Result => format!("{} (result)", model.name(declaration)),
            SymbolKind::Field(field) => format!("{:?} {}", field.visibility, field.variable),
            SymbolKind::Procedure(procedure, _) => procedure.to_string(),
            SymbolKind::Class(class, _) => format!("Class {}", class.name),
        },
        Meaning::Implicit(_) => format!("{name} (not declared)"),
        Meaning::Predefined(Predefined::Function(it)) => format!("{}({})", it.name(), it.parameters().join(", ")),
        Meaning::Predefined(Predefined::Constant) => match builtins::constant(name)? {
            Constant::Integer(value) => format!("Const {name} = {value}"),
            Constant::Long(value) => format!("Const {name} = {value}"),
            Constant::String(units) => {
                let characters: Vec<_> = units.iter().map(|unit| format!("Chr({unit})")).collect();
                format!("Const {name} = {}", if units.is_empty() { "\"\"".to_owned() } else { characters.join(" & ") })
            }
            _ => format!("Const {name}"),
        },
        Meaning::Predefined(Predefined::Special(_) | Predefined::Host) => name.to_owned(),
        Meaning::Unknown => return None,
    })
}

pub fn documentation(model: &Model, meaning: Meaning) -> Option<String> {
    match meaning {
        Meaning::Declared(declaration) => comment_above(model, declaration),
        Meaning::Predefined(Predefined::Function(builtin)) => Some(builtin.summary().to_owned()),
        Meaning::Predefined(Predefined::Special(special)) => Some(special.summary().to_owned()),
        Meaning::Predefined(Predefined::Host) => Some("The script host.".to_owned()),
        _ => None,
    }
}

fn comment_above(model: &Model, declaration: Declaration) -> Option<String> {
    let script = model.texts[declaration.text].script;
    let line = script.lines.position(model.name(declaration).span.start).line;
    let above = (1..line).rev().map(|line| script.source.text()[script.lines.line_span(line).range()].trim());
    let mut comment: Vec<_> = above.map_while(|line| line.strip_prefix('\'')).map(str::trim).collect();
    comment.reverse();
    (!comment.is_empty()).then(|| comment.join("\n"))
}
