//! Checks that a body keeps the IR's rules. It accepts what the optimiser makes as well as what lowering does.
//!
//! - Every index is in its table, and no edge leads to the entry.
//! - Each instruction has the operands and the result that its operation takes, and an error edge exactly if it can raise.
//! - An error edge only releases temporaries on its way to a `Catch`, which nothing else reaches; only a `Catch` leads to
//!   `Unwind`.
//! - A temporary is used only while it is live. All edges into a block agree on what is live, and nothing is on leaving.
//! - Temporaries that are live together have different frame positions.
//! - A loan is only named by `Lent` and ended by `Release`, and ends before the temporary that it was made from does.
//!
//! It does not check what subtypes values have, nor anything in blocks that cannot be reached beyond their shape.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use super::{
    Access, BlockId, Body, Expectation, Inst, Local, Module, Op, Operand, Outline, Passing, Place, ProcId, Temp,
    Terminator,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// Known if a whole module was verified.
    pub procedure: Option<ProcId>,
    pub block: BlockId,
    pub message: String,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(procedure) = self.procedure {
            write!(f, "{procedure}, ")?;
        }
        write!(f, "{}: {}", self.block, self.message)
    }
}

impl std::error::Error for VerifyError {}

type Check = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

pub fn verify(module: &Module) -> Result<(), VerifyError> {
    for id in module.outline.procedures.keys() {
        let checked = signature(module, id).map_err(at(Body::ENTRY));
        let checked = checked.and_then(|()| verify_body(&module.outline, &module.bodies[id]));
        checked.map_err(|error| VerifyError { procedure: Some(id), ..error })?;
    }
    Ok(())
}

pub fn verify_body(outline: &Outline, body: &Body) -> Result<(), VerifyError> {
    exists(&body.blocks, Body::ENTRY).map_err(at(Body::ENTRY))?;
    let shape = Shape { outline, body };
    for (id, block) in &body.blocks {
        block.insts.iter().try_for_each(|inst| shape.inst(inst)).map_err(at(id))?;
        shape.terminator(&block.terminator).map_err(at(id))?;
    }
    let mut flow = Flow { body, entered: SecondaryMap::new(), pending: vec![(Body::ENTRY, 0, State::default())] };
    while let Some((block, start, state)) = flow.pending.pop() {
        flow.block(block, start, state).map_err(at(block))?;
    }
    Ok(())
}

fn at(block: BlockId) -> impl Fn(String) -> VerifyError {
    move |message| VerifyError { procedure: None, block, message }
}

fn exists<K: EntityRef + fmt::Display, V>(table: &PrimaryMap<K, V>, key: K) -> Check {
    require!(table.is_valid(key), "{key} does not exist");
    Ok(())
}

fn signature(module: &Module, id: ProcId) -> Check {
    exists(&module.bodies, id)?;
    let (procedure, body) = (&module.outline.procedures[id], &module.bodies[id]);
    require!(procedure.class.is_none() || body.me.is_some(), "a member has no receiver");
    body.me.into_iter().chain(body.result).try_for_each(|local| exists(&body.locals, local))?;
    procedure.parameters.iter().try_for_each(|parameter| match parameter.passing {
        Passing::ByVal(local) => exists(&body.locals, local),
        Passing::ByRef(reference) => exists(&body.refs, reference),
    })
}

/// The checks that need no knowledge of what ran before.
struct Shape<'a> {
    outline: &'a Outline,
    body: &'a Body,
}

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Value,
    Nothing,
    /// A value, unless it is a statement.
    Either,
}

impl Shape<'_> {
    fn inst(&self, inst: &Inst) -> Check {
        let op = inst.op;
        let (count, gives) = self.form(op)?;
        require!(count.contains(&inst.operands.len()), "{op:?} cannot take {} operands", inst.operands.len());
        require!(gives != Gives::Value || inst.result.is_some(), "{op:?} needs a result");
        require!(gives != Gives::Nothing || inst.result.is_none(), "{op:?} gives no result");
        require!(!op.can_raise() || inst.on_error.is_some(), "{op:?} needs an error edge");
        require!(op.can_raise() || inst.on_error.is_none(), "{op:?} cannot raise");
        require!(op != Op::Release || matches!(inst.operands[0], Operand::Move(_)), "Release must move its operand");
        if let Op::Store(place, _) | Op::Append(place) | Op::Dim(place) | Op::ReDim { place, .. } = op {
            require!(Some(place) != self.body.me.map(Place::Local), "the receiver is written");
        }
        op.target().into_iter().try_for_each(|place| self.place(place))?;
        inst.result.into_iter().try_for_each(|temp| exists(&self.body.temps, temp))?;
        inst.on_error.into_iter().try_for_each(|block| self.edge(block))?;
        inst.operands.iter().try_for_each(|&operand| match operand {
            Operand::Const(id) => exists(&self.outline.constants, id),
            Operand::Borrow(place) => self.place(place),
            Operand::Move(temp) => exists(&self.body.temps, temp),
        })
    }

    /// How many operands an operation takes and what it gives, once the entities in it are known to exist.
    fn form(&self, op: Op) -> Result<(RangeInclusive<usize>, Gives), String> {
        const ANY: usize = usize::MAX;
        let name = |name| exists(&self.outline.names, name);
        let local = |local: Local| exists(&self.body.locals, local);
        Ok(match op {
            Op::Copy | Op::Unary(_) | Op::Truth | Op::ForBound => (1..=1, Gives::Value),
            Op::Release | Op::Store(..) => (1..=1, Gives::Nothing),
            Op::Arithmetic(_) | Op::Logic(_) | Op::Compare(..) | Op::Is | Op::Case(_) | Op::ForStep => {
                (2..=2, Gives::Value)
            }
            Op::ForStart | Op::ForTest => (3..=3, Gives::Value),
            Op::Concat => (2..=ANY, Gives::Value),
            Op::Append(_) => (2..=ANY, Gives::Nothing),
            Op::Index(_) => (1..=ANY, Gives::Either),
            Op::StoreIndex(..) | Op::ReDim { .. } => (1..=ANY, Gives::Nothing),
            Op::Lend(..) => (0..=ANY, Gives::Value),
            Op::Dim(_) => (0..=ANY, Gives::Nothing),
            Op::Erase(_) | Op::ClearErr | Op::Poll => (0..=0, Gives::Nothing),
            Op::Late(_) => (1..=1, Gives::Either),
            Op::NewRegExp => (0..=0, Gives::Value),
            Op::Raise(..) => (0..=0, Gives::Either),
            Op::Clear(cleared) => local(cleared).map(|()| (0..=0, Gives::Nothing))?,
            Op::Open(opened) => local(opened).map(|()| (0..=1, Gives::Nothing))?,
            Op::Close(closed) => local(closed).map(|()| (0..=0, Gives::Either))?,
            Op::RequireCallable(member) => name(member).map(|()| (1..=1, Gives::Nothing))?,
            Op::New(class) => name(class).map(|()| (0..=0, Gives::Value))?,
            Op::Locate { name: id, implicit, .. } => {
                name(id).and(implicit.map_or(Ok(()), local)).map(|()| (0..=0, Gives::Value))?
            }
            Op::Call { name: id, .. } | Op::Builtin(_, id) => name(id).map(|()| (0..=ANY, Gives::Either))?,
            Op::Member { name: id, access: Access::Get, .. } => name(id).map(|()| (1..=ANY, Gives::Either))?,
            Op::Member { name: id, .. } => name(id).map(|()| (2..=ANY, Gives::Nothing))?,
            Op::CallDirect(id) => {
                exists(&self.outline.procedures, id)?;
                let callee = &self.outline.procedures[id];
                let count = callee.parameters.len() + usize::from(callee.class.is_some());
                (count..=count, Gives::Either)
            }
            Op::EachStart { source, cursor } => local(source).and(local(cursor)).map(|()| (1..=1, Gives::Nothing))?,
            Op::EachAdvance { source, cursor } | Op::EachElement { source, cursor } => {
                local(source).and(local(cursor)).map(|()| (0..=0, Gives::Value))?
            }
        })
    }

    fn terminator(&self, terminator: &Terminator) -> Check {
        terminator.successors().try_for_each(|block| self.edge(block))?;
        match *terminator {
            Terminator::Catch { resume: Some((flag, _)), .. } => exists(&self.body.locals, flag),
            Terminator::Expect { expectation: Expectation::Binding(name, procedure), .. } => {
                exists(&self.outline.names, name).and(exists(&self.outline.procedures, procedure))
            }
            Terminator::Expect { expectation: Expectation::Instance(place, class), .. } => {
                self.place(place).and(exists(&self.outline.classes, class))
            }
            Terminator::Expect { expectation: Expectation::Reference(place, procedure), .. } => {
                self.place(place).and(exists(&self.outline.procedures, procedure))
            }
            _ => Ok(()),
        }
    }

    fn edge(&self, target: BlockId) -> Check {
        require!(target != Body::ENTRY, "an edge leads to the entry");
        exists(&self.body.blocks, target)
    }

    fn place(&self, place: Place) -> Check {
        match place {
            Place::Local(local) | Place::Field(local, _) => exists(&self.body.locals, local),
            Place::Temp(temp) | Place::Lent(temp) => exists(&self.body.temps, temp),
            Place::Ref(reference) => exists(&self.body.refs, reference),
            Place::Global(name) => exists(&self.outline.names, name),
        }
    }
}

/// What is known at a point in the body.
#[derive(Clone, Default)]
struct State {
    live: Vec<Live>,
    error: Pending,
}

#[derive(Clone, Copy, Hash)]
struct Live {
    temp: Temp,
    is_loan: bool,
    /// The temporary that holds the location that this loan is of.
    lender: Option<Temp>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pending {
    #[default]
    None,
    /// On the way from an instruction to its `Catch`.
    Raised,
    /// On the way out, which in an inlined body leads to the caller's `Catch`.
    Caught,
}

/// The checks that follow every path.
struct Flow<'a> {
    body: &'a Body,
    /// A hash of the live temporaries with which each block was first entered, and whether an error was pending.
    entered: SecondaryMap<BlockId, Option<(u64, bool)>>,
    /// The blocks still to be checked, each from an instruction on.
    pending: Vec<(BlockId, usize, State)>,
}

impl Flow<'_> {
    fn block(&mut self, id: BlockId, start: usize, mut state: State) -> Check {
        let block = &self.body.blocks[id];
        for (index, inst) in block.insts.iter().enumerate().skip(start) {
            let waiting = self.pending.len();
            self.inst(inst, &mut state)?;
            // An error path is followed at once, or a huge expression would queue a copy of the state for each part.
            if self.pending.len() > waiting {
                self.pending.insert(waiting, (id, index + 1, state));
                return Ok(());
            }
        }
        let error = state.error;
        match block.terminator {
            Terminator::Jump(target) => self.edge(target, &state, error),
            Terminator::Catch { resume, unwind, .. } => {
                require!(error != Pending::None, "Catch is reached with no error");
                resume.into_iter().try_for_each(|(_, target)| self.edge(target, &state, Pending::None))?;
                self.edge(unwind, &state, Pending::Caught)
            }
            Terminator::Unwind => {
                require!(error == Pending::Caught, "Unwind is reached other than from a Catch");
                state.require_empty()
            }
            _ if error != Pending::None => Err("an error is pending, and is not caught".to_owned()),
            Terminator::Return => state.require_empty(),
            Terminator::Branch { condition, then, otherwise } => {
                state.consume(condition, false)?;
                self.edge(otherwise, &state, error).and(self.edge(then, &state, error))
            }
            Terminator::Expect { expectation, then, otherwise } => {
                if let Expectation::Instance(place, _) | Expectation::Reference(place, _) = expectation {
                    state.read(place)?;
                }
                self.edge(otherwise, &state, error).and(self.edge(then, &state, error))
            }
        }
    }

    fn inst(&mut self, inst: &Inst, state: &mut State) -> Check {
        let allowed = match state.error {
            Pending::None => true,
            Pending::Raised | Pending::Caught => matches!(inst.op, Op::Release | Op::Clear(_) | Op::Close(_)),
        };
        require!(allowed, "{:?} is on an error path", inst.op);
        for &operand in &inst.operands {
            if let Operand::Move(temp) = operand {
                state.consume(temp, inst.op == Op::Release)?;
            }
        }
        // After the moves, so that nothing is both moved and borrowed.
        let borrowed = inst.operands.iter().filter_map(|&operand| match operand {
            Operand::Borrow(place) => Some(place),
            Operand::Const(_) | Operand::Move(_) => None,
        });
        borrowed.chain(inst.op.target()).try_for_each(|place| state.read(place))?;
        inst.on_error.into_iter().try_for_each(|target| self.edge(target, state, Pending::Raised))?;
        if let Some(temp) = inst.result {
            for &Live { temp: other, .. } in &state.live {
                require!(other != temp, "{temp} is defined while it is live");
                require!(self.body.temps[other] != self.body.temps[temp], "{temp} and {other} share a frame position");
            }
            state.live.push(Live { temp, is_loan: inst.op.lends(), lender: inst.op.target().and_then(holder) });
        }
        Ok(())
    }

    fn edge(&mut self, target: BlockId, state: &State, error: Pending) -> Check {
        let hashes = state.live.iter().map(|live| rustc_hash::FxBuildHasher.hash_one((live, true)).wrapping_pow(3));
        let arrival = (hashes.fold(0, u64::wrapping_add), error != Pending::None);
        match self.entered[target].replace(arrival) {
            None => self.pending.push((target, 0, State { live: state.live.clone(), error })),
            Some((live, failing)) => {
                require!(failing == arrival.1, "{target} is reached both with and without an error");
                require!(live == arrival.0, "{target} is reached with [{state}] live, and elsewhere with others");
            }
        }
        Ok(())
    }
}

/// The temporary that a place depends on.
fn holder(place: Place) -> Option<Temp> {
    match place {
        Place::Temp(temp) | Place::Lent(temp) => Some(temp),
        Place::Local(_) | Place::Ref(_) | Place::Global(_) | Place::Field(..) => None,
    }
}

impl State {
    fn find(&self, temp: Temp) -> Result<usize, String> {
        self.live.iter().rposition(|live| live.temp == temp).ok_or_else(|| format!("{temp} is not live"))
    }

    fn read(&self, place: Place) -> Check {
        let Some(temp) = holder(place) else { return Ok(()) };
        match (self.live[self.find(temp)?].is_loan, matches!(place, Place::Lent(_))) {
            (true, false) => Err(format!("the loan {temp} is used as a value")),
            (false, true) => Err(format!("{temp} is not a loan")),
            _ => Ok(()),
        }
    }

    fn consume(&mut self, temp: Temp, is_release: bool) -> Check {
        let index = self.find(temp)?;
        require!(is_release || !self.live[index].is_loan, "the loan {temp} is used as a value");
        self.live.remove(index);
        match self.live[index..].iter().find(|live| live.lender == Some(temp)) {
            Some(loan) => Err(format!("{temp} ends before the loan {} that was made from it", loan.temp)),
            None => Ok(()),
        }
    }

    fn require_empty(&self) -> Check {
        require!(self.live.is_empty(), "the body is left with [{self}] live");
        Ok(())
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.live.iter().map(|live| live.temp.to_string()).collect::<Vec<_>>().join(", "))
    }
}
