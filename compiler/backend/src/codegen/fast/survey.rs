//! What the fast track needs to know of a whole function before it starts.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use vbsc_frontend::ir::{BlockId, Local, Op, Place};

use crate::Program;
use crate::analysis::{Effort, Liveness, LoopId, Loops};
use crate::function::Function;

/// The first iteration of an innermost loop up to this size gets code of its own.
const MAX_PEELED: usize = 160;

pub struct Survey {
    pub loops: Loops,
    pub liveness: Liveness,
    /// The places that each loop names.
    pub mentions: SecondaryMap<LoopId, FxHashSet<Place>>,
    pub peeled: EntitySet<LoopId>,
    /// Implicit variables, which a loan can alias.
    pub lendable: EntitySet<Local>,
    /// The places that can hold a pin.
    pub pin_holders: FxHashSet<Place>,
    /// The places that are assigned, or assigned from, as a whole, with each loop that does so and with `None`. That is
    /// how an array comes to be shared.
    pub copied: FxHashSet<(Option<LoopId>, Place)>,
    pub direct_calls: usize,
    effort: Effort,
}

impl Survey {
    pub fn of(program: &Program<'_>, function: &Function) -> Survey {
        let body = &function.body;
        let has_scope = program.outline.procedures[function.id].scope.is_some();
        let mut survey = Survey {
            loops: Loops::of(body),
            liveness: Liveness::of(body, has_scope || function.effort == Effort::None),
            mentions: SecondaryMap::new(),
            peeled: EntitySet::new(),
            lendable: EntitySet::new(),
            pin_holders: FxHashSet::default(),
            copied: FxHashSet::default(),
            direct_calls: 0,
            effort: function.effort,
        };
        if function.effort == Effort::None {
            return survey;
        }

        let mut sizes = SecondaryMap::<LoopId, usize>::new();
        for &id in &survey.loops.order {
            let block = &body.blocks[id];
            let mut places: Vec<_> = block.terminator.place().into_iter().collect();
            for inst in &block.insts {
                places.extend(inst.op.places().chain(inst.operands.iter().filter_map(|operand| operand.place())));
                match inst.op {
                    Op::Locate { name, implicit, .. } => {
                        places.push(Place::Global(name));
                        survey.lendable.extend(implicit);
                    }
                    Op::Store(place, _) => {
                        for within in survey.loops.enclosing(id).map(Some).chain([None]) {
                            let both = [place].into_iter().chain(inst.operands[0].place());
                            survey.copied.extend(both.map(|place| (within, place)));
                        }
                    }
                    Op::Lend(..) => survey.pin_holders.extend(inst.result.map(Place::Temp)),
                    Op::EachStart { source, .. } => _ = survey.pin_holders.insert(Place::Local(source)),
                    Op::CallDirect(_) | Op::New(_) => survey.direct_calls += 1,
                    _ => {}
                }
            }
            let owners: Vec<_> = places.iter().filter_map(|place| place.local()).map(Place::Local).collect();
            for enclosing in survey.loops.enclosing(id) {
                survey.mentions[enclosing].extend(places.iter().chain(&owners));
                sizes[enclosing] += block.insts.len();
            }
        }
        let peeled = survey.loops.loops.iter().filter(|&(id, each)| each.is_innermost && sizes[id] <= MAX_PEELED);
        survey.peeled.extend(peeled.map(|(id, _)| id));
        survey
    }

    /// Whether a block has a version in the fast track.
    pub fn covers(&self, block: BlockId) -> bool {
        match self.effort {
            Effort::None => false,
            Effort::Loops => self.loops.depth(block) > 0,
            Effort::Everything => true,
        }
    }

    /// Whether only the general track can lead into a loop.
    pub fn is_island(&self, id: LoopId) -> bool {
        self.effort == Effort::Loops && self.loops.loops[id].parent.is_none()
    }
}
