//! Any instruction, as one call that works on values in memory. All of the general track is made of these, and the
//! fast track uses them for whatever it has no better way to do.

use cranelift_codegen::ir::Value;
use cranelift_entity::EntityRef;
use smallvec::{SmallVec, smallvec};
use vbsc_frontend::ir::{BlockId, Inst, Local, NameId, Op, Operand, Place};
use vbsc_runtime::Arg;
use vbsc_runtime::compiled::{EntryPoint, NO_NAME, pack_literals};

use super::asm::Address;
use super::frame::Frame;

type Words = SmallVec<[Value; 8]>;

/// How the runtime is told to treat an operand.
pub fn operand_kind(frame: &Frame<'_>, operand: Operand) -> usize {
    match operand {
        Operand::Const(_) => Arg::CONSTANT,
        Operand::Move(_) => Arg::MOVED,
        // `Me` can be passed, but not replaced.
        Operand::Borrow(Place::Local(local)) if frame.function.receivers[local].is_some() => Arg::CONSTANT,
        Operand::Borrow(Place::Temp(_)) => Arg::TEMPORARY,
        Operand::Borrow(_) => Arg::VARIABLE,
    }
}

impl Frame<'_> {
    /// Emits the call, given each operand as an [`Arg`] and the address of the instruction's target. Gives whether it
    /// failed, if it can. `may_be_rebound` says that late text could have taken over a built-in function's name.
    pub fn call_for(
        &mut self,
        block: BlockId,
        inst: &Inst,
        operands: &[Value],
        target: Option<Address>,
        may_be_rebound: bool,
    ) -> Option<Value> {
        let mut call = Call { words: smallvec![self.context], frame: self, block, inst, operands, target };
        let entry = call.assemble(may_be_rebound);
        let words = call.words;
        self.asm.call_runtime(entry, &words)
    }
}

struct Call<'c, 'a> {
    frame: &'c mut Frame<'a>,
    block: BlockId,
    inst: &'c Inst,
    operands: &'c [Value],
    target: Option<Address>,
    words: Words,
}

impl Call<'_, '_> {
    fn assemble(&mut self, may_be_rebound: bool) -> EntryPoint {
        use EntryPoint as To;
        match self.inst.op {
            Op::Copy => self.result().each().to(To::Copy),
            Op::Release => self.each().to(To::Release),
            Op::Store(_, assignment) => self.target().int(assignment as i64).each().to(To::Store),
            Op::Clear(local) | Op::Close(local) => self.local(local).to(To::Clear),
            Op::Open(local) => self.local(local).each().to(To::Open),
            Op::Unary(op) => self.result().int(op as i64).each().to(To::Unary),
            Op::Arithmetic(op) => self.result().int(op as i64).each().to(To::Arithmetic),
            Op::Logic(op) => self.result().int(op as i64).each().to(To::Logic),
            Op::Compare(op, literals) => {
                self.result().int(op as i64).int(pack_literals(literals)).each().to(To::Compare)
            }
            Op::Is => self.result().each().to(To::Is),
            Op::Case(literals) => self.result().int(pack_literals(literals)).each().to(To::Case),
            Op::Truth => self.result().each().to(To::Truth),
            Op::Concat => self.result().list().to(To::Concat),
            Op::Append(_) => self.target().list().to(To::Append),
            Op::Index(subject) => self.result().name(subject).list().to(To::Index),
            Op::StoreIndex(_, assignment, subject) => {
                self.target().int(assignment as i64).name(subject).list().to(To::StoreIndex)
            }
            Op::Lend(_, subject) => self.loan().target().name(subject).list().to(To::Lend),
            Op::Dim(_) => self.target().list().to(To::Dim),
            Op::ReDim { preserve, .. } => self.target().int(preserve.into()).list().to(To::ReDim),
            Op::Erase(_) => self.target().to(To::Erase),
            Op::Locate { name, purpose, implicit, explicit } => {
                self.loan().activation().name(Some(name)).int(purpose as i64);
                let implicit = implicit.map(|local| self.frame.local(local));
                self.address(implicit).int(explicit.into()).to(To::Locate)
            }
            Op::Call { name, explicit } => {
                self.result().activation().name(Some(name)).int(explicit.into()).list().to(To::Call)
            }
            Op::CallDirect(callee) => self.result().int(callee.index() as i64).list().to(To::CallProcedure),
            Op::Builtin(builtin, name) if may_be_rebound => {
                self.result().activation().int(builtin as i64).name(Some(name)).list().to(To::BuiltinByName)
            }
            Op::Builtin(builtin, _) => self.result().int(builtin as i64).list().to(To::Builtin),
            Op::Late(kind) => self.result().activation().int(kind as i64).each().to(To::Late),
            Op::Member { name, access, reach, subject } => {
                self.result().name(Some(name)).int(access as i64).int(reach as i64).name(subject).list().to(To::Member)
            }
            Op::RequireCallable(name) => self.name(Some(name)).each().to(To::RequireCallable),
            Op::New(name) => self.result().activation().name(Some(name)).to(To::New),
            Op::NewRegExp => self.result().to(To::NewRegExp),
            Op::ForBound => self.result().each().to(To::ForBound),
            Op::ForStart => self.result().each().to(To::ForStart),
            Op::ForTest => self.result().each().to(To::ForTest),
            Op::ForStep => self.result().each().to(To::ForStep),
            Op::EachStart { source, cursor } => self.local(source).local(cursor).each().to(To::EachStart),
            Op::EachAdvance { source, cursor } => self.result().local(source).local(cursor).to(To::EachAdvance),
            Op::EachElement { source, cursor } => self.result().local(source).local(cursor).to(To::EachElement),
            Op::ClearErr => To::ClearErr,
            Op::Poll => To::Poll,
            Op::Raise(code, subject) => self.int(code.0.into()).name(subject).to(To::Raise),
        }
    }

    fn to(&mut self, entry: EntryPoint) -> EntryPoint {
        entry
    }

    fn int(&mut self, value: i64) -> &mut Self {
        self.words.push(self.frame.asm.int(value));
        self
    }

    /// Null stands for none.
    fn address(&mut self, address: Option<Address>) -> &mut Self {
        let Some(address) = address else { return self.int(0) };
        self.words.push(self.frame.asm.pointer(address));
        self
    }

    fn name(&mut self, name: Option<NameId>) -> &mut Self {
        self.int(name.map_or(NO_NAME, NameId::as_u32).into())
    }

    fn local(&mut self, local: Local) -> &mut Self {
        let address = self.frame.local(local);
        self.address(Some(address))
    }

    fn result(&mut self) -> &mut Self {
        let address = self.inst.result.map(|temp| self.frame.temp(temp));
        self.address(address)
    }

    fn loan(&mut self) -> &mut Self {
        let lent = self.inst.result.map(|loan| self.frame.loan(loan));
        self.result().address(lent)
    }

    fn target(&mut self) -> &mut Self {
        self.address(self.target)
    }

    fn activation(&mut self) -> &mut Self {
        let activation = self.frame.activation(self.block);
        self.address(activation)
    }

    fn each(&mut self) -> &mut Self {
        self.words.extend_from_slice(self.operands);
        self
    }

    fn list(&mut self) -> &mut Self {
        self.words.extend(self.frame.operand_list(self.operands));
        self
    }
}
