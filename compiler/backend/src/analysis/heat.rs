//! Decides which code is optimised. Code that runs once gains nothing from it, and a budget keeps build time linear.

use std::cmp::Reverse;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use vbsc_frontend::ir::{Module, ProcId};

use super::Loops;
use crate::predict::Predictions;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Every operation is a call into the runtime.
    #[default]
    None,
    Loops,
    Everything,
}

/// Loops nested deeper than this, through calls too, are no more likely to matter.
const HOTTEST: u32 = 5;
/// How many IR instructions are optimised in any program, and what share of a larger one.
const BUDGET: usize = 16_000;
const BUDGET_SHARE: usize = 16;
/// Up to this size, the code around loops is optimised with them, because it says what their variables start as.
const SMALL_BODY: usize = 250;

pub fn plan_effort(
    module: &Module,
    loops: &PrimaryMap<ProcId, Loops>,
    predictions: &Predictions,
) -> SecondaryMap<ProcId, Effort> {
    let heat = estimate_heat(module, loops, predictions);
    let mut candidates = Vec::new();
    for (id, body) in &module.bodies {
        let forest = &loops[id];
        let deepest = forest.loops.values().map(|each| each.depth).max().unwrap_or(0);
        let in_loops = forest.order.iter().filter(|&&block| forest.depth(block) > 0);
        let (effort, cost) = match body.inst_count() {
            _ if heat[id] + deepest == 0 => continue,
            size if heat[id] > 0 || size <= SMALL_BODY => (Effort::Everything, size),
            _ => (Effort::Loops, in_loops.map(|&block| body.blocks[block].insts.len() + 1).sum()),
        };
        candidates.push((Reverse((heat[id] + deepest).min(HOTTEST)), cost, id, effort));
    }
    candidates.sort_unstable_by_key(|&(heat, cost, id, _)| (heat, cost, id));

    let mut budget = BUDGET + module.bodies.values().map(|body| body.inst_count()).sum::<usize>() / BUDGET_SHARE;
    let mut efforts = SecondaryMap::new();
    for (_, cost, id, effort) in candidates {
        if let Some(left) = budget.checked_sub(cost) {
            budget = left;
            efforts[id] = effort;
        }
    }
    efforts
}

/// For each procedure, how many loops deep it can be called. Recursion counts as a loop.
fn estimate_heat(
    module: &Module,
    loops: &PrimaryMap<ProcId, Loops>,
    predictions: &Predictions,
) -> SecondaryMap<ProcId, u32> {
    let mut heat = SecondaryMap::<ProcId, u32>::new();
    for id in recursive(module, predictions).iter().chain(predictions.escaping.iter().copied()) {
        heat[id] = 1;
    }
    let mut pending: Vec<_> = module.bodies.keys().collect();
    while let Some(caller) = pending.pop() {
        for &(block, callee) in &predictions.calls[caller] {
            let through_here = (heat[caller] + loops[caller].depth(block)).min(HOTTEST);
            if through_here > heat[callee] {
                heat[callee] = through_here;
                pending.push(callee);
            }
        }
    }
    heat
}

/// The procedures that can lead to a cycle of calls.
pub fn reaching_recursion(module: &Module, predictions: &Predictions) -> EntitySet<ProcId> {
    let mut callers = SecondaryMap::<ProcId, Vec<ProcId>>::new();
    for (caller, calls) in predictions.calls.iter() {
        calls.iter().for_each(|&(_, callee)| callers[callee].push(caller));
    }
    let mut found = recursive(module, predictions);
    let mut pending: Vec<_> = found.iter().collect();
    while let Some(callee) = pending.pop() {
        pending.extend(callers[callee].iter().filter(|&&caller| found.insert(caller)));
    }
    found
}

/// At least one procedure of every cycle of calls.
fn recursive(module: &Module, predictions: &Predictions) -> EntitySet<ProcId> {
    let (mut found, mut seen, mut active) = (EntitySet::new(), EntitySet::new(), EntitySet::new());
    for root in module.bodies.keys() {
        let mut path = Vec::new();
        let mut next = Some(root);
        loop {
            match next {
                Some(callee) if active.contains(callee) => _ = found.insert(callee),
                Some(callee) if seen.insert(callee) => {
                    active.insert(callee);
                    path.push((callee, predictions.calls[callee].iter()));
                }
                _ => {}
            }
            let Some((caller, calls)) = path.last_mut() else { break };
            next = calls.next().map(|&(_, callee)| callee);
            if next.is_none() {
                active.remove(*caller);
                path.pop();
            }
        }
    }
    found
}
