//! Chooses, for one instruction, between its inline code and a call to the runtime.
//!
//! Inline code wants certain subtypes. If they are predicted, a failed test leaves the fast track. If they are merely
//! possible, both ways are emitted and joined again, so code that really is polymorphic stays here.

use cranelift_codegen::ir::Block;
use vbsc_frontend::ir::{Inst, Operand, Place};

use super::Fast;
use super::known::{Class, Facts, Form, Known};
use super::merge::Edge;
use crate::kinds::Kinds;

#[derive(Clone, Copy)]
pub enum Want {
    Kinds(Kinds),
    Class(Class),
    /// An instance of any class whose key has its bit set.
    Keys(u64),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chance {
    Unlikely,
    Possible,
    Likely,
    Certain,
}

impl Want {
    pub fn kinds(self) -> Kinds {
        match self {
            Want::Kinds(kinds) => kinds,
            Want::Class(_) | Want::Keys(_) => Kinds::OBJECT,
        }
    }

    pub fn chance(self, facts: Facts) -> Chance {
        let wanted = self.kinds();
        let mut likely = facts.likely();
        if wanted.within(Kinds::OBJECT | Kinds::ARRAYS | Kinds::PIN) && likely.meets(wanted) {
            // Using one of these as an object or an array would be an error, so the script has ruled it out.
            likely = likely - Kinds::EMPTY - Kinds::NOTHING;
        }
        let of_kinds = match () {
            () if facts.kinds.within(wanted) => Chance::Certain,
            () if likely.within(wanted) => Chance::Likely,
            () if likely.meets(wanted) => Chance::Possible,
            () => Chance::Unlikely,
        };
        let class = match self {
            Want::Kinds(_) => return of_kinds,
            Want::Keys(_) if facts.hint.objects.are_instances() => return of_kinds.min(Chance::Likely),
            Want::Keys(_) => return of_kinds.min(Chance::Possible),
            Want::Class(class) => class,
        };
        of_kinds.min(match facts.class {
            Some(known) if known == class => Chance::Certain,
            None if facts.hint.objects == class.objects() => Chance::Likely,
            None if facts.hint.objects.meets(class.objects()) => Chance::Possible,
            _ => Chance::Unlikely,
        })
    }
}

impl Fast<'_, '_> {
    pub(super) fn chance(&self, wants: &[(Operand, Want)]) -> Chance {
        wants.iter().map(|&(operand, want)| want.chance(self.facts(operand))).min().unwrap_or(Chance::Certain)
    }

    /// Goes to `otherwise` unless a value is as wanted.
    pub(super) fn test(&mut self, known: Known, want: Want, otherwise: Block) -> Known {
        if !known.facts.kinds.within(want.kinds()) {
            let holds = self.is_among(known, want.kinds());
            self.frame.asm.leave_unless(holds, otherwise);
        }
        let known = if known.facts.kinds.meets(want.kinds()) {
            self.narrow(known, want.kinds())
        } else {
            // Nothing after that test can run, but it must still make sense.
            let zero = self.frame.asm.int(0);
            self.make(Facts::new(want.kinds(), Form::Boxed), Some(zero), zero)
        };
        match want {
            Want::Class(class) if known.facts.class != Some(class) => {
                let holds = self.frame.has_key(known.value, class.key());
                self.frame.asm.leave_unless(holds, otherwise);
                known.with(known.facts.with_class(class))
            }
            Want::Keys(keys) => {
                let holds = self.frame.has_key_among(known.value, keys);
                self.frame.asm.leave_unless(holds, otherwise);
                known
            }
            _ => known,
        }
    }

    /// Leaves the fast track unless a value is as wanted.
    pub(super) fn insist(&mut self, known: Known, want: Want) -> Known {
        if want.chance(known.facts) == Chance::Certain {
            return known;
        }
        let exit = self.checkpoint();
        self.test(known, want, exit)
    }

    /// Emits the whole instruction, with `inline` for when its operands are as wanted.
    pub(super) fn attempt(&mut self, inst: &Inst, wants: &[(Operand, Want)], inline: impl FnOnce(&mut Self)) {
        if self.chance(wants) == Chance::Unlikely {
            return self.call_general(inst);
        }
        let mut doubtful = Vec::new();
        for &(operand, want) in wants {
            let known = self.get(operand);
            if want.chance(known.facts) == Chance::Likely {
                let known = self.insist(known, want);
                self.learn_of(operand, known);
            } else {
                doubtful.push((operand, want));
            }
        }
        match self.chance(&doubtful) {
            Chance::Certain => inline(self),
            Chance::Unlikely => self.call_general(inst),
            Chance::Possible | Chance::Likely => {
                self.if_wanted(inst, &doubtful, inline, |fast| fast.call_general(inst))
            }
        }
    }

    /// Emits the instruction as `then` does for operands that are as wanted, and as `other` does for the rest.
    pub(super) fn if_wanted(
        &mut self,
        inst: &Inst,
        wants: &[(Operand, Want)],
        then: impl FnOnce(&mut Self),
        other: impl FnOnce(&mut Self),
    ) {
        let tested = |fast: &mut Self, otherwise| {
            for &(operand, want) in wants {
                let known = fast.get(operand);
                let known = fast.test(known, want, otherwise);
                fast.learn_of(operand, known);
            }
            then(fast);
        };
        self.either(inst, tested, other);
    }

    /// Emits the instruction both ways. `first` is given the block that begins the other, and may go there for as long
    /// as it has had no effect.
    pub(super) fn either(&mut self, inst: &Inst, first: impl FnOnce(&mut Self, Block), other: impl FnOnce(&mut Self)) {
        self.check_finite();
        let otherwise = self.frame.asm.new_block(false);
        let fork = self.edge_from(otherwise);
        first(self, otherwise);
        let mut edges = vec![self.end_arm(inst)];
        self.resume(fork);
        other(self);
        edges.push(self.end_arm(inst));
        self.merge(edges, None);
    }

    /// Emits `inline`, which may give up as for [`Self::either`]. If it is predicted not to, that leaves the fast track.
    pub(super) fn or_general(&mut self, inst: &Inst, is_predicted: bool, inline: impl FnOnce(&mut Self, Block)) {
        if is_predicted {
            let exit = self.checkpoint();
            inline(self, exit);
        } else {
            self.either(inst, inline, |fast| fast.call_general(inst));
        }
    }

    fn end_arm(&mut self, inst: &Inst) -> Edge {
        // The result is about to be used, so the arms should meet with it in registers.
        // Not so a loan, whose holder may be the very place that is lent.
        inst.result.filter(|_| !inst.op.lends()).into_iter().for_each(|result| _ = self.load(Place::Temp(result)));
        self.edge()
    }
}
