//! Lays out a module: numbers its procedures and classes, finds its implicit globals, and lowers each body.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use super::environment::{Context, Environment, Global};
use super::names::is_predefined;
use super::procedure;
use super::tables::Tables;
use crate::builtins::Special;
use crate::ir::{self, ClassId, Declaration, Declared, FieldId, Member, ProcId, UnitId};
use crate::resolve::{Key, NameMap, Resolution, ScopeId, ScopeKind, SymbolId, SymbolKind, Usage};
use crate::source::{LineIndex, Source, Span};
use crate::syntax::ast;

/// One unit, parsed and resolved.
pub(super) struct Text<'a> {
    file: Option<&'a str>,
    source: &'a Source,
    pub code: Code<'a>,
    /// The literals that top-level code is given each time that it runs, by offset.
    pub holes: &'a [(u32, ast::Literal)],
    pub lines: LineIndex,
    pub resolution: Resolution<'a>,
    /// The free names that are global variables because of how top-level code uses them, and whether by `ReDim`.
    pub implicit: NameMap<'a, bool>,
    /// The procedure that each scope other than a class becomes.
    pub procedures: SecondaryMap<ScopeId, Option<ProcId>>,
    pub classes: SecondaryMap<ScopeId, Option<ClassId>>,
    pub fields: SecondaryMap<SymbolId, Option<FieldId>>,
}

#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    Program(&'a ast::Program),
    Expression(&'a ast::Expr),
}

/// What every body in the module can rely on.
pub(super) struct Layout<'a> {
    pub texts: PrimaryMap<UnitId, Text<'a>>,
    pub environment: &'a dyn Environment,
    pub context: Context,
    pub is_open: bool,
    /// Whether `x(a(0))` can write `a(0)`, which takes a default member with a ByRef parameter.
    pub defaults_take_references: bool,
    /// Whether the program has a terminator and may say `WScript.Quit`. The interpreter's loops always look for a halt.
    pub terminators_may_quit: bool,
    /// The names that any unit declares at top level, and whether each is only ever a procedure.
    pub declared: NameMap<'a, bool>,
    /// Of every class.
    public_fields: NameMap<'a, ()>,
}

impl<'a> Text<'a> {
    pub fn program(file: Option<&'a str>, source: &'a Source, tree: &'a ast::Program) -> Self {
        Self::new(file, source, Code::Program(tree), Resolution::of_program(tree))
    }

    pub fn expression(source: &'a Source, tree: &'a ast::Expr) -> Self {
        Self::new(None, source, Code::Expression(tree), Resolution::of_expression(tree))
    }

    fn new(file: Option<&'a str>, source: &'a Source, code: Code<'a>, resolution: Resolution<'a>) -> Self {
        Self {
            file,
            source,
            code,
            holes: &[],
            lines: LineIndex::new(source.text()),
            resolution,
            implicit: NameMap::default(),
            procedures: SecondaryMap::new(),
            classes: SecondaryMap::new(),
            fields: SecondaryMap::new(),
        }
    }

    pub fn is_explicit(&self) -> bool {
        matches!(self.code, Code::Program(program) if program.option_explicit)
    }

    pub fn procedure(&self, scope: ScopeId) -> ProcId {
        self.procedures[scope].expect("every scope with code is numbered")
    }

    /// The top-level declarations that serve their names.
    fn globals(&self) -> impl Iterator<Item = (&'a ast::Name, SymbolKind<'a>)> {
        let top = &self.resolution.scopes[Resolution::TOP_LEVEL];
        top.symbols.iter().filter_map(|&id| {
            let symbol = self.resolution.symbols[id];
            (top.declared(&symbol.name.text) == Some(id)).then_some((symbol.name, symbol.kind))
        })
    }

    fn has_default_with_references(&self) -> bool {
        self.resolution.scopes.values().any(|scope| match scope.kind {
            ScopeKind::Class(class) => {
                class.procedures.iter().filter(|procedure| procedure.is_default).any(|default| {
                    let accessors = class.procedures.iter().filter(|accessor| accessor.name.is(&default.name.text));
                    accessors.flat_map(|accessor| &accessor.parameters).any(|parameter| !parameter.by_val)
                })
            }
            ScopeKind::TopLevel | ScopeKind::Procedure(_) => false,
        })
    }
}

pub(super) fn lower<'a>(texts: Vec<Text<'a>>, environment: &'a dyn Environment, context: Context) -> ir::Module {
    let layout = Layout::new(texts, environment, context);
    let mut tables =
        Tables::with_capacity(layout.texts[UnitId::MAIN].resolution.scopes[Resolution::TOP_LEVEL].free.len());
    let mut module = ir::Module::default();
    for (unit, text) in &layout.texts {
        let declarations = layout.declarations(unit, &mut tables);
        for (id, scope) in &text.resolution.scopes {
            if let ScopeKind::Class(class) = scope.kind {
                module.outline.classes.push(class_outline(text, id, class, &mut tables));
            } else {
                let (procedure, body) = procedure::lower(&layout, unit, id, &mut tables);
                module.outline.procedures.push(procedure);
                module.bodies.push(body);
            }
        }
        let top_level = text.procedure(Resolution::TOP_LEVEL);
        let whole = Span::new(0, text.source.text().len() as u32);
        module.outline.units.push(ir::Unit {
            file: text.file.map(str::to_owned),
            text: (unit != UnitId::MAIN).then(|| text.source.utf16(whole)),
            declarations,
            top_level,
            captures: module.bodies[top_level].refs.clone(),
        });
    }
    module.outline.names = tables.names;
    module.outline.constants = tables.constants;
    module.outline.is_open = layout.is_open;
    module
}

impl<'a> Layout<'a> {
    fn new(mut texts: Vec<Text<'a>>, environment: &'a dyn Environment, context: Context) -> Self {
        number(&mut texts);
        let mut declared = NameMap::default();
        for (name, kind) in texts.iter().flat_map(Text::globals) {
            *declared.entry(Key(&name.text)).or_insert(true) &= matches!(kind, SymbolKind::Procedure(..));
        }
        let mentions = |name| texts[0].resolution.mentions(name);
        let is_open = context != Context::Program
            || texts.len() > 1
            || texts[0].resolution.has_me_outside_class
            || [Special::Eval, Special::Execute, Special::ExecuteGlobal].map(Special::name).into_iter().any(mentions);
        let defaults_take_references = is_open || mentions("GetRef") || texts[0].has_default_with_references();
        let symbols = texts.iter().flat_map(|text| text.resolution.symbols.values());
        let public_fields = symbols
            .filter(
                |symbol| matches!(symbol.kind, SymbolKind::Field(field) if field.visibility == ast::Visibility::Public),
            )
            .map(|symbol| (Key(&symbol.name.text), ()))
            .collect();
        let terminators_may_quit = context == Context::Program
            && ["class_terminate", "quit"]
                .iter()
                .all(|word| texts.iter().any(|text| text.source.text().to_ascii_lowercase().contains(word)));
        let texts = texts.into();
        let mut layout = Self {
            texts,
            environment,
            context,
            is_open,
            defaults_take_references,
            terminators_may_quit,
            declared,
            public_fields,
        };
        if !layout.runs_in_procedure() {
            for unit in layout.texts.keys() {
                layout.texts[unit].implicit = layout.implicit_globals(&layout.texts[unit]);
            }
        }
        layout
    }

    /// Whether top-level code is late text in a procedure, so that what it declares belongs to that call.
    pub fn runs_in_procedure(&self) -> bool {
        matches!(self.context, Context::Procedure | Context::Method)
    }

    pub fn has_public_field(&self, name: &ast::Name) -> bool {
        self.public_fields.contains_key(&Key(&name.text))
    }

    fn implicit_globals(&self, text: &Text<'a>) -> NameMap<'a, bool> {
        // Late text may yet make a constant or a procedure of a name that is only passed.
        let mut written = NameMap::default();
        if !self.is_open {
            let free = text.resolution.scopes.values().flat_map(|scope| &scope.free);
            let writes = free.filter(|free| free.usage.intersects(Usage::ASSIGNED | Usage::PASSED | Usage::RESIZED));
            written.extend(writes.map(|free| (Key(&free.first_use.text), ())));
        }
        let free = text.resolution.scopes[Resolution::TOP_LEVEL].free.iter();
        free.filter_map(|free| {
            let name = free.first_use.text.as_str();
            let resized = free.usage.contains(Usage::RESIZED);
            let assigned = free.usage.contains(Usage::ASSIGNED) || written.contains_key(&Key(name));
            let is_available =
                || !is_predefined(name) || text.resolution.loops_with_builtin(Resolution::TOP_LEVEL, name);
            let implied = resized || (assigned && !text.is_explicit() && is_available());
            (implied && !self.is_taken(name)).then_some((Key(name), resized))
        })
        .collect()
    }

    /// Whether the engine has the name, or any unit declares it as something other than a variable.
    fn is_taken(&self, name: &str) -> bool {
        let declares = |text: &Text| {
            let symbol = text.resolution.lookup(Resolution::TOP_LEVEL, name, Usage::READ);
            symbol.is_some_and(|symbol| !matches!(text.resolution.symbols[symbol].kind, SymbolKind::Variable(_)))
        };
        self.environment.global(name) != Global::Unknown || self.texts.values().any(declares)
    }

    fn declarations(&self, unit: UnitId, tables: &mut Tables<'a>) -> Vec<Declaration> {
        let text = &self.texts[unit];
        let mut declarations = Vec::new();
        for (name, kind) in text.globals() {
            let declared = match kind {
                SymbolKind::Constant(literal) => Declared::Constant(tables.literal(literal)),
                SymbolKind::Procedure(_, scope) => Declared::Procedure(text.procedure(scope)),
                SymbolKind::Class(_, scope) => Declared::Class(text.classes[scope].expect("classes are numbered")),
                SymbolKind::Variable(_) | SymbolKind::Parameter(_) | SymbolKind::Result | SymbolKind::Field(_) => {
                    Declared::Variable
                }
            };
            declarations.push(Declaration { name: tables.name(&name.text), declared });
        }
        for free in &text.resolution.scopes[Resolution::TOP_LEVEL].free {
            let name = free.first_use.text.as_str();
            if let Some(&resized) = text.implicit.get(&Key(name)) {
                // An include's `ReDim` may be of an array that already exists.
                let declared = if resized && unit == UnitId::MAIN { Declared::Variable } else { Declared::Implicit };
                declarations.push(Declaration { name: tables.name(name), declared });
            }
        }
        declarations
    }
}

/// Numbers procedures and classes in the order in which [`lower`] makes them.
fn number(texts: &mut [Text]) {
    let (mut procedures, mut classes) = ((0..).map(ProcId::new), (0..).map(ClassId::new));
    for text in texts {
        for (id, scope) in &text.resolution.scopes {
            if let ScopeKind::Class(class) = scope.kind {
                text.classes[id] = classes.next();
                for (index, &field) in scope.symbols[..class.fields.len()].iter().enumerate() {
                    text.fields[field] = Some(FieldId::new(index));
                }
            } else {
                text.procedures[id] = procedures.next();
            }
        }
    }
}

fn class_outline<'a>(text: &Text<'a>, scope: ScopeId, class: &'a ast::Class, tables: &mut Tables<'a>) -> ir::Class {
    let mut outline = ir::Class {
        name: tables.name(&class.name.text),
        fields: PrimaryMap::new(),
        members: Vec::new(),
        default: None,
        initialize: None,
        terminate: None,
    };
    let mut positions = rustc_hash::FxHashMap::default();
    for &symbol in &text.resolution.scopes[scope].symbols {
        let symbol = text.resolution.symbols[symbol];
        let name = tables.name(&symbol.name.text);
        match symbol.kind {
            SymbolKind::Field(field) => {
                let bounds = field.variable.bounds.as_ref().map(|bounds| bounds.iter().map(|&b| bound(b)).collect());
                let id = outline.fields.push(ir::Field { name, bounds });
                outline.members.push((name, Member::Field(id, visibility(field.visibility))));
            }
            SymbolKind::Procedure(procedure, scope) => {
                let id = text.procedure(scope);
                let position = *positions.entry(name).or_insert_with(|| {
                    outline.members.push((name, Member::Procedures { get: None, let_: None, set: None }));
                    outline.members.len() - 1
                });
                if let Member::Procedures { get, let_, set } = &mut outline.members[position].1 {
                    let accessor = match procedure::access(procedure.kind) {
                        ir::Access::Get => get,
                        ir::Access::Let => let_,
                        ir::Access::Set => set,
                    };
                    *accessor = Some((id, visibility(procedure.visibility)));
                }
                if procedure.is_default {
                    outline.default = Some(name);
                }
                if matches!(procedure.kind, ast::ProcedureKind::Sub | ast::ProcedureKind::Function) {
                    if procedure.name.is("Class_Initialize") {
                        outline.initialize = Some(id);
                    } else if procedure.name.is("Class_Terminate") {
                        outline.terminate = Some(id);
                    }
                }
            }
            _ => {}
        }
    }
    outline
}

/// A declared upper bound. One beyond a Long runs out of memory just as the largest Long does.
pub(super) fn bound(declared: u32) -> i32 {
    i32::try_from(declared).unwrap_or(i32::MAX)
}

fn visibility(visibility: ast::Visibility) -> ir::Visibility {
    match visibility {
        ast::Visibility::Public => ir::Visibility::Public,
        ast::Visibility::Private => ir::Visibility::Private,
    }
}
