//! Completion. The editor filters the candidates by what has been typed.

use std::collections::HashSet;

use lsp_types as lsp;
use lsp_types::CompletionItemKind as Kind;
use vbsc_frontend::builtins::Special;
use vbsc_frontend::resolve::{Resolution, SymbolKind};
use vbsc_frontend::syntax::token::{Keyword, OPERATOR_WORDS, Token, TokenKind};
use vbsc_frontend::syntax::tokenize;

use super::describe;
use super::view::View;
use crate::model::{Declaration, Meaning, Model, Predefined, Use, Value};

pub fn complete(view: &View, offset: u32) -> Option<Vec<lsp::CompletionItem>> {
    let model = &view.model;
    let before_word = view.script().source.text().get(..offset as usize)?;
    let before_word = before_word.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    // A probe in place of the word is a name only in code: not in a string, a date or a comment.
    let tokens = tokenize(&format!("{before_word} x"));
    let (previous, probe) = match tokens.as_slice() {
        [.., previous, probe, _] => (Some(previous.kind), probe),
        [probe, _] => (None, probe),
        _ => return None,
    };
    if !matches!(probe, Token { kind: TokenKind::Name, span } if span.start as usize > before_word.len()) {
        return None;
    }
    let scope = model.texts[view.text].resolution.scope_at(offset);
    let is_class = |declaration: &Declaration| matches!(model.kind(*declaration), SymbolKind::Class(..));
    let mut items: Vec<_> = match previous {
        Some(TokenKind::Dot | TokenKind::LeadingDot) => members(model, view.use_at(offset)?),
        Some(TokenKind::Keyword(Keyword::New)) => {
            let classes = model.visible(view.text, scope).filter(is_class).map(|class| declared(model, class));
            classes.chain([plain(Special::RegExp.name(), Kind::Class)]).collect()
        }
        _ => {
            let named = model.visible(view.text, scope).filter(|it| !is_class(it)).map(|it| declared(model, it));
            let is_near = |used: &&Use| used.scope == scope || used.scope == Resolution::TOP_LEVEL;
            let implicit = view.uses().filter(is_near).filter(|used| matches!(used.meaning, Meaning::Implicit(_)));
            let implicit = implicit.filter(|used| !used.name.span.touches(offset));
            let predefined = Predefined::all().map(|(name, it)| item(model, name, Meaning::Predefined(it)));
            let keywords = Keyword::ALL.iter().filter(|keyword| keyword.is_used()).map(|keyword| keyword.text());
            let keywords = keywords.chain(OPERATOR_WORDS.map(|op| op.symbol())).map(|word| plain(word, Kind::Keyword));
            named
                .chain(implicit.map(|used| plain(&used.name.to_string(), Kind::Variable)))
                .chain(predefined)
                .chain(keywords)
                .collect()
        }
    };
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.label.to_ascii_lowercase()));
    Some(items)
}

fn members(model: &Model, typed: &Use) -> Vec<lsp::CompletionItem> {
    if let Some(instance) = typed.object {
        return model.public_members(instance).map(|member| declared(model, member)).collect();
    }
    // The class is unknown, so offer what the program already uses on an object of the same name.
    let owner_name = |used: &Use| match used.owner {
        Some(Value::Of(owner)) => Some(model.uses[owner].name.key()),
        _ => None,
    };
    let wanted = owner_name(typed);
    let others = model.uses.iter().filter(|used| !std::ptr::eq(*used, typed) && !used.name.text.is_empty());
    let alike = others.filter(|used| wanted.is_some() && owner_name(used) == wanted);
    alike.map(|used| plain(&used.name.to_string(), Kind::Property)).collect()
}

fn declared(model: &Model, declaration: Declaration) -> lsp::CompletionItem {
    item(model, &model.name(declaration).to_string(), Meaning::Declared(declaration))
}

fn item(model: &Model, name: &str, meaning: Meaning) -> lsp::CompletionItem {
    let kind = match meaning {
        Meaning::Declared(declaration) => match model.kind(declaration) {
            SymbolKind::Constant(_) => Kind::Constant,
            SymbolKind::Field(_) => Kind::Field,
            SymbolKind::Procedure(..) => Kind::Function,
            SymbolKind::Class(..) => Kind::Class,
            SymbolKind::Variable(_) | SymbolKind::Parameter(_) | SymbolKind::Result => Kind::Variable,
        },
        Meaning::Predefined(Predefined::Function(_)) => Kind::Function,
        Meaning::Predefined(Predefined::Constant) => Kind::Constant,
        _ => Kind::Variable,
    };
    lsp::CompletionItem {
        detail: describe::headline(model, name, meaning),
        documentation: describe::documentation(model, meaning).map(lsp::Documentation::String),
        ..plain(name, kind)
    }
}

fn plain(label: &str, kind: Kind) -> lsp::CompletionItem {
    lsp::CompletionItem { label: label.to_owned(), kind: Some(kind), ..Default::default() }
}
