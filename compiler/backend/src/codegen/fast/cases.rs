//! A run of `Case`s whose candidates are all characters or all whole numbers, as one choice.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, Value};
use vbsc_frontend::ir::{BlockId, Constant, Op, Operand, Terminator};
use vbsc_runtime::compiled::NO_CHAR;

use super::Fast;
use super::attempt::{Chance, Want};
use super::forms::is_within;
use super::known::Form;
use super::range::Range;
use super::strings::TEXT;
use crate::kinds::Kinds;

/// From this many arms, a table of jumps beats testing each in turn, unless it would be longer than this for each.
const MIN_TABLE_ARMS: usize = 6;
const MAX_TABLE_PER_ARM: i64 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Domain {
    Chars,
    Wholes,
}

/// The test that ends a block.
struct Case {
    selector: Operand,
    domain: Domain,
    key: i64,
    then: BlockId,
    otherwise: BlockId,
}

pub struct Choice {
    selector: Operand,
    domain: Domain,
    /// Each block, with the keys that lead to it in ascending order. No key is in two.
    arms: Vec<(BlockId, Vec<i64>)>,
    otherwise: BlockId,
}

impl Fast<'_, '_> {
    fn case_ending(&self, id: BlockId) -> Option<Case> {
        let block = &self.frame.function.body.blocks[id];
        let (inst, Terminator::Branch { then, otherwise, .. }) = (block.insts.last()?, &block.terminator) else {
            return None;
        };
        let (Op::Case(_), &[selector @ Operand::Borrow(_), Operand::Const(candidate)]) = (inst.op, &inst.operands[..])
        else {
            return None;
        };
        let (domain, key) = match &self.frame.program.outline.constants[candidate] {
            &Constant::Integer(key) => (Domain::Wholes, key.into()),
            &Constant::Long(key) => (Domain::Wholes, key.into()),
            Constant::String(units) if units.len() <= 1 => {
                (Domain::Chars, units.first().map_or(NO_CHAR, |&unit| unit.into()))
            }
            _ => return None,
        };
        Some(Case { selector, domain, key, then: *then, otherwise: *otherwise })
    }

    /// The choice that the last instruction of a block begins, if its selector is likely to suit.
    pub(super) fn choice_ending(&self, id: BlockId) -> Option<Choice> {
        let first = self.case_ending(id)?;
        let (Case { selector, domain, .. }, facts) = (&first, self.facts(first.selector));
        let (selector, domain) = (*selector, *domain);
        let is_suitable = match domain {
            Domain::Chars => TEXT.chance(facts) >= Chance::Likely,
            Domain::Wholes if facts.is_whole() => facts.range.constant().is_none(),
            Domain::Wholes => facts.form != Form::Real && Want::Kinds(Kinds::WHOLE).chance(facts) >= Chance::Likely,
        };
        let next = |case: &Case| {
            let is_alone = self.frame.function.body.blocks[case.otherwise].insts.len() == 1;
            self.case_ending(case.otherwise)
                .filter(|next| is_alone && (next.selector, next.domain) == (selector, domain))
        };
        let mut choice = Choice { selector, domain, arms: Vec::new(), otherwise: first.otherwise };
        let mut targets = BTreeMap::new();
        for case in std::iter::successors(Some(first).filter(|_| is_suitable), next) {
            targets.entry(case.key).or_insert(case.then);
            choice.otherwise = case.otherwise;
        }
        let mut arms = BTreeMap::<_, Vec<_>>::new();
        targets.iter().for_each(|(&key, &target)| arms.entry(target).or_default().push(key));
        (targets.len() > 1).then(|| Choice { arms: arms.into_iter().collect(), ..choice })
    }

    pub(super) fn choose(&mut self, Choice { selector, domain, arms, otherwise }: Choice) {
        let mut known = self.get(selector);
        if domain == Domain::Chars || !known.facts.is_whole() {
            known = self.insist(known, if domain == Domain::Chars { TEXT } else { Want::Kinds(Kinds::WHOLE) });
            self.learn_of(selector, known);
        }
        let is_string = domain == Domain::Chars && known.facts.form != Form::Char;
        let key = if is_string { self.only_unit(known) } else { known.value };
        self.check_finite();
        let blocks: Vec<_> = (0..=arms.len()).map(|_| self.frame.asm.block()).collect();
        let edges: Vec<_> = blocks.iter().map(|&block| self.edge_from(block)).collect();
        let (unmatched, keys) = (blocks[arms.len()], arms.iter().map(|(_, keys)| &keys[..]));

        let span = keys.clone().map(span_of).reduce(Range::union).expect("a choice has arms");
        if arms.len() >= MIN_TABLE_ARMS && span.max - span.min < MAX_TABLE_PER_ARM * arms.len() as i64 {
            let mut table = vec![unmatched; (span.max - span.min + 1) as usize];
            keys.zip(&blocks)
                .for_each(|(keys, &block)| keys.iter().for_each(|key| table[(key - span.min) as usize] = block));
            self.jump_by_table(key, span, &table, unmatched);
        } else {
            for (keys, &block) in keys.zip(&blocks) {
                let (is_match, next) = (self.is_one_of(key, keys), self.frame.asm.block());
                self.frame.asm.branch_by_parts(is_match, block, next);
                self.frame.asm.goto(next);
            }
            self.frame.asm.jump(unmatched, &[]);
        }

        let targets = arms.iter().map(|(target, keys)| (*target, span_of(keys))).chain([(otherwise, Range::UNBOUNDED)]);
        for (edge, (target, span)) in edges.into_iter().zip(targets) {
            self.resume(edge);
            self.learn_range(key, span);
            self.go(target);
        }
    }

    fn jump_by_table(&mut self, key: Value, span: Range, table: &[Block], unmatched: Block) {
        let asm = &mut self.frame.asm;
        let is_listed = is_within(asm, key, Range::UNBOUNDED, span);
        asm.leave_unless(is_listed, unmatched);
        let index = asm.add(key, -span.min);
        let index = asm.ins().ireduce(I32, index);
        let graph = &mut asm.function().dfg;
        let calls: Vec<_> = table.iter().map(|&block| graph.block_call(block, &[])).collect();
        let data = JumpTableData::new(graph.block_call(unmatched, &[]), &calls);
        let table = asm.function().create_jump_table(data);
        asm.ins().br_table(index, table);
    }

    /// `keys` are in ascending order.
    pub(super) fn is_one_of(&mut self, key: Value, keys: &[i64]) -> Value {
        let asm = &mut self.frame.asm;
        let runs: Vec<_> = keys.chunk_by(|key, next| key + 1 == *next).map(span_of).collect();
        if let Some(span) =
            (runs.len() > 2).then(|| span_of(keys)).filter(|span| span.max - span.min < u64::BITS.into())
        {
            let (is_near, offset) = (is_within(asm, key, Range::UNBOUNDED, span), asm.add(key, -span.min));
            let is_set = asm.is_bit_set(keys.iter().map(|key| 1 << (key - span.min)).sum(), offset);
            return asm.ins().band(is_near, is_set);
        }
        let is_in = |run: Range| match run.constant() {
            Some(only) => asm.compare(IntCC::Equal, key, only),
            None => is_within(asm, key, Range::UNBOUNDED, run),
        };
        let tests: Vec<_> = runs.into_iter().map(is_in).collect();
        tests.into_iter().reduce(|any, test| asm.ins().bor(any, test)).unwrap_or_else(|| asm.truth(false))
    }
}

fn span_of(keys: &[i64]) -> Range {
    Range::new(keys[0], keys[keys.len() - 1])
}
