//! Performs any instruction in full. Each entry gives the instruction that runs next.

use smallvec::SmallVec;
use vbsc_frontend::ir::{Local, NameId, Op};

use super::bytecode::{Instruction, Meaning, Outcome};
use super::frame::{Frame, initialize};
use crate::exec::{self, Lookup};
use crate::operators::{self, counter};
use crate::{Args, Error, Name, Result, Value, Variable, builtins};

type Next = *const Instruction;

impl Frame<'_> {
    #[inline(always)]
    pub fn meaning(&self, instruction: &Instruction) -> &Meaning {
        // SAFETY: there is a meaning for each instruction.
        unsafe { self.code.meanings.get_unchecked(instruction.index as usize) }
    }

    #[inline(never)]
    pub fn general(&self, instruction: &Instruction) -> Next {
        match self.meaning(instruction).outcome {
            Outcome::Loan(..) => self.loan(instruction),
            _ => self.perform(instruction, Frame::evaluate),
        }
    }

    #[inline(never)]
    pub fn call(&self, instruction: &Instruction) -> Next {
        self.perform(instruction, Frame::call_directly)
    }

    #[inline(never)]
    pub fn call_by_name(&self, instruction: &Instruction) -> Next {
        self.perform(instruction, Frame::call_named)
    }

    #[inline(never)]
    pub fn builtin(&self, instruction: &Instruction) -> Next {
        self.perform(instruction, Frame::call_builtin)
    }

    #[inline(never)]
    pub fn member(&self, instruction: &Instruction) -> Next {
        self.perform(instruction, Frame::use_member)
    }

    #[inline(always)]
    fn perform(
        &self,
        instruction: &Instruction,
        evaluate: impl FnOnce(&Self, &Meaning, Args<'_>) -> Result<Value>,
    ) -> Next {
        let meaning = self.meaning(instruction);
        let (one, two, three, many);
        let arg = |operand| self.bases.arg(operand);
        let args: Args<'_> = match &*meaning.operands {
            [] => &[],
            [a] => {
                one = [arg(a)];
                &one
            }
            [a, b] => {
                two = [arg(a), arg(b)];
                &two
            }
            [a, b, c] => {
                three = [arg(a), arg(b), arg(c)];
                &three
            }
            operands => {
                many = operands.iter().map(arg).collect::<SmallVec<[_; 8]>>();
                &many
            }
        };
        let value = match evaluate(self, meaning, args) {
            Ok(value) => value,
            Err(error) => return self.fail(meaning, error),
        };
        self.release_moved(meaning);
        let finished = match meaning.outcome {
            Outcome::Discard | Outcome::Loan(..) => Ok(instruction.next()),
            Outcome::Define(ref temp) => {
                initialize(self.bases.at(temp), value);
                Ok(instruction.next())
            }
            Outcome::Store(ref target, assignment) => {
                exec::store_value(self.engine, self.bases.at(target), assignment, value).map(|()| instruction.next())
            }
            Outcome::Branch => operators::truth(self.engine, &value).map(|truth| instruction.branch(truth)),
        };
        finished.unwrap_or_else(|error| self.fail(meaning, error))
    }

    #[inline(never)]
    fn loan(&self, instruction: &Instruction) -> Next {
        let meaning = self.meaning(instruction);
        let Outcome::Loan(temp, base) = meaning.outcome else { unreachable!("only a loan comes here") };
        // The temporary may still hold a moved operand.
        let holder = Variable::default();
        let lent = match meaning.op {
            Some(Op::Lend(_, name)) => {
                let args: SmallVec<[_; 4]> = meaning.operands.iter().map(|operand| self.bases.arg(operand)).collect();
                exec::lend(self.engine, self.bases.at(&meaning.target), &args, self.subject(name), &holder)
            }
            Some(Op::Locate { name, purpose, implicit, explicit }) => {
                let implicit = implicit.map(|local| self.local(local));
                let lookup = Lookup { name: self.name(name), purpose, implicit, explicit };
                exec::locate(self.engine, self.activation, lookup, &holder)
            }
            _ => unreachable!("nothing else lends"),
        };
        match lent {
            Ok(address) => {
                self.release_moved(meaning);
                let temp = self.bases.at(&temp);
                self.bases.set(base, if std::ptr::eq(address, &holder) { temp } else { address });
                initialize(temp, holder.into_inner());
                instruction.next()
            }
            Err(error) => self.fail(meaning, error),
        }
    }

    #[inline(always)]
    fn release_moved(&self, meaning: &Meaning) {
        if meaning.moves {
            for operand in meaning.operands.iter().filter(|operand| operand.is_moved()) {
                drop(self.bases.at(operand).take());
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn fail(&self, meaning: &Meaning, error: Error) -> Next {
        self.engine.set_pending(error);
        self.release_moved(meaning);
        self.code.instructions.as_ptr().wrapping_add(meaning.on_error as usize)
    }

    #[inline(always)]
    pub fn name(&self, name: NameId) -> &Name {
        &self.module.names[name]
    }

    #[inline(always)]
    fn subject(&self, name: Option<NameId>) -> Option<&Name> {
        name.map(|name| self.name(name))
    }

    fn local(&self, local: Local) -> &Variable {
        &self.slots[local.as_u32() as usize]
    }

    #[inline(always)]
    fn call_directly(&self, meaning: &Meaning, args: Args<'_>) -> Result<Value> {
        let Some(Op::CallDirect(procedure)) = meaning.op else { unreachable!("the operation chose the opcode") };
        let (this, args) = match self.module.outline.procedures[procedure].class {
            // SAFETY: the receiver is `Me`, which is never written.
            Some(_) => (unsafe { args[0].peek() }.as_object(), &args[1..]),
            None => (None, args),
        };
        self.module.call(self.engine, procedure, this, args)
    }

    #[inline(always)]
    fn call_named(&self, meaning: &Meaning, args: Args<'_>) -> Result<Value> {
        let Some(Op::Call { name, explicit }) = meaning.op else { unreachable!("the operation chose the opcode") };
        exec::call(self.engine, self.activation, self.name(name), explicit, args)
    }

    #[inline(always)]
    fn call_builtin(&self, meaning: &Meaning, args: Args<'_>) -> Result<Value> {
        let Some(Op::Builtin(builtin, name)) = meaning.op else { unreachable!("the operation chose the opcode") };
        if self.module.outline.is_open && exec::is_bound(self.engine, self.activation, self.name(name)) {
            return self.compute(Op::Builtin(builtin, name), args);
        }
        builtins::call(self.engine, builtin, args)
    }

    #[inline(always)]
    fn use_member(&self, meaning: &Meaning, args: Args<'_>) -> Result<Value> {
        let Some(Op::Member { name, access, reach, subject }) = meaning.op else {
            unreachable!("the operation chose the opcode")
        };
        exec::member(self.engine, args[0], self.name(name), access, reach, &args[1..], self.subject(subject))
    }

    #[inline(always)]
    fn evaluate(&self, meaning: &Meaning, args: Args<'_>) -> Result<Value> {
        let (engine, activation) = (self.engine, self.activation);
        match meaning.op.expect("an instruction that only steers needs no more than its opcode") {
            Op::Index(name) if matches!(meaning.outcome, Outcome::Discard) => {
                exec::index_statement(engine, args[0], &args[1..], self.subject(name)).map(|()| Value::EMPTY)
            }
            Op::Index(name) => exec::index(engine, args[0], &args[1..], self.subject(name)),
            Op::Late(kind) => exec::late(engine, activation, kind, args[0]),
            Op::New(name) => match self.module.own_class(engine, self.code.procedure, name) {
                Some(class) => class.construct(engine).map(Value::from),
                None => exec::new(engine, activation, self.name(name)),
            },
            Op::Concat => operators::concat(engine, args),
            Op::Copy => args[0].take(),
            op @ (Op::Append(_)
            | Op::StoreIndex(..)
            | Op::Dim(_)
            | Op::ReDim { .. }
            | Op::Erase(_)
            | Op::RequireCallable(_)
            | Op::EachStart { .. }
            | Op::ClearErr) => self.change(op, meaning, args).map(|()| Value::EMPTY),
            op => self.compute(op, args),
        }
    }

    /// Apart from [`Frame::evaluate`], as [`Frame::compute`] is, so that recursion takes little stack.
    #[inline(never)]
    fn change(&self, op: Op, meaning: &Meaning, args: Args<'_>) -> Result<()> {
        let (engine, target) = (self.engine, || self.bases.at(&meaning.target));
        match op {
            Op::Append(_) => exec::append(engine, target(), args),
            Op::StoreIndex(_, assignment, name) => {
                exec::store_index(engine, target(), assignment, args, self.subject(name))
            }
            Op::Dim(_) => exec::dim(engine, target(), args),
            Op::ReDim { preserve, .. } => exec::redim(engine, target(), preserve, args),
            Op::RequireCallable(name) => exec::require_callable(args[0], self.name(name)),
            Op::Erase(_) => exec::erase(target()),
            Op::EachStart { source, cursor } => {
                exec::each_start(engine, args[0], self.local(source), self.local(cursor))
            }
            Op::ClearErr => {
                exec::clear_err(engine);
                Ok(())
            }
            _ => unreachable!("the rest give a value"),
        }
    }

    #[inline(never)]
    fn compute(&self, op: Op, args: Args<'_>) -> Result<Value> {
        let engine = self.engine;
        let held = |index: usize| args[index].hold();
        match op {
            Op::Unary(op) => operators::unary(engine, op, &held(0)),
            Op::Arithmetic(op) => operators::arithmetic(engine, op, &held(0), &held(1)),
            Op::Logic(op) => operators::logic(engine, op, &held(0), &held(1)),
            Op::Compare(op, literals) => operators::compare(engine, op, literals, &held(0), &held(1)),
            Op::Open(_) | Op::Close(_) => unreachable!("only the optimiser inlines"),
            Op::Is => operators::is(&held(0), &held(1)),
            Op::Case(literals) => operators::case(engine, literals, &held(0), &held(1)).map(Value::from),
            Op::Truth => operators::truth(engine, &held(0)).map(Value::from),
            Op::ForBound => counter::bound(engine, &held(0)),
            Op::ForStart => counter::start(engine, &held(0), &held(1), &held(2)),
            Op::ForTest => counter::test(engine, &held(0), &held(1), &held(2)).map(Value::from),
            Op::ForStep => counter::step(engine, &held(0), &held(1)),
            Op::EachAdvance { source, cursor } => {
                exec::each_advance(engine, self.local(source), self.local(cursor)).map(Value::from)
            }
            Op::EachElement { source, cursor } => exec::each_element(self.local(source), self.local(cursor)),
            Op::Builtin(builtin, name) => exec::builtin(engine, self.activation, builtin, self.name(name), args),
            Op::Poll => engine.poll().map(|()| Value::EMPTY),
            Op::NewRegExp => exec::new_regexp(engine),
            Op::Raise(code, name) => Err(exec::raise(code, self.subject(name))),
            _ => unreachable!("the rest are not computations, or have an opcode that always finishes"),
        }
    }
}
