//! A thin layer over Cranelift's instruction builder. Every integer is 64 bits wide unless it is a condition.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{
    Block, BlockArg, FuncRef, Function, InstBuilder, InstructionData, MemFlagsData, Opcode, Type, Value,
};
use cranelift_module::FuncId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use vbsc_runtime::compiled::EntryPoint;
use vbsc_runtime::{Tag, Value as Variant};

use crate::kinds::Kinds;
use crate::symbols::Symbols;

pub struct Asm<'a> {
    cursor: FuncCursor<'a>,
    pub symbols: &'a Symbols,
    imported: FxHashMap<FuncId, FuncRef>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address {
    pub base: Value,
    pub offset: i32,
}

impl Address {
    pub fn new(base: Value, offset: usize) -> Address {
        Address { base, offset: offset as i32 }
    }

    pub fn plus(self, offset: usize) -> Address {
        Address { offset: self.offset + offset as i32, ..self }
    }

    pub fn tag(self) -> Address {
        self.plus(Variant::TAG_OFFSET)
    }

    pub fn payload(self) -> Address {
        self.plus(Variant::PAYLOAD_OFFSET)
    }
}

impl From<Value> for Address {
    fn from(base: Value) -> Address {
        Address { base, offset: 0 }
    }
}

impl<'a> Asm<'a> {
    /// Starts the function's entry block, and gives its parameters.
    pub fn new(function: &'a mut Function, symbols: &'a Symbols) -> (Asm<'a>, Vec<Value>) {
        let types: Vec<_> = function.signature.params.iter().map(|parameter| parameter.value_type).collect();
        let mut asm = Asm { cursor: FuncCursor::new(function), symbols, imported: FxHashMap::default() };
        let entry = asm.new_block(false);
        asm.goto(entry);
        let parameters = types.into_iter().map(|ty| asm.parameter(entry, ty)).collect();
        (asm, parameters)
    }

    pub fn function(&mut self) -> &mut Function {
        self.cursor.func
    }

    pub fn ins(&mut self) -> impl InstBuilder<'_> {
        self.cursor.ins()
    }

    pub fn new_block(&mut self, is_cold: bool) -> Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        if is_cold {
            self.cursor.func.layout.set_cold(block);
        }
        block
    }

    pub fn is_cold(&self, block: Block) -> bool {
        self.cursor.func.layout.is_cold(block)
    }

    /// A block that is cold if the current one is.
    pub fn block(&mut self) -> Block {
        self.new_block(self.is_cold(self.current()))
    }

    pub fn parameter(&mut self, block: Block, ty: Type) -> Value {
        self.cursor.func.dfg.append_block_param(block, ty)
    }

    pub fn current(&self) -> Block {
        self.cursor.current_block().expect("there is always a current block")
    }

    /// Carries on at the end of a block that has no terminator yet.
    pub fn goto(&mut self, block: Block) {
        self.cursor.goto_bottom(block);
    }

    pub fn jump(&mut self, target: Block, arguments: &[Value]) {
        self.ins().jump(target, &block_arguments(arguments));
    }

    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.ins().brif(condition, then, &[], otherwise, &[]);
    }

    /// Branches so that `then` is laid out first. Cranelift follows a branch with its second successor.
    fn branch_onwards(&mut self, condition: Value, then: Block, otherwise: Block) {
        let opposite = match self.definition(condition) {
            Some(InstructionData::IntCompare { cond, args, .. }) => {
                self.ins().icmp(cond.complement(), args[0], args[1])
            }
            Some(InstructionData::FloatCompare { cond, args, .. }) => {
                self.ins().fcmp(cond.complement(), args[0], args[1])
            }
            _ => self.compare(IntCC::Equal, condition, 0),
        };
        self.branch(opposite, otherwise, then);
    }

    /// Takes `And` and `Or` apart, so that each comparison fuses with a jump. The parts have been computed already.
    pub fn branch_by_parts(&mut self, condition: Value, then: Block, otherwise: Block) {
        let mut pending = vec![(self.current(), condition, then, otherwise)];
        while let Some((block, condition, then, otherwise)) = pending.pop() {
            self.goto(block);
            match self.definition(condition) {
                Some(InstructionData::Binary {
                    opcode: opcode @ (Opcode::Band | Opcode::Bor),
                    args: [first, second],
                }) => {
                    let rest = self.new_block(self.is_cold(block) || (self.is_cold(then) && self.is_cold(otherwise)));
                    let (holds, fails) = if opcode == Opcode::Band { (rest, otherwise) } else { (then, rest) };
                    pending.extend([(rest, second, then, otherwise), (block, first, holds, fails)]);
                }
                _ => self.branch_onwards(condition, then, otherwise),
            }
        }
    }

    /// Carries on if the condition holds.
    pub fn leave_unless(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.branch_by_parts(condition, next, target);
        self.goto(next);
    }

    /// Carries on if the condition is zero.
    pub fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.branch(condition, target, next);
        self.goto(next);
    }

    /// Gives `usual` if the condition holds, and otherwise what `other` computes.
    pub fn unless<const N: usize>(
        &mut self,
        condition: Value,
        usual: [Value; N],
        is_rare: bool,
        other: impl FnOnce(&mut Self) -> [Value; N],
    ) -> [Value; N] {
        if let Some(holds) = self.constant(condition) {
            return if holds != 0 { usual } else { other(self) };
        }
        let join = self.block();
        let aside = self.new_block(is_rare || self.is_cold(join));
        self.ins().brif(condition, join, &block_arguments(&usual), aside, &[]);
        self.goto(aside);
        let values = other(self);
        self.jump(join, &values);
        self.goto(join);
        usual.map(|value| self.parameter(join, self.type_of(value)))
    }

    /// Gives the integer that `then` computes if the condition holds, and otherwise the one that `other` does.
    pub fn choose(
        &mut self,
        condition: Value,
        is_other_rare: bool,
        then: impl FnOnce(&mut Self) -> Value,
        other: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let join = self.block();
        let aside = self.new_block(is_other_rare || self.is_cold(join));
        self.leave_unless(condition, aside);
        let value = then(self);
        self.jump(join, &[value]);
        self.goto(aside);
        let value = other(self);
        self.jump(join, &[value]);
        self.goto(join);
        self.parameter(join, I64)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.cursor.func.dfg.value_type(value)
    }

    /// The instruction that computes a value.
    pub fn definition(&self, value: Value) -> Option<InstructionData> {
        let graph = &self.cursor.func.dfg;
        graph.value_def(value).inst().map(|inst| graph.insts[inst])
    }

    pub fn constant(&self, value: Value) -> Option<i64> {
        match self.definition(value)? {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    pub fn int(&mut self, value: i64) -> Value {
        self.ins().iconst(I64, value)
    }

    pub fn truth(&mut self, value: bool) -> Value {
        self.ins().iconst(I8, i64::from(value))
    }

    pub fn tag(&mut self, tag: Tag) -> Value {
        self.int(tag as i64)
    }

    pub fn compare(&mut self, condition: IntCC, left: Value, right: i64) -> Value {
        let ty = self.type_of(left);
        let right = self.ins().iconst(ty, right);
        self.ins().icmp(condition, left, right)
    }

    pub fn add(&mut self, left: Value, right: i64) -> Value {
        if right == 0 { left } else { self.ins().iadd_imm_s(left, right) }
    }

    /// Whether a tag, known to be one of `possible`, is one of `wanted`.
    pub fn is_among(&mut self, tag: Value, possible: Kinds, wanted: Kinds) -> Value {
        let (accepted, refused) = (possible & wanted, possible - wanted);
        let ends = |kinds: Kinds| kinds.tags().next().zip(kinds.tags().next_back());
        let (Some((first, last)), Some((first_refused, last_refused))) = (ends(accepted), ends(refused)) else {
            return self.truth(refused.is_empty());
        };
        if first == last {
            self.compare(IntCC::Equal, tag, first as i64)
        } else if first_refused == last_refused {
            self.compare(IntCC::NotEqual, tag, first_refused as i64)
        } else if last < first_refused {
            self.compare(IntCC::UnsignedLessThanOrEqual, tag, last as i64)
        } else if first > last_refused {
            self.compare(IntCC::UnsignedGreaterThanOrEqual, tag, first as i64)
        } else if !refused.meets(Kinds::between(first, last)) {
            let offset = self.add(tag, -(first as i64));
            self.compare(IntCC::UnsignedLessThanOrEqual, offset, last as i64 - first as i64)
        } else if accepted.tags().count() == 2 {
            let [last, first] = [last, first].map(|each| self.compare(IntCC::Equal, tag, each as i64));
            self.ins().bor(last, first)
        } else if refused.tags().count() == 2 {
            let [last, first] =
                [last_refused, first_refused].map(|each| self.compare(IntCC::NotEqual, tag, each as i64));
            self.ins().band(last, first)
        } else {
            self.is_bit_set(accepted.bits().into(), tag)
        }
    }

    pub fn is_bit_set(&mut self, bits: u64, position: Value) -> Value {
        let bits = self.int(bits as i64);
        let shifted = self.ins().ushr(bits, position);
        let bit = self.ins().band_imm_u(shifted, 1);
        self.compare(IntCC::NotEqual, bit, 0)
    }

    pub fn bits_of(&mut self, real: Value) -> Value {
        self.ins().bitcast(I64, MemFlagsData::new(), real)
    }

    pub fn real_of(&mut self, bits: Value) -> Value {
        self.ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    pub fn pointer(&mut self, address: Address) -> Value {
        self.add(address.base, address.offset.into())
    }

    pub fn load_as(&mut self, ty: Type, address: Address) -> Value {
        self.ins().load(ty, MemFlagsData::trusted(), address.base, address.offset)
    }

    pub fn load(&mut self, address: Address) -> Value {
        self.load_as(I64, address)
    }

    /// Loads an unsigned integer of any width.
    pub fn load_widened(&mut self, ty: Type, address: Address) -> Value {
        self.load_unsigned(ty, MemFlagsData::trusted(), address)
    }

    pub fn load_unsigned(&mut self, ty: Type, flags: MemFlagsData, Address { base, offset }: Address) -> Value {
        match ty {
            I16 => self.ins().uload16(I64, flags, base, offset),
            I32 => self.ins().uload32(flags, base, offset),
            _ => self.ins().load(ty, flags, base, offset),
        }
    }

    pub fn store(&mut self, value: Value, address: Address) {
        self.ins().store(MemFlagsData::trusted(), value, address.base, address.offset);
    }

    pub fn store_variant(&mut self, [tag, payload]: [Value; 2], address: Address) {
        self.store(tag, address.tag());
        self.store(payload, address.payload());
    }

    /// Adds to the count that a string, array or object starts with.
    pub fn add_to_count(&mut self, pointer: Value, amount: i64) {
        let count = self.load(pointer.into());
        let count = self.add(count, amount);
        self.store(count, pointer.into());
    }

    pub fn call(&mut self, id: FuncId, arguments: &[Value]) -> &[Value] {
        let callee = *self.imported.entry(id).or_insert_with(|| self.symbols.import(self.cursor.func, id));
        let call = self.ins().call(callee, arguments);
        self.cursor.func.dfg.inst_results(call)
    }

    /// Calls the runtime. Most entry points give whether they failed.
    pub fn call_runtime(&mut self, entry: EntryPoint, arguments: &[Value]) -> Option<Value> {
        self.call(self.symbols.entry_point(entry), arguments).first().copied()
    }

    pub fn ask_runtime(&mut self, entry: EntryPoint, arguments: &[Value]) -> Value {
        self.call_runtime(entry, arguments).expect("this entry point gives a value")
    }
}

pub fn block_arguments(values: &[Value]) -> SmallVec<[BlockArg; 8]> {
    values.iter().copied().map(BlockArg::from).collect()
}
