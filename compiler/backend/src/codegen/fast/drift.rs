//! The subtype of a whole number that only rises, or only falls.
//!
//! Such a number is a Long if it started as one or is now past an Integer's limit. So it is enough to carry the tag that
//! it started with, its *floor*, and no code keeps a counter's tag up to date.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::Arithmetic;
use vbsc_runtime::Tag;

use super::Fast;
use super::known::{Facts, Known};
use super::range::Range;
use crate::kinds::Kinds;

/// Which way a number has been stepped. This only chooses how its tag is carried, and nothing relies on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Drift {
    Still,
    Up,
    Down,
    Both,
}

impl Drift {
    pub fn of(op: Arithmetic, step: Range) -> Option<Drift> {
        match (op, step.min >= 0, step.max <= 0) {
            (Arithmetic::Add, true, _) | (Arithmetic::Subtract, _, true) => Some(Drift::Up),
            (Arithmetic::Add, _, true) | (Arithmetic::Subtract, true, _) => Some(Drift::Down),
            _ => None,
        }
    }

    pub fn join(self, other: Drift) -> Drift {
        match (self, other) {
            (Drift::Still, drift) | (drift, Drift::Still) => drift,
            _ if self == other => self,
            _ => Drift::Both,
        }
    }
}

/// The test by which a number with these facts has drifted out of an Integer, if it is carried by its floor.
fn limit(facts: Facts) -> Option<(IntCC, i64)> {
    match facts.drift {
        _ if !(facts.is_whole() && facts.has_tag() && facts.kinds.within(Kinds::WHOLE)) => None,
        Drift::Up => Some((IntCC::SignedGreaterThan, Range::INTEGER.max)),
        Drift::Down => Some((IntCC::SignedLessThan, Range::INTEGER.min)),
        Drift::Still | Drift::Both => None,
    }
}

impl Fast<'_, '_> {
    /// What stands for the tag of `known` where it is carried as `facts` say. A tag is a floor of itself.
    pub(super) fn floor(&self, known: Known, facts: Facts) -> Value {
        let floor = self.floors.get(&(known.tag, known.value, facts.drift));
        floor.copied().filter(|_| limit(facts).is_some()).unwrap_or(known.tag)
    }

    /// The inverse, for a value whose tag is what [`Self::floor`] gave.
    pub(super) fn above_floor(&mut self, known: Known) -> Known {
        let Some((code, limit)) = limit(known.facts).filter(|_| !known.facts.range.within(Range::INTEGER)) else {
            return known;
        };
        let (is_past, long) = (self.frame.asm.compare(code, known.value, limit), self.frame.asm.tag(Tag::Long));
        let tag = self.ins().select(is_past, long, known.tag);
        self.floors.insert((tag, known.value, known.facts.drift), known.tag);
        Known { tag, ..known }
    }
}
