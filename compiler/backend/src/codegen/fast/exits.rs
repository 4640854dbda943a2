//! Leaving for the general track.
//!
//! A failed test goes back to the checkpoint: the state just after the last side effect. Everything since then was
//! pure, so the general track can do it again, and all the tests in between share one piece of cold code.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use vbsc_frontend::ir::{BlockId, FrameIndex, Place};
use vbsc_runtime::compiled::{EntryPoint, Unsettled};

use super::Fast;
use super::known::{Form, Known};
use super::stores::Waiting;
use crate::kinds::Kinds;

/// Which of 64 neighbouring frame positions the runtime has to finish writing.
#[derive(Default)]
struct Masks {
    unsettled: u64,
    empty: u64,
}

impl Fast<'_, '_> {
    /// Carries on only if the condition holds.
    pub(super) fn guard(&mut self, condition: Value) {
        if self.frame.asm.constant(condition).is_none_or(|holds| holds == 0) {
            let exit = self.checkpoint();
            self.frame.asm.leave_unless(condition, exit);
        }
    }

    pub(super) fn checkpoint(&mut self) -> Block {
        assert!(!self.is_committed, "an instruction's tests come before its effects");
        let exit = self.checkpoint.unwrap_or_else(|| {
            let label = self.general.label(&mut self.frame, self.at);
            self.exit_to(label)
        });
        *self.checkpoint.insert(exit)
    }

    /// Cold code that takes the current state to the start of a block in the general track.
    pub(super) fn exit_to_block(&mut self, block: BlockId) -> Block {
        let target = self.general.target(&mut self.frame, block);
        self.exit_to(target)
    }

    /// Must come before anything that changes memory or a count.
    pub(super) fn before_effect(&mut self) {
        self.check_finite();
        self.checkpoint = None;
    }

    /// Must come before an effect that the general track must not repeat.
    pub(super) fn commit(&mut self) {
        self.before_effect();
        self.is_committed = true;
    }

    /// Notes a Double that overflow or division by zero may have made infinite. That passes from `sources` to it, so
    /// testing it tests them too.
    pub(super) fn expect_finite(&mut self, value: Value, sources: &[Value]) {
        self.checkpoint();
        self.unchecked.retain(|earlier| !sources.contains(earlier));
        self.unchecked.push(value);
    }

    /// Tests those Doubles, and then makes the stores that have waited for that.
    pub(super) fn check_finite(&mut self) {
        let unchecked = std::mem::take(&mut self.unchecked);
        if let Some(sum) = unchecked.into_iter().reduce(|sum, value| self.ins().fadd(sum, value)) {
            // Testing the exponent's bits keeps the floating-point unit free for the arithmetic.
            let bits = self.frame.asm.bits_of(sum);
            let unsigned = self.ins().ishl_imm_u(bits, 1);
            let is_finite =
                self.frame.asm.compare(IntCC::UnsignedLessThan, unsigned, (f64::INFINITY.to_bits() << 1) as i64);
            let exit = self.checkpoint.expect("there has been no effect since the arithmetic");
            self.frame.asm.leave_unless(is_finite, exit);
        }
        for Waiting { address, value, overwritten, .. } in std::mem::take(&mut self.waiting) {
            self.checkpoint = None;
            self.write(value, address, Some(overwritten));
        }
    }

    fn exit_to(&mut self, target: Block) -> Block {
        self.expose_slices();
        let is_behind = |known: &Known| !known.facts.is_saved || known.facts.needs_retain();
        let behind: Vec<_> = (self.state.known.iter())
            .filter(|&(&place, known)| self.is_private(place) && is_behind(known))
            .map(|(&place, &known)| (place, known))
            .collect();
        if behind.is_empty() && self.state.loans.is_empty() {
            return target;
        }
        let resume = self.frame.asm.current();
        let exit = self.frame.asm.new_block(true);
        self.frame.asm.goto(exit);

        for (loan, lent) in self.state.loans.clone() {
            self.write_loan(loan, lent);
        }
        let mut masks = BTreeMap::<u32, Masks>::new();
        for (place, known) in behind {
            let index = match place {
                Place::Local(local) => self.frame.function.body.local_index(local),
                Place::Temp(temp) => self.frame.function.body.temp_index(temp),
                _ => unreachable!("only locals and temporaries are private"),
            };
            let bit = 1 << (index.0 % u64::BITS);
            let group = index.0 - index.0 % u64::BITS;
            if known.facts.kinds == Kinds::EMPTY {
                masks.entry(group).or_default().empty |= bit;
                continue;
            }
            let address = self.frame.value(index);
            match self.unsettled_tag(known) {
                Some(tag) => {
                    self.frame.asm.store_variant([tag, known.value], address);
                    masks.entry(group).or_default().unsettled |= bit;
                }
                None => self.write(known, address, None),
            }
        }
        for (group, Masks { unsettled, empty }) in masks {
            let values = self.frame.value_pointer(FrameIndex(group));
            let masks = [unsettled, empty].map(|mask| self.frame.asm.int(mask as i64));
            self.frame.asm.call_runtime(EntryPoint::Settle, &[values, masks[0], masks[1]]);
        }
        self.frame.asm.jump(target, &[]);
        self.frame.asm.goto(resume);
        exit
    }

    /// What to write in place of the tag of a value that would take a branch or a call to box.
    fn unsettled_tag(&mut self, Known { facts, tag, .. }: Known) -> Option<Value> {
        let unsettled = match facts.form {
            Form::Whole if facts.kinds.meets(Kinds::DOUBLE) => Unsettled::Whole,
            Form::Real if facts.kinds.meets(Kinds::WHOLE) => Unsettled::Real,
            Form::Char => Unsettled::Char,
            Form::Boxed if facts.needs_retain() => Unsettled::Uncounted,
            _ => return None,
        };
        let kept = self.ins().ishl_imm_u(tag, i64::from(Unsettled::BITS));
        Some(self.ins().bor_imm_u(kept, unsettled as i64))
    }
}
