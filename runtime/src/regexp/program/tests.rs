//! Both ways of searching, against a plain reading of JScript's specification, on random patterns.

use fastrand::Rng;

use super::*;
use crate::regexp::set;
use crate::regexp::syntax::{Assertion, Quantifier};

type Slots = Vec<u32>;
type Rest<'a> = &'a dyn Fn(usize, &Slots) -> Option<Slots>;

/// Matches `node` at `at`, and then the `rest` of the pattern.
fn specified(node: &Node, text: &[u16], at: usize, slots: &Slots, rest: Rest<'_>) -> Option<Slots> {
    let is_word = |at: usize| text.get(at).is_some_and(|&unit| set::is_word(unit));
    let ends_line = |at: usize| matches!(text.get(at), None | Some(10 | 13));
    match node {
        Node::Set(set) => text.get(at).filter(|&&unit| set.contains(unit)).and_then(|_| rest(at + 1, slots)),
        Node::Assertion(assertion) => match assertion {
            Assertion::TextStart => at == 0,
            Assertion::TextEnd => at == text.len(),
            Assertion::LineStart => ends_line(at.wrapping_sub(1)),
            Assertion::LineEnd => ends_line(at),
            Assertion::WordBoundary => is_word(at.wrapping_sub(1)) != is_word(at),
            Assertion::NotWordBoundary => is_word(at.wrapping_sub(1)) == is_word(at),
        }
        .then(|| rest(at, slots))?,
        Node::Sequence(nodes) => in_turn(nodes, text, at, slots, rest),
        Node::Choice(nodes) => nodes.iter().find_map(|node| specified(node, text, at, slots, rest)),
        Node::Group(group, body) => specified(body, text, at, slots, &|end, slots| {
            let mut slots = slots.clone();
            slots[2 * *group as usize..][..2].copy_from_slice(&[at as u32, end as u32]);
            rest(end, &slots)
        }),
        Node::Repeat(quantifier, body) => repeated(*quantifier, body, text, at, slots, rest),
        Node::Lookahead { is_negative, body } => {
            match specified(body, text, at, slots, &|_, slots| Some(slots.clone())) {
                Some(slots) if !is_negative => rest(at, &slots),
                None if *is_negative => rest(at, slots),
                _ => None,
            }
        }
        Node::Backreference { group, ignore_case } => {
            let wanted = &text[Found(slots).group(*group as usize - 1).unwrap_or_default()];
            let fold = |&unit: &u16| if *ignore_case { set::capital(unit) } else { unit };
            let is_same = text[at..].iter().take(wanted.len()).map(fold).eq(wanted.iter().map(fold));
            is_same.then(|| rest(at + wanted.len(), slots))?
        }
    }
}

fn in_turn(nodes: &[Node], text: &[u16], at: usize, slots: &Slots, rest: Rest<'_>) -> Option<Slots> {
    let Some((first, others)) = nodes.split_first() else { return rest(at, slots) };
    specified(first, text, at, slots, &|at, slots| in_turn(others, text, at, slots, rest))
}

fn repeated(count: Quantifier, body: &Node, text: &[u16], at: usize, slots: &Slots, rest: Rest<'_>) -> Option<Slots> {
    let fewer = || Quantifier { min: count.min.saturating_sub(1), max: count.max.map(|max| max - 1), ..count };
    let again =
        |end, slots: &Slots| (count.min > 0 || end > at).then(|| repeated(fewer(), body, text, end, slots, rest))?;
    let round = || specified(body, text, at, slots, &again);
    match count {
        Quantifier { max: Some(0), .. } => rest(at, slots),
        Quantifier { min: 1.., .. } => round(),
        Quantifier { is_greedy: true, .. } => round().or_else(|| rest(at, slots)),
        Quantifier { is_greedy: false, .. } => rest(at, slots).or_else(round),
    }
}

fn pick(random: &mut Rng, choices: &'static str) -> &'static str {
    random.choice(choices.split(' ').collect::<Vec<_>>()).unwrap()
}

fn pattern(random: &mut Rng, depth: usize, is_regular: bool) -> String {
    let length = random.usize(0..4);
    let term = |_| {
        let atom = match random.usize(0..if depth == 0 { 5 } else { 9 }) {
            0 => return pick(random, r"^ $ \b \B").to_owned(),
            1 if !is_regular => pick(random, r"\1 \1 \2 (\w)\1").to_owned(),
            1..5 => pick(random, r"a b A - \r \n . \w \W [^a] [ab] é Ж [а-я] [-\r\x7fAa\0é] (a|bb) (\w)").to_owned(),
            5 if !is_regular => format!("({}{})", pick(random, "?= ?!"), pattern(random, depth - 1, is_regular)),
            5..7 => format!("({}{})", pick(random, " ?:"), pattern(random, depth - 1, is_regular)),
            _ => format!("({}|{})", pattern(random, depth - 1, is_regular), pattern(random, depth - 1, is_regular)),
        };
        atom + pick(random, "      * + ? *? +? ?? {0} {2} {1,2} {0,2}? {2,}")
    };
    (0..length).map(term).collect()
}

fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

#[test]
fn every_searcher_finds_what_the_specification_does() {
    let random = &mut Rng::with_seed(1);
    for round in 0..3000 {
        let is_regular = round % 2 == 0;
        let pattern = pattern(random, 1 + round % 3 / 2, is_regular);
        let flags = Flags { ignore_case: random.bool(), multiline: random.bool() };
        let Program { tree, graph, starts, .. } = Program::new(&units(&pattern), flags).unwrap();
        let mut automaton = is_regular.then(|| Automaton::new(&tree, &graph).unwrap());
        let unset = vec![UNSET; 2 + 2 * tree.groups];
        let mut slots = unset.clone();
        for _ in 0..8 {
            let text: String =
                (0..random.usize(0..15)).map(|_| pick(random, "a a a b A \r \n - é É ж \0 \x7f")).collect();
            let (units, case) = (&units(&text), format!("{pattern} with {flags:?} in {text:?}"));
            let from = random.usize(0..=units.len()) / 3;
            let expected = (from..=units.len()).find_map(|start| {
                let accept = |end, slots: &Slots| Some([&[start as u32, end as u32], &slots[2..]].concat());
                specified(&tree.root, units, start, &unset, &accept)
            });

            let is_found = Backtracker::new(false).find(&graph, &starts, units, from, &mut slots).unwrap();
            assert_eq!(is_found.then_some(&slots), expected.as_ref(), "{case}");

            let Some(automaton) = &mut automaton else { continue };
            assert!(from > 0 || automaton.is_match(units) == expected.is_some(), "{case}");
            let found = automaton.find(units, from).map(|(start, end)| {
                automaton.find_groups(units, start..end, &mut slots).unwrap();
                &slots
            });
            assert_eq!(found, expected.as_ref(), "{case}");
        }
    }
}

#[test]
fn the_automaton_takes_over_only_when_backtracking_gets_nowhere() {
    let text = units(&"ab".repeat(100_000));
    for (pattern, takes_over) in [(r"\w+\s", false), ("^(?:ab|.)*$", true), (r"^(\w+)+\s", true), ("(a)(b)", false)] {
        let program = Program::new(&units(pattern), Flags::default()).unwrap();
        program.each(&text, true, Detail::Groups, |_| Ok(())).unwrap();
        assert_eq!(program.searchers.borrow().automaton.is_some(), takes_over, "{pattern}");
    }
}
