//! Where things are in memory: the stack frame, and the program's context.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, StackSlot, StackSlotData, StackSlotKind, Value};
use cranelift_entity::{EntityRef, SecondaryMap};
use vbsc_frontend::ir::{BlockId, ConstId, FieldId, FrameIndex, Local, NameId, Place, Ref, Temp, UnitId};
use vbsc_runtime::compiled::{Context, EntryPoint};
use vbsc_runtime::object::ObjectKey;
use vbsc_runtime::script::{Activation, CellKey, NameCell};
use vbsc_runtime::{Object, Tag, Value as Variant};

use super::asm::{Address, Asm};
use crate::Program;
use crate::function::Function;

const WORD: usize = size_of::<u64>();
pub const VARIANT: usize = size_of::<Variant>();

/// A stretch of the stack frame.
#[derive(Clone, Copy)]
enum Area {
    Own(StackSlot),
    /// At this address, in the function that has called this [part](super::parts).
    Shared(Value),
}

fn new_slot(asm: &mut Asm<'_>, bytes: usize) -> StackSlot {
    asm.function().create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, bytes as u32, 3))
}

/// The code of one function in the making, and the addresses that it can name.
pub struct Frame<'a> {
    pub asm: Asm<'a>,
    pub program: &'a Program<'a>,
    pub function: &'a Function,
    pub context: Value,
    /// The receiver, which the caller keeps alive.
    pub this: Option<Value>,
    refs: SecondaryMap<Ref, Option<Value>>,
    /// A Variant for each local and each position that temporaries use.
    values: Area,
    /// For each of those positions, the location that a loan there has lent.
    loans: Area,
    /// The operands of one call into the runtime.
    operands: Area,
    /// What late text sees, and after it the references.
    activation: Option<Area>,
}

impl<'a> Frame<'a> {
    /// `parameters` are the context, the receiver if there is one, and the address of each argument.
    pub fn new(mut asm: Asm<'a>, parameters: &[Value], program: &'a Program<'a>, function: &'a Function) -> Frame<'a> {
        let body = &function.body;
        let procedure = &program.outline.procedures[function.id];
        let mut slot = |bytes: usize| Area::Own(new_slot(&mut asm, bytes));
        let insts = || body.blocks.values().flat_map(|block| &block.insts);
        let deepest_loan =
            insts().filter(|inst| inst.op.lends()).filter_map(|inst| inst.result).map(|loan| body.temps[loan]).max();
        let (head, arguments) = parameters.split_at(parameters.len() - function.parameters.len());
        Frame {
            values: slot((body.locals.len() + body.temp_depth() as usize) * VARIANT),
            loans: slot(deepest_loan.map_or(0, |position| position as usize + 1) * WORD),
            operands: slot(insts().map(|inst| inst.operands.len()).max().unwrap_or(0) * WORD),
            activation: procedure.scope.is_some().then(|| slot(size_of::<Activation>() + body.refs.len() * WORD)),
            asm,
            program,
            function,
            context: head[0],
            this: head.get(1).copied(),
            refs: function.parameters.iter().zip(arguments).map(|(&id, &address)| (id, Some(address))).collect(),
        }
    }

    /// Writes a record of where everything is, and gives its address.
    pub fn share(&mut self) -> Value {
        let areas = [self.values, self.loans, self.operands].into_iter().chain(self.activation);
        let mut words: Vec<_> = areas.map(|area| self.slot(area, 0).base).collect();
        words.extend(self.this.into_iter().chain(self.function.parameters.iter().filter_map(|&id| self.refs[id])));
        let record = Area::Own(new_slot(&mut self.asm, words.len() * WORD));
        let record = self.slot(record, 0);
        words.iter().enumerate().for_each(|(position, &word)| self.asm.store(word, record.plus(position * WORD)));
        record.base
    }

    /// The frame of another function, from the record that [`Frame::share`] wrote.
    pub fn shared(
        mut asm: Asm<'a>,
        context: Value,
        record: Value,
        program: &'a Program<'a>,
        function: &'a Function,
    ) -> Frame<'a> {
        let procedure = &program.outline.procedures[function.id];
        let mut offset = 0;
        let mut next = || {
            offset += WORD;
            asm.load(Address::new(record, offset - WORD))
        };
        Frame {
            values: Area::Shared(next()),
            loans: Area::Shared(next()),
            operands: Area::Shared(next()),
            activation: procedure.scope.is_some().then(|| Area::Shared(next())),
            this: procedure.class.map(|_| next()),
            refs: function.parameters.iter().map(|&id| (id, Some(next()))).collect(),
            asm,
            program,
            function,
            context,
        }
    }

    /// Fills in what never changes during the call.
    pub fn initialise(&mut self) {
        if let (Some(me), Some(this)) = (self.function.body.me, self.this) {
            let (tag, address) = (self.asm.tag(Tag::Object), self.local(me));
            self.asm.store_variant([tag, this], address);
        }
        let Some(slot) = self.activation else { return };
        let record = self.slot(slot, 0);
        let refs = record.plus(size_of::<Activation>());
        for (id, address) in self.refs.iter().filter_map(|(id, address)| Some((id, (*address)?))) {
            self.asm.store(address, refs.plus(id.index() * WORD));
        }
        let arguments = [
            self.context,
            self.asm.pointer(record),
            self.asm.int(self.function.id.index() as i64),
            self.value_pointer(FrameIndex(0)),
            self.asm.pointer(refs),
            self.this.unwrap_or_else(|| self.asm.int(0)),
        ];
        self.asm.call_runtime(EntryPoint::BeginActivation, &arguments);
    }

    fn slot(&mut self, area: Area, offset: usize) -> Address {
        let start = match area {
            Area::Own(slot) => self.asm.ins().stack_addr(I64, slot, 0),
            Area::Shared(start) => start,
        };
        Address::new(start, offset)
    }

    pub fn value(&mut self, index: FrameIndex) -> Address {
        self.slot(self.values, index.0 as usize * VARIANT)
    }

    pub fn value_pointer(&mut self, index: FrameIndex) -> Value {
        let address = self.value(index);
        self.asm.pointer(address)
    }

    pub fn local(&mut self, local: Local) -> Address {
        self.value(self.function.body.local_index(local))
    }

    pub fn temp(&mut self, temp: Temp) -> Address {
        self.value(self.function.body.temp_index(temp))
    }

    /// Where a loan keeps the address of what it lends.
    pub fn loan(&mut self, loan: Temp) -> Address {
        self.slot(self.loans, self.function.body.temps[loan] as usize * WORD)
    }

    /// Writes the words to the frame, and gives their address and their number.
    pub fn operand_list(&mut self, words: &[Value]) -> [Value; 2] {
        let list = self.slot(self.operands, 0);
        words.iter().enumerate().for_each(|(position, &word)| self.asm.store(word, list.plus(position * WORD)));
        [self.asm.pointer(list), self.asm.int(words.len() as i64)]
    }

    /// The record that late text sees, if code in this block belongs to a procedure that has one.
    pub fn activation(&mut self, block: BlockId) -> Option<Address> {
        self.activation.filter(|_| self.function.inlined_from[block].is_none()).map(|slot| self.slot(slot, 0))
    }

    pub fn unit(&self, block: BlockId) -> UnitId {
        self.function.inlined_from[block].unwrap_or(self.program.outline.procedures[self.function.id].unit)
    }

    pub fn constant(&self, constant: ConstId) -> Address {
        Address::new(self.context, self.program.layout.constant(constant))
    }

    pub fn cell(&self, name: NameId) -> Address {
        Address::new(self.context, self.program.layout.cell(name))
    }

    pub fn field(instance: Value, field: FieldId) -> Address {
        Address::new(instance, Object::FIELDS_OFFSET + field.index() * VARIANT)
    }

    /// A place's address, when everything that it depends on is in memory.
    pub fn address(&mut self, place: Place) -> Address {
        match place {
            Place::Local(local) => self.local(local),
            Place::Temp(temp) => self.temp(temp),
            Place::Ref(reference) => self.refs[reference].expect("every reference is a parameter").into(),
            Place::Global(name) => self.cell(name),
            Place::Field(owner, field) => {
                let owner = self.local(owner);
                Frame::field(self.asm.load(owner.payload()), field)
            }
            Place::Lent(loan) => {
                let stored = self.loan(loan);
                self.asm.load(stored).into()
            }
        }
    }

    /// Whether `Execute` has declared nothing in this activation that could hide a global name.
    pub fn hides_nothing(&mut self, block: BlockId) -> Option<Value> {
        let extension = self.activation(block)?.plus(Activation::EXTENSION_OFFSET);
        let extension = self.asm.load(extension);
        Some(self.asm.compare(IntCC::Equal, extension, 0))
    }

    pub fn err_number(&mut self) -> Value {
        let address = self.asm.load(Address::new(self.context, Context::ERR_NUMBER_OFFSET));
        let number = self.asm.load_as(I32, address.into());
        self.asm.ins().sextend(I64, number)
    }

    pub fn is_bound_as(&mut self, name: NameId, key: CellKey) -> Value {
        let actual = self.asm.load_as(I32, self.cell(name).plus(NameCell::KEY_OFFSET));
        self.asm.compare(IntCC::Equal, actual, key.0.into())
    }

    /// Whether the bit for an object's key is set.
    pub fn has_key_among(&mut self, object: Value, keys: u64) -> Value {
        let key = self.asm.load_widened(I32, Address::new(object, Object::KEY_OFFSET));
        let has_bit = self.asm.compare(IntCC::UnsignedLessThan, key, u64::BITS.into());
        let is_set = self.asm.is_bit_set(keys, key);
        self.asm.ins().band(has_bit, is_set)
    }

    pub fn has_key(&mut self, object: Value, key: ObjectKey) -> Value {
        let actual = self.asm.load_as(I32, Address::new(object, Object::KEY_OFFSET));
        self.asm.compare(IntCC::Equal, actual, key.0.into())
    }
}
