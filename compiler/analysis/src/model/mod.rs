//! What every name in a program means, across its includes.
//!
//! The frontend's resolver binds what each text declares. This adds what it leaves free: other texts' globals,
//! predefined names, implicit variables, and the members of objects whose class is known.

mod classes;
mod late;
mod predefined;
mod uses;

use std::collections::HashMap;

use vbsc_frontend::builtins::Special;
use vbsc_frontend::resolve::{Key, NameMap, Resolution, ScopeId, ScopeKind, SymbolId, SymbolKind, Usage};
use vbsc_frontend::syntax::ast::{Name, Procedure};

pub use self::classes::Instance;
pub use self::predefined::Predefined;
pub use self::uses::{Role, Use, Value};
use crate::script::Script;

const TOP_LEVEL: ScopeId = Resolution::TOP_LEVEL;

pub struct Model<'a> {
    pub texts: Vec<Text<'a>>,
    pub uses: Vec<Use<'a>>,
    /// Whether text that cannot be read here may declare or change globals.
    pub is_open: bool,
    globals: NameMap<'a, Declaration>,
    /// The class of what each variable or function result holds.
    holdings: HashMap<Meaning, Instance>,
}

pub struct Text<'a> {
    pub script: &'a Script,
    pub resolution: Resolution<'a>,
}

/// A symbol of one text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Declaration {
    pub text: usize,
    pub symbol: SymbolId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Declared(Declaration),
    /// A variable that nothing declares, known by the index of its first use.
    Implicit(usize),
    Predefined(Predefined),
    /// A member of an object of unknown class, or one that its class lacks; or a class that nothing declares.
    Unknown,
}

impl<'a> Model<'a> {
    pub fn new(scripts: impl IntoIterator<Item = &'a Script>) -> Self {
        let text = |script: &'a Script| Text { script, resolution: Resolution::of_program(&script.tree) };
        let texts: Vec<_> = scripts.into_iter().map(text).collect();
        let (mut uses, mut globals) = (Vec::new(), NameMap::default());
        for (text, Text { script, resolution }) in texts.iter().enumerate() {
            uses::collect(text, &script.tree.body, resolution, &mut uses);
            for &symbol in &resolution.scopes[TOP_LEVEL].symbols {
                globals.insert(Key(&resolution.symbols[symbol].name.text), Declaration { text, symbol });
            }
        }
        let mut model = Self { texts, uses, is_open: false, globals, holdings: HashMap::new() };
        model.bind_names();
        model.is_open = late::is_open(&model);
        model.bind_members();
        model
    }

    fn bind_names(&mut self) {
        let mut free: HashMap<(Option<(usize, ScopeId)>, Key<'a>), Meaning> = HashMap::new();
        for index in 0..self.uses.len() {
            let used @ &Use { text, scope, name, owner: None, role, .. } = &self.uses[index] else { continue };
            let own = self.texts[text].resolution.lookup(scope, &name.text, used.usage());
            let declared =
                own.map(|symbol| Declaration { text, symbol }).or(self.globals.get(&Key(&name.text)).copied());
            self.uses[index].meaning = match declared {
                Some(declaration) => Meaning::Declared(declaration),
                None if role == Role::Instantiated && !name.is(Special::RegExp.name()) => Meaning::Unknown,
                None => {
                    let home = (!self.is_free_at_top_level(name)).then_some((text, scope));
                    *free.entry((home, Key(&name.text))).or_insert_with(|| self.free_meaning(index))
                }
            };
        }
    }

    fn is_free_at_top_level(&self, name: &Name) -> bool {
        self.texts.iter().any(|text| text.resolution.scopes[TOP_LEVEL].free(&name.text).is_some())
    }

    fn free_meaning(&self, first_use: usize) -> Meaning {
        let Use { text, scope, name, .. } = self.uses[first_use];
        let resolution = &self.texts[text].resolution;
        let is_resized = resolution.scopes[scope].free(&name.text).is_some_and(|it| it.usage.contains(Usage::RESIZED));
        let is_hidden = is_resized || resolution.loops_with_builtin(scope, &name.text);
        Predefined::named(&name.text).filter(|_| !is_hidden).map_or(Meaning::Implicit(first_use), Meaning::Predefined)
    }

    pub fn name(&self, declaration: Declaration) -> &'a Name {
        self.texts[declaration.text].resolution.symbols[declaration.symbol].name
    }

    pub fn kind(&self, declaration: Declaration) -> SymbolKind<'a> {
        self.texts[declaration.text].resolution.symbols[declaration.symbol].kind
    }

    pub fn scope(&self, declaration: Declaration) -> ScopeId {
        self.texts[declaration.text].resolution.symbols[declaration.symbol].scope
    }

    pub fn declared_in(&self, text: usize, scope: ScopeId) -> impl Iterator<Item = Declaration> {
        self.texts[text].resolution.scopes[scope].symbols.iter().map(move |&symbol| Declaration { text, symbol })
    }

    /// What code in `scope` can name, innermost first.
    pub fn visible(&self, text: usize, scope: ScopeId) -> impl Iterator<Item = Declaration> {
        let own = self.texts[text].resolution.enclosing(scope).flat_map(move |scope| self.declared_in(text, scope));
        let others = (0..self.texts.len()).filter(move |&other| other != text);
        own.chain(others.flat_map(|other| self.declared_in(other, TOP_LEVEL)))
    }

    /// The procedure that a use calls to read or run it, and the scope of its body. Of a property, that is the `Get`.
    pub fn callee(&self, meaning: Meaning) -> Option<(&'a Procedure, usize, ScopeId)> {
        use vbsc_frontend::syntax::ast::ProcedureKind::{PropertyGet, PropertyLet, PropertySet};
        let Meaning::Declared(declaration) = meaning else { return None };
        let SymbolKind::Procedure(procedure, body) = self.kind(declaration) else { return None };
        if !matches!(procedure.kind, PropertyLet | PropertySet) {
            return Some((procedure, declaration.text, body));
        }
        self.declared_in(declaration.text, self.scope(declaration)).find_map(|sibling| match self.kind(sibling) {
            SymbolKind::Procedure(get, body) if get.kind == PropertyGet && get.name.is(&procedure.name.text) => {
                Some((get, sibling.text, body))
            }
            _ => None,
        })
    }

    /// The one meaning that a function shares with its result variable, and a property's accessors with each other.
    pub fn canonical(&self, meaning: Meaning) -> Meaning {
        let Meaning::Declared(declaration @ Declaration { text, .. }) = meaning else { return meaning };
        let (scopes, scope) = (&self.texts[text].resolution.scopes, self.scope(declaration));
        let home = match self.kind(declaration) {
            SymbolKind::Result => scopes[scope].parent,
            SymbolKind::Procedure(..) => Some(scope),
            _ => None,
        };
        let symbol = home.and_then(|home| scopes[home].declared(&self.name(declaration).text));
        symbol.map_or(meaning, |symbol| Meaning::Declared(Declaration { text, symbol }))
    }

    /// The class whose member `scope` is.
    pub fn class_around(&self, text: usize, scope: ScopeId) -> Option<ScopeId> {
        let resolution = &self.texts[text].resolution;
        resolution.enclosing(scope).find(|&scope| matches!(resolution.scopes[scope].kind, ScopeKind::Class(_)))
    }
}
