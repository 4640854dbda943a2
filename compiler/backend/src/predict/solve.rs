//! Runs every instruction over the graph of hints until nothing changes.

use std::collections::BTreeMap;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{
    Arithmetic, Assignment, BlockId, Body, ClassId, Constant, Declared, FieldId, Inst, LateKind, Local, Logic, Member,
    Module, NameId, Op, Operand, Passing, Place, ProcId, Ref, Temp, Unary,
};

use super::graph::{Graph, Node};
use super::operators::{self, Growth};
use super::{FrameHints, Hint, Objects, Predictions};
use crate::kinds::Kinds;

mod arrays;
mod choosers;
mod objects;
mod unset;

use choosers::Choice;
use unset::Sum;

/// Hints only guide the optimiser, so a program that needs more rounds than this is merely slower.
const MAX_ROUNDS: usize = 16;

#[derive(Clone, Default)]
struct FrameNodes {
    locals: PrimaryMap<Local, Node>,
    /// What each parameter holds, and what the procedure writes to it.
    refs: PrimaryMap<Ref, (Node, Node)>,
    temps: PrimaryMap<Temp, Node>,
    /// The element, field or variable that a temporary was read from or lends.
    origins: SecondaryMap<Temp, Option<Node>>,
    sums: SecondaryMap<Temp, Option<Sum>>,
}

struct Solver<'m> {
    module: &'m Module,
    graph: Graph,
    frames: PrimaryMap<ProcId, FrameNodes>,
    globals: PrimaryMap<NameId, Node>,
    constants: Vec<Node>,
    fields: PrimaryMap<ClassId, PrimaryMap<FieldId, Node>>,
    members: FxHashMap<NameId, Vec<(ClassId, Member)>>,
    bindings: SecondaryMap<NameId, Option<Declared>>,
    /// The procedures that `GetRef` may find.
    referenced: BTreeMap<String, ProcId>,
    choices: PrimaryMap<ProcId, Option<Vec<(Choice, Assignment)>>>,
    calls: SecondaryMap<ProcId, Vec<(BlockId, ProcId)>>,
    /// Set once nothing more can be learnt otherwise: from then on, what was never assigned is Empty.
    assumes_empty: bool,
    procedure: ProcId,
    block: BlockId,
}

pub fn predict(module: &Module) -> Predictions {
    let mut solver = Solver::new(module);
    solver.settle();
    solver.assume_unseen_callers();
    if module.outline.is_open {
        solver.assume_unseen_assignments();
    }
    solver.settle();
    solver.assume_unset_results();
    solver.assumes_empty = true;
    solver.settle();
    solver.finish()
}

impl<'m> Solver<'m> {
    fn new(module: &'m Module) -> Solver<'m> {
        let outline = &module.outline;
        let mut graph = Graph::default();
        let mut seeded = |hint: Hint| {
            let node = graph.node();
            if hint != Hint::default() {
                graph.add(node, hint);
            }
            node
        };
        let constant_hint = |constant: &Constant| match constant {
            Constant::Err => Objects::ERR.into(),
            Constant::Long(long) => Hint { is_huge: long.unsigned_abs() > 1 << 22, ..Kinds::LONG.into() },
            _ => Kinds::of_constant(constant).into(),
        };
        let constants: Vec<_> = outline.constants.values().map(|constant| seeded(constant_hint(constant))).collect();
        let mut bindings = SecondaryMap::new();
        for declaration in outline.units.values().flat_map(|unit| &unit.declarations) {
            if declaration.declared != Declared::Implicit || Option::is_none(&bindings[declaration.name]) {
                bindings[declaration.name] = Some(declaration.declared);
            }
        }
        let global_hint = |name| match bindings[name] {
            Some(Declared::Constant(constant)) => constant_hint(&outline.constants[constant]),
            _ => Hint::default(),
        };
        let globals = outline.names.keys().map(|name| seeded(global_hint(name))).collect();
        let mut members = FxHashMap::<_, Vec<_>>::default();
        let mut fields = PrimaryMap::new();
        for (id, class) in &outline.classes {
            class.members.iter().for_each(|&(name, member)| members.entry(name).or_default().push((id, member)));
            let kinds =
                class.fields.values().map(|field| if field.bounds.is_some() { Kinds::ARRAYS } else { Kinds::NONE });
            fields.push(kinds.map(|kinds| seeded(kinds.into())).collect());
        }
        let mut frames = PrimaryMap::new();
        for (body, procedure) in module.bodies.values().zip(outline.procedures.values()) {
            let receiver = procedure.class.map(|class| Hint::from(Objects::class(class))).unwrap_or_default();
            let local_hint = |local| if Some(local) == body.me { receiver } else { Hint::default() };
            frames.push(FrameNodes {
                locals: body.locals.keys().map(|local| seeded(local_hint(local))).collect(),
                refs: body.refs.keys().map(|_| (seeded(Hint::default()), seeded(Hint::default()))).collect(),
                temps: body.temps.keys().map(|_| seeded(Hint::default())).collect(),
                origins: SecondaryMap::new(),
                sums: SecondaryMap::new(),
            });
        }
        Solver {
            module,
            graph,
            frames,
            globals,
            constants,
            fields,
            members,
            referenced: objects::referenced_procedures(module, &bindings),
            bindings,
            choices: module.bodies.keys().map(|id| choosers::choices(module, id)).collect(),
            calls: SecondaryMap::new(),
            assumes_empty: false,
            procedure: ProcId::from_u32(0),
            block: Body::ENTRY,
        }
    }

    fn settle(&mut self) {
        for _ in 0..MAX_ROUNDS {
            self.graph.changed = false;
            for (id, body) in &self.module.bodies {
                self.procedure = id;
                self.calls[id].clear();
                for (block_id, block) in &body.blocks {
                    self.block = block_id;
                    for (position, inst) in block.insts.iter().enumerate() {
                        self.step(inst, block.insts.get(position + 1));
                    }
                }
            }
            if !self.graph.changed {
                return;
            }
        }
    }

    /// What only late text or a host calls could be given anything.
    fn assume_unseen_callers(&mut self) {
        let mut called = EntitySet::new();
        self.calls.values().flatten().for_each(|&(_, callee)| _ = called.insert(callee));
        for (id, procedure) in self.module.outline.procedures.iter().filter(|&(id, _)| !called.contains(id)) {
            for parameter in &procedure.parameters {
                let node = self.parameter(id, parameter.passing);
                self.graph.add(node, Hint::ANYTHING);
            }
        }
    }

    /// What only late text assigns could be anything.
    fn assume_unseen_assignments(&mut self) {
        for &node in self.globals.values().chain(self.fields.values().flat_map(PrimaryMap::values)) {
            if !self.graph.has_source(node) {
                self.graph.add(node, Hint::ANYTHING);
            }
        }
    }

    fn finish(mut self) -> Predictions {
        let graph = &mut self.graph;
        let procedures = (self.frames.values())
            .map(|frame| FrameHints {
                locals: frame.locals.iter().map(|(local, &node)| (local, graph.final_hint(node))).collect(),
                refs: frame.refs.iter().map(|(id, &(node, _))| (id, graph.final_hint(node))).collect(),
                temps: frame.temps.iter().map(|(temp, &node)| (temp, graph.final_hint(node))).collect(),
            })
            .collect();
        Predictions {
            procedures,
            globals: self.globals.iter().map(|(name, &node)| (name, graph.final_hint(node))).collect(),
            fields: self
                .fields
                .values()
                .map(|nodes| nodes.values().map(|&node| graph.final_hint(node)).collect())
                .collect(),
            bindings: self.bindings,
            calls: self.calls,
            escaping: self.referenced.into_values().collect(),
        }
    }

    fn frame(&self) -> &FrameNodes {
        &self.frames[self.procedure]
    }

    fn parameter(&self, procedure: ProcId, passing: Passing) -> Node {
        match passing {
            Passing::ByVal(local) => self.frames[procedure].locals[local],
            Passing::ByRef(id) => self.frames[procedure].refs[id].0,
        }
    }

    fn place(&self, place: Place) -> Node {
        match place {
            Place::Local(local) => self.frame().locals[local],
            Place::Temp(temp) | Place::Lent(temp) => self.frame().temps[temp],
            Place::Ref(id) => self.frame().refs[id].0,
            Place::Global(name) => self.globals[name],
            Place::Field(_, field) => {
                let class = self.module.outline.procedures[self.procedure].class;
                self.fields[class.expect("only a member has fields")][field]
            }
        }
    }

    fn operand(&self, operand: Operand) -> Node {
        match operand {
            Operand::Const(constant) => self.constants[constant.as_u32() as usize],
            Operand::Borrow(place) => self.place(place),
            Operand::Move(temp) => self.frame().temps[temp],
        }
    }

    fn constant(&self, operand: Operand) -> Option<&'m Constant> {
        let Operand::Const(constant) = operand else { return None };
        Some(&self.module.outline.constants[constant])
    }

    /// The nodes that a write to `place` reaches.
    fn written(&self, place: Place) -> impl Iterator<Item = Node> + use<> {
        let beyond = match place {
            Place::Ref(id) => Some(self.frame().refs[id].1),
            Place::Lent(loan) => self.frame().origins[loan],
            _ => None,
        };
        std::iter::once(self.place(place)).chain(beyond)
    }

    fn write(&mut self, from: Node, place: Place) {
        self.written(place).for_each(|node| self.graph.flow(from, node));
    }

    fn write_hint(&mut self, hint: impl Into<Hint>, place: Place) {
        let hint = hint.into();
        let own = self.place(place);
        for node in self.written(place) {
            self.graph.add(node, hint);
            if hint.kinds.meets(Kinds::ARRAYS) {
                self.graph.flow(node, own);
            }
        }
    }

    fn give(&mut self, inst: &Inst, hint: impl Into<Hint>) {
        if let Some(result) = inst.result {
            self.graph.add(self.frame().temps[result], hint);
        }
    }

    fn give_from(&mut self, inst: &Inst, from: Node) {
        if let Some(result) = inst.result {
            self.graph.flow(from, self.frame().temps[result]);
            self.frames[self.procedure].origins[result] = Some(from);
        }
    }

    /// What an operator sees of an operand.
    fn value(&mut self, operand: Operand) -> Hint {
        let mut hint = self.graph.hint(self.operand(operand));
        if hint.kinds.is_empty() && self.assumes_empty {
            hint.kinds = Kinds::EMPTY;
            self.expect_empty(operand);
        } else if hint.kinds.meets(Kinds::OBJECT) && !hint.is_anything() {
            hint = Hint { kinds: hint.kinds - Kinds::REFERENCE, ..hint } | self.default_value(hint.objects);
        }
        hint
    }

    /// Notes that a variable, or the one that a temporary was read from, may be read before it is assigned.
    fn expect_empty(&mut self, operand: Operand) {
        let Some(place) = operand.place() else { return };
        let origin = if let Place::Temp(temp) = place { self.frame().origins[temp] } else { None };
        self.written(place).chain(origin).for_each(|node| self.graph.add(node, Kinds::EMPTY));
    }

    fn step(&mut self, inst: &Inst, next: Option<&Inst>) {
        match (inst.op, &inst.operands[..]) {
            (Op::Copy, &[value]) => self.give_from(inst, self.operand(value)),
            (Op::Store(place, assignment), &[value]) => {
                for node in self.written(place) {
                    self.assign(value, assignment, node);
                }
            }
            (Op::Unary(Unary::Negate) | Op::ForBound, &[value]) => {
                let hint = operators::numeric(self.value(value));
                self.give(inst, hint);
            }
            (Op::Unary(Unary::Not), &[value]) => {
                let hint = self.value(value);
                self.give(inst, operators::logic(Logic::Xor, hint, hint));
            }
            (Op::Arithmetic(op), &[left, right]) => {
                let (first, second, growth) = (self.value(left), self.value(right), self.growth(op, inst, next));
                self.give(inst, operators::arithmetic(op, first, second, growth));
                if let (Arithmetic::Add | Arithmetic::Subtract, Some(sum)) = (op, inst.result) {
                    self.note_sum(sum, left, |first| operators::arithmetic(op, first, second, growth));
                }
            }
            (Op::Logic(op), &[left, right]) => {
                let hint = operators::logic(op, self.value(left), self.value(right));
                self.give(inst, hint);
            }
            (Op::Compare(..), &[left, right]) => {
                let null = (self.value(left).kinds | self.value(right).kinds) & Kinds::NULL;
                self.give(inst, Kinds::BOOLEAN | null);
            }
            (Op::Truth, &[value]) => _ = self.value(value),
            (Op::Concat, _) => self.give(inst, Kinds::STRING),
            (Op::Append(place), _) => self.write_hint(Kinds::STRING, place),
            (Op::Is | Op::Case(_) | Op::ForTest | Op::EachAdvance { .. }, _) => self.give(inst, Kinds::BOOLEAN),
            (Op::ForStart, &[start, limit, step]) => {
                // The bounds are usually far from outgrowing a Long, whatever arithmetic made them.
                let [start, limit, step] = [start, limit, step].map(|bound| self.value(bound).kinds.into());
                let widest = |left, right| operators::arithmetic(Arithmetic::Add, left, right, Growth::Counting);
                self.give(inst, widest(widest(start, limit), step));
            }
            (Op::ForStep, &[counter, step]) => {
                let [counter, step] = [counter, step].map(|operand| self.value(operand).kinds.into());
                self.give(inst, operators::arithmetic(Arithmetic::Add, counter, step, Growth::Counting));
            }
            (Op::Index(_), [base, arguments @ ..]) => self.index(inst, self.operand(*base), arguments),
            (Op::Lend(place, _), arguments) => self.index(inst, self.place(place), arguments),
            (Op::StoreIndex(place, assignment, _), arguments) => {
                self.store_index(inst, self.place(place), assignment, arguments)
            }
            (Op::Dim(place) | Op::ReDim { place, .. }, _) => self.write_hint(Kinds::ARRAYS, place),
            (Op::Locate { name, implicit, .. }, _) => self.locate(inst, name, implicit),
            (Op::Call { name, .. }, arguments) => self.call_name(inst, name, arguments),
            (Op::Builtin(_, name), arguments) if self.bindings[name].is_some() => self.call_name(inst, name, arguments),
            (Op::Builtin(builtin, _), arguments) => self.builtin(inst, builtin, arguments),
            (Op::CallDirect(callee), operands) => {
                let receivers = usize::from(self.module.outline.procedures[callee].class.is_some());
                self.call(inst, callee, &operands[receivers..]);
            }
            (Op::Member { name, access, .. }, [object, arguments @ ..]) => {
                self.member(inst, self.operand(*object), name, access, arguments);
            }
            (Op::New(name), _) => self.instantiate(inst, name),
            (Op::NewRegExp, _) => self.give(inst, Objects::FOREIGN),
            (Op::Late(LateKind::Eval), _) => self.give(inst, Hint::ANYTHING),
            (Op::EachStart { source, .. }, &[collection]) => {
                self.graph.flow(self.operand(collection), self.frame().locals[source])
            }
            (Op::EachElement { source, .. }, _) => self.each_element(inst, self.frame().locals[source]),
            _ => {}
        }
    }

    fn assign(&mut self, value: Operand, assignment: Assignment, to: Node) {
        let from = self.operand(value);
        if let Some(sum) = self.running_total(value, to) {
            self.accumulate(sum, from, to);
        } else if assignment == Assignment::Let && self.graph.hint(from).objects.are_instances() {
            let hint = self.value(value);
            self.graph.add(to, hint);
        } else {
            self.graph.flow(from, to);
        }
    }

    fn growth(&mut self, op: Arithmetic, inst: &Inst, next: Option<&Inst>) -> Growth {
        let mut constants = inst.operands.iter().filter_map(|&operand| self.constant(operand));
        if op != Arithmetic::Multiply {
            return if constants.any(operators::is_small_step) { Growth::Counting } else { Growth::Ordinary };
        }
        let compounds =
            next.and_then(|next| next.op.target()).is_some_and(|to| inst.operands.contains(&Operand::Borrow(to)));
        let own_result = self.module.bodies[self.procedure].result.map(|result| self.frame().locals[result]);
        let is_recursive = |operand: &Operand| matches!(*operand, Operand::Move(temp) if self.frame().origins[temp].is_some_and(|from| Some(from) == own_result));
        // A small constant bounds the product, however the other operand started.
        let factors =
            inst.operands.iter().filter(|operand| operand.place().is_none() || constants.clone().next().is_none());
        let nodes: Vec<_> = factors.map(|&operand| self.operand(operand)).collect();
        let is_explosive = compounds
            || inst.operands.iter().any(is_recursive)
            || nodes.into_iter().any(|node| self.graph.hint(node).is_huge);
        if is_explosive { Growth::Explosive } else { Growth::Ordinary }
    }

    fn locate(&mut self, inst: &Inst, name: NameId, implicit: Option<Local>) {
        match (self.bindings[name], implicit) {
            (Some(Declared::Procedure(callee)), _) => self.call(inst, callee, &[]),
            (Some(_), _) => self.give_from(inst, self.globals[name]),
            (None, Some(local)) => self.give_from(inst, self.frame().locals[local]),
            (None, None) => self.give(inst, Hint::ANYTHING),
        }
    }

    fn call_name(&mut self, inst: &Inst, name: NameId, arguments: &[Operand]) {
        match self.bindings[name] {
            Some(Declared::Procedure(callee)) => self.call(inst, callee, arguments),
            Some(_) => self.index(inst, self.globals[name], arguments),
            None => self.give(inst, Hint::ANYTHING),
        }
    }

    fn call(&mut self, inst: &Inst, callee: ProcId, arguments: &[Operand]) {
        let parameters = &self.module.outline.procedures[callee].parameters;
        if parameters.len() != arguments.len() {
            return;
        }
        self.calls[self.procedure].push((self.block, callee));
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            self.graph.flow(self.operand(argument), self.parameter(callee, parameter.passing));
            if let (Passing::ByRef(id), Operand::Borrow(place)) = (parameter.passing, argument) {
                self.write(self.frames[callee].refs[id].1, place);
            }
        }
        if let (Some(choices), Some(temp)) = (self.choices[callee].clone(), inst.result) {
            for (choice, assignment) in choices {
                let chosen = match choice {
                    Choice::Argument(position) => arguments[position],
                    Choice::Constant(constant) => constant,
                };
                self.assign(chosen, assignment, self.frame().temps[temp]);
            }
        } else if let Some(result) = self.module.bodies[callee].result {
            self.give_from(inst, self.frames[callee].locals[result]);
        }
    }

    fn builtin(&mut self, inst: &Inst, builtin: Builtin, arguments: &[Operand]) {
        match (builtin, arguments) {
            (Builtin::Array, _) => self.list_of(inst, arguments),
            (Builtin::Split | Builtin::Filter, _) => {
                self.give_array(inst).into_iter().for_each(|items| self.graph.add(items, Kinds::STRING));
            }
            (Builtin::CreateObject, &[prog_id]) => self.give(inst, objects::created(self.constant(prog_id))),
            (Builtin::CreateObject | Builtin::GetObject, _) => self.give(inst, Objects::FOREIGN),
            (Builtin::GetRef, &[name]) => self.give(inst, self.reference_to(name)),
            (Builtin::IsEmpty, &[tested]) => {
                self.expect_empty(tested);
                self.give(inst, Kinds::BOOLEAN);
            }
            _ => {
                let first = arguments.first().map(|&first| self.value(first));
                self.give(inst, operators::builtin(builtin, first));
            }
        }
    }
}
