//! `Eval`, `Execute` and `ExecuteGlobal`: compiling text where it runs, and remembering the result.
//!
//! Text with values pasted into it seldom comes again, but its shape does. So once the cache has stopped keeping every
//! text, it keeps code for the shape, which is given the values each time.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use vbsc_frontend::ir::{self, LateKind, Place, ProcId, UnitId};
use vbsc_frontend::lower::{self, Caller, Global};
use vbsc_frontend::syntax::{Scanned, Template};

use super::surroundings::{Surroundings, caller_place};
use super::{Activation, Module};
use crate::{Arg, Engine, Error, ErrorCode, Name, Result, Str, Value, Variable, convert, interpreter, memory};

/// The cache starts afresh when what it holds weighs this much, each text weighing its length and [`TEXT_WEIGHT`].
const CAPACITY: usize = 1 << 20;
const TEXT_WEIGHT: usize = 64;
/// Beyond this weight, a text or a shape is kept only when it comes again.
const OPEN_CAPACITY: usize = CAPACITY / 16;
const SIGHTINGS: usize = CAPACITY / TEXT_WEIGHT;
/// A longer text is not searched for literals. That also keeps their number within what a frame can capture.
const LONGEST_TEMPLATE: usize = 4096;

#[derive(Default)]
pub(crate) struct LateCache {
    /// `None` is for a shape whose texts each need code of their own.
    texts: RefCell<FxHashMap<Key, Option<Rc<Compiled>>>>,
    weight: Cell<usize>,
    /// Hashes of texts that were not kept, each in the place that it chooses.
    sightings: OnceCell<Box<[Cell<u64>]>>,
}

struct Key {
    /// The serial number of the caller's module and its procedure, or `None` at the top level.
    scope: Option<(u64, ProcId)>,
    is_expression: bool,
    /// Whether `text` has the bytes of a [`Template`]'s shape.
    is_shape: bool,
    text: Str,
}

struct Compiled {
    module: Rc<Module>,
    top_level: ProcId,
    declares: bool,
    /// Where the caller has each captured variable, unless `Execute` declared it.
    captures: Vec<(Name, Option<Place>)>,
    /// What lowering was told about each name. The code is right for as long as these answers are.
    answers: Vec<(Name, Global, Option<Caller>)>,
    /// When the answers last held for an activation in which `Execute` had declared nothing.
    valid_in_epoch: Cell<Option<u64>>,
}

impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Key) -> bool {
        (self.scope, self.is_expression, self.is_shape) == (other.scope, other.is_expression, other.is_shape)
            && (self.text.is_same(&other.text) || self.text == other.text)
    }
}

impl Eq for Key {}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.scope.map_or(0, |(serial, procedure)| serial << 32 | u64::from(procedure.as_u32())));
        state.write(self.text.as_bytes());
    }
}

impl Key {
    fn weight(&self) -> usize {
        TEXT_WEIGHT + if self.is_shape { self.text.byte_len() } else { self.text.len() }
    }
}

impl LateCache {
    pub fn run(&self, engine: &Engine, activation: Option<&Activation>, kind: LateKind, text: Value) -> Result<Value> {
        let value = convert::default_value(engine, &text)?;
        let text = match (value.as_str(), kind) {
            (Some(text), _) => text.clone(),
            (None, LateKind::Eval) => return value.copy(),
            (None, _) => return Err(ErrorCode::TYPE_MISMATCH.into()),
        };
        let activation = activation.filter(|_| kind != LateKind::ExecuteGlobal);
        if let (LateKind::Execute | LateKind::ExecuteGlobal, None) = (kind, activation)
            && let Some((program, unit)) = carried_unit(engine, &text)
        {
            return program.run(engine, unit);
        }

        let scope = activation.map(|activation| activation.procedure()).map(|(module, id)| (module.serial, id));
        let key = Key { scope, is_expression: kind == LateKind::Eval, is_shape: false, text };
        let cached = self.texts.borrow().get(&key).and_then(Option::clone);
        match cached.filter(|compiled| compiled.is_valid(engine, activation)) {
            Some(compiled) => compiled.run(engine, activation, &[]),
            None => self.run_afresh(engine, activation, kind, key),
        }
    }

    #[inline(never)]
    fn run_afresh(&self, engine: &Engine, caller: Option<&Activation>, kind: LateKind, key: Key) -> Result<Value> {
        let mut literals = Vec::new();
        self.compile(engine, caller, kind, key, &mut literals)?.run(engine, caller, &literals)
    }

    /// Gives code for the text, or else for its shape, with the `literals` to give it.
    #[inline(never)]
    fn compile(
        &self,
        engine: &Engine,
        caller: Option<&Activation>,
        kind: LateKind,
        key: Key,
        literals: &mut Vec<Variable>,
    ) -> Result<Rc<Compiled>> {
        engine.check_stack()?;
        if memory::can_run_out() {
            memory::check().and_then(|()| memory::ensure(bytes_to_compile(engine, &key.text)))?;
        }
        let is_kept = self.admits(&key);
        let scanned = Scanned::new(&key.text);
        if !is_kept && key.text.len() <= LONGEST_TEMPLATE {
            let template = scanned.template();
            if let Some(compiled) = self.compile_shape(engine, caller, kind, &key, &scanned, &template)? {
                for (_, literal) in template.literals {
                    literals.push(engine.constant(&literal.into())?.into());
                }
                return Ok(compiled);
            }
        }
        let surroundings = Surroundings::new(engine, caller);
        let module = lower::late(&scanned, kind, &surroundings).map_err(|error| Error::from_diagnostic(&error))?;
        let compiled = Compiled::new(engine, caller, module, surroundings, 0)?;
        if is_kept {
            // The script's string may be a slice of a much longer one, which the cache must not keep alive.
            self.keep(Key { text: key.text.compact()?, ..key }, Some(compiled.clone()));
        }
        Ok(compiled)
    }

    fn compile_shape(
        &self,
        engine: &Engine,
        caller: Option<&Activation>,
        kind: LateKind,
        text: &Key,
        scanned: &Scanned,
        template: &Template,
    ) -> Result<Option<Rc<Compiled>>> {
        if template.literals.is_empty() {
            return Ok(None);
        }
        let key = Key { is_shape: true, text: Str::from_bytes(&template.shape)?, ..*text };
        let cached = self.texts.borrow().get(&key).cloned();
        match cached {
            Some(known) if known.as_ref().is_none_or(|compiled| compiled.is_valid(engine, caller)) => return Ok(known),
            None if !self.admits(&key) => return Ok(None),
            _ => {}
        }
        let surroundings = Surroundings::new(engine, caller);
        let module = lower::template(scanned, template, kind, &surroundings);
        let compiled =
            module.map(|module| Compiled::new(engine, caller, module, surroundings, template.literals.len()));
        let compiled = compiled.transpose()?;
        self.keep(key, compiled.clone());
        Ok(compiled)
    }

    fn admits(&self, key: &Key) -> bool {
        key.weight() <= CAPACITY && (self.weight.get() + key.weight() <= OPEN_CAPACITY || self.has_seen(key))
    }

    fn keep(&self, key: Key, compiled: Option<Rc<Compiled>>) {
        if self.weight.get() + key.weight() > CAPACITY {
            self.clear();
        }
        self.weight.set(self.weight.get() + key.weight());
        self.texts.borrow_mut().insert(key, compiled);
    }

    /// Whether this was asked of the same text lately.
    fn has_seen(&self, key: &Key) -> bool {
        let hash = FxBuildHasher.hash_one(key);
        let sightings = self.sightings.get_or_init(|| vec![Cell::new(0); SIGHTINGS].into());
        sightings[hash as usize % SIGHTINGS].replace(hash) == hash
    }

    pub fn clear(&self) {
        self.texts.borrow_mut().clear();
        self.weight.set(0);
    }
}

/// The most memory that compiling `text` may take, with growing the engine's tables of names.
fn bytes_to_compile(engine: &Engine, text: &[u16]) -> usize {
    const PER_UNIT: usize = 16;
    const PER_TOKEN: usize = 1200;
    const PER_NAME: usize = 128;
    let is = |unit: u16, test: fn(&u8) -> bool| u8::try_from(unit).as_ref().is_ok_and(test);
    let lines = text.split(|&unit| is(unit, |byte| b"\r\n".contains(byte)));
    let unquoted = lines.flat_map(|line| line.split(|&unit| unit == b'"'.into()).step_by(2));
    let count_tokens = |code: &[u16]| {
        let runs = code.chunk_by(|&left, &right| [left, right].iter().all(|&unit| is(unit, u8::is_ascii_alphanumeric)));
        1 + runs.filter(|run| !is(run[0], u8::is_ascii_whitespace)).count()
    };
    text.len() * PER_UNIT + unquoted.map(count_tokens).sum::<usize>() * PER_TOKEN + engine.names.len() * PER_NAME
}

/// The unit of the program that has this text.
#[inline]
fn carried_unit(engine: &Engine, text: &[u16]) -> Option<(Rc<Module>, UnitId)> {
    let program = engine.program.borrow();
    let program = program.as_ref()?;
    let (unit, _) = program.outline.units.iter().find(|(_, unit)| unit.text.as_deref() == Some(text))?;
    Some((program.clone(), unit))
}

impl Compiled {
    /// The module's first captures are that many `literals`.
    fn new(
        engine: &Engine,
        caller: Option<&Activation>,
        module: ir::Module,
        surroundings: Surroundings<'_>,
        literals: usize,
    ) -> Result<Rc<Compiled>> {
        let module = Module::interpreted(engine, module)?;
        let unit = &module.outline.units[UnitId::MAIN];
        let captures = unit.captures.values().skip(literals).map(|&name| &module.names[name]);
        let place = |name| caller.and_then(|caller| caller_place(caller, name));
        Ok(Rc::new(Compiled {
            top_level: unit.top_level,
            declares: !unit.declarations.is_empty(),
            captures: captures.map(|name| (name.clone(), place(name))).collect(),
            valid_in_epoch: Cell::new(
                Some(surroundings.epoch).filter(|_| !caller.is_some_and(Activation::is_extended)),
            ),
            answers: surroundings.into_answers(),
            module,
        }))
    }

    #[inline]
    fn is_valid(&self, engine: &Engine, activation: Option<&Activation>) -> bool {
        let epoch = Some(engine.globals.epoch()).filter(|_| !activation.is_some_and(Activation::is_extended));
        (epoch.is_some() && epoch == self.valid_in_epoch.get()) || self.answers_hold(engine, activation, epoch)
    }

    #[inline(never)]
    fn answers_hold(&self, engine: &Engine, activation: Option<&Activation>, epoch: Option<u64>) -> bool {
        let surroundings = Surroundings::new(engine, activation);
        let holds = self.answers.iter().all(|(name, global, caller)| {
            surroundings.global_meaning(name) == *global && surroundings.caller_meaning(name) == *caller
        });
        if holds && epoch.is_some() {
            self.valid_in_epoch.set(epoch);
        }
        holds
    }

    #[inline(always)]
    fn run(&self, engine: &Engine, activation: Option<&Activation>, literals: &[Variable]) -> Result<Value> {
        if self.declares {
            self.module.declare(engine, UnitId::MAIN, activation)?;
        }
        let mut captured = SmallVec::<[Arg<'_>; 8]>::new();
        literals.iter().for_each(|literal| captured.push(Arg::temporary(literal)));
        if let Some(activation) = activation {
            for (name, place) in &self.captures {
                captured.push(Arg::variable(match *place {
                    // SAFETY: the place is from the scope of this activation's procedure, which is in the cache's key.
                    Some(place) => unsafe { activation.variable(place) },
                    None => &activation.cell(name).variable,
                }));
            }
        }
        let code = self.module.bytecode(self.top_level).expect("late text is interpreted");
        let this = activation.and_then(Activation::this);
        interpreter::run(engine, &self.module, code, this.as_deref(), &captured, activation)
    }
}
