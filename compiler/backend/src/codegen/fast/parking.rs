//! Keeps floats out of the register allocator's way across calls.
//!
//! No floating-point register survives a call. A value that the allocator has to split around several goes to the stack
//! for its whole life, hot loops included. Storing it here and loading a new value afterwards confines the cost.

use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, InstBuilder, StackSlot, StackSlotData, StackSlotKind, Value};
use smallvec::SmallVec;
use vbsc_frontend::ir::Place;

use super::Fast;
use super::known::Form;
use crate::codegen::asm::Address;

impl Fast<'_, '_> {
    fn floats(&mut self) -> impl Iterator<Item = (Place, &mut Value)> {
        let floats = self.state.known.iter_mut().filter(|(_, known)| known.facts.form == Form::Real);
        floats.map(|(&place, known)| (place, &mut known.value))
    }

    /// Emits a call. There should be no checkpoint, which would keep the floats from before it.
    pub(super) fn with_floats_parked<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let floats: SmallVec<[_; 8]> = self.floats().map(|(place, &mut float)| (place, float)).collect();
        let slots: SmallVec<[_; 8]> = floats.into_iter().map(|(place, float)| (place, self.park(float))).collect();
        let result = call(self);
        for (place, slot) in slots {
            let address = self.slot_address(slot);
            let float = self.frame.asm.load_as(F64, address);
            self.parked.insert(float, slot);
            self.state.known.entry(place).and_modify(|known| known.value = float);
        }
        result
    }

    /// Fills a block that only some paths lead to, and joins it to the current one. Gives `usual` or what `emit` gives.
    pub(super) fn join_aside<const N: usize>(
        &mut self,
        aside: Block,
        usual: [Value; N],
        emit: impl FnOnce(&mut Self) -> [Value; N],
    ) -> [Value; N] {
        let join = self.frame.asm.block();
        self.jump_with_floats(join, &usual);
        self.frame.asm.goto(aside);
        let others = emit(self);
        self.jump_with_floats(join, &others);
        self.frame.asm.goto(join);
        let joined: SmallVec<[_; 8]> =
            (0..self.floats().count()).map(|_| self.frame.asm.parameter(join, F64)).collect();
        self.floats().zip(joined).for_each(|((_, float), joined)| *float = joined);
        usual.map(|_| self.frame.asm.parameter(join, I64))
    }

    fn jump_with_floats(&mut self, target: Block, others: &[Value]) {
        let mut values: SmallVec<[_; 8]> = self.floats().map(|(_, &mut float)| float).collect();
        values.extend_from_slice(others);
        self.frame.asm.jump(target, &values);
    }

    /// Each slot is written in one place only, so a float that was read from one is still there.
    fn park(&mut self, float: Value) -> StackSlot {
        self.parked.get(&float).copied().unwrap_or_else(|| {
            let data = StackSlotData::new(StackSlotKind::ExplicitSlot, F64.bytes(), F64.bytes().ilog2() as u8);
            let slot = self.frame.asm.function().create_sized_stack_slot(data);
            let address = self.slot_address(slot);
            self.frame.asm.store(float, address);
            slot
        })
    }

    fn slot_address(&mut self, slot: StackSlot) -> Address {
        self.ins().stack_addr(I64, slot, 0).into()
    }
}
