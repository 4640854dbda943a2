//! VBScript's dialect of regular expressions, which is JScript 5.8's, parsed into a tree that no longer depends on
//! `IgnoreCase` or `Multiline`.

use super::set::Set;
use crate::ErrorCode;

/// How deeply groups may nest. Compiling the tree recurses over it.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    pub ignore_case: bool,
    pub multiline: bool,
}

#[derive(Debug)]
pub(super) struct Tree {
    pub root: Node,
    /// How many groups capture.
    pub groups: usize,
}

#[derive(Debug)]
pub(super) enum Node {
    Set(Set),
    Assertion(Assertion),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    /// Groups are numbered from one.
    Group(u32, Box<Node>),
    Repeat(Quantifier, Box<Node>),
    Lookahead {
        is_negative: bool,
        body: Box<Node>,
    },
    Backreference {
        group: u32,
        ignore_case: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assertion {
    TextStart,
    TextEnd,
    /// Both a carriage return and a line feed end a line, each on its own.
    LineStart,
    LineEnd,
    WordBoundary,
    NotWordBoundary,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Quantifier {
    pub min: u32,
    pub max: Option<u32>,
    pub is_greedy: bool,
}

impl Node {
    pub fn as_set(&self) -> Option<&Set> {
        if let Node::Set(set) = self { Some(set) } else { None }
    }

    /// A group keeps only its last round, so `(.|\n)+` is a plain run and then one round: `[\s\S]*([\s\S])`.
    fn repeated(self, quantifier @ Quantifier { min, max, is_greedy }: Quantifier) -> Node {
        let set = if let Node::Group(_, body) = &self { body.as_set().cloned() } else { None };
        let Some(set) = set.filter(|_| max.is_none()) else { return Node::Repeat(quantifier, self.into()) };
        let run = Node::Repeat(Quantifier { min: min.saturating_sub(1), ..quantifier }, Node::Set(set).into());
        let rounds = Node::Sequence(vec![run, self]);
        if min > 0 { rounds } else { Node::Repeat(Quantifier { min, max: Some(1), is_greedy }, rounds.into()) }
    }

    /// Visits this node and all below it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        visit(self);
        match self {
            Node::Set(_) | Node::Assertion(_) | Node::Backreference { .. } => {}
            Node::Sequence(nodes) | Node::Choice(nodes) => nodes.iter().for_each(|node| node.walk(visit)),
            Node::Group(_, body) | Node::Repeat(_, body) | Node::Lookahead { body, .. } => body.walk(visit),
        }
    }
}

type Parsed<T> = Result<T, ErrorCode>;

pub(super) fn parse(pattern: &[u16], flags: Flags) -> Parsed<Tree> {
    // Whether `\12` is a backreference or an octal escape depends on how many groups the whole pattern has.
    let attempt = |total_groups| {
        let mut parser =
            Parser { rest: pattern, flags, total_groups, groups: 0, open_groups: Vec::new(), highest_reference: 0 };
        let root = parser.choice(0)?;
        if !parser.rest.is_empty() {
            return Err(ErrorCode::REGEXP_SYNTAX);
        }
        Ok((Tree { root, groups: parser.groups as usize }, parser.highest_reference))
    };
    match attempt(u32::MAX)? {
        (tree, highest_reference) if highest_reference as usize <= tree.groups => Ok(tree),
        (tree, _) => attempt(tree.groups as u32).map(|(tree, _)| tree),
    }
}

struct Parser<'a> {
    rest: &'a [u16],
    flags: Flags,
    total_groups: u32,
    groups: u32,
    open_groups: Vec<u32>,
    highest_reference: u32,
}

/// What an escape, or a character between brackets, stands for.
enum Member {
    Unit(u16),
    /// `\d` and its kin, which case does not affect.
    Class(Set),
}

fn ascii(unit: u16) -> Option<u8> {
    u8::try_from(unit).ok().filter(u8::is_ascii)
}

impl Parser<'_> {
    fn peek(&self) -> Option<u8> {
        self.rest.first().copied().and_then(ascii)
    }

    fn next(&mut self) -> Option<u16> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, expected: u8) -> bool {
        self.peek() == Some(expected) && self.next().is_some()
    }

    /// Takes what `parse` does, unless it gives nothing.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        parse(self).or_else(|| {
            self.rest = start;
            None
        })
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        char::from(self.peek()?).to_digit(radix).inspect(|_| _ = self.next())
    }

    fn decimal(&mut self) -> Option<u32> {
        std::iter::from_fn(|| self.digit(10)).reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u16> {
        self.attempt(|parser| (0..digits).try_fold(0, |number, _| Some(number * 16 + parser.digit(16)? as u16)))
    }

    fn choice(&mut self, depth: usize) -> Parsed<Node> {
        if depth > MAX_DEPTH {
            return Err(ErrorCode::OUT_OF_STACK);
        }
        let mut choices = vec![self.sequence(depth)?];
        while self.eat(b'|') {
            choices.push(self.sequence(depth)?);
        }
        if choices.len() == 1 {
            return Ok(choices.remove(0));
        }
        let sets: Option<Vec<&Set>> = choices.iter().map(Node::as_set).collect();
        let union = sets.map(|sets| sets.into_iter().flat_map(Set::ranges).copied().collect());
        Ok(union.map_or(Node::Choice(choices), Node::Set))
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Node> {
        let mut terms = Vec::new();
        while !matches!(self.peek(), Some(b'|' | b')')) {
            if self.quantifier()?.is_some() {
                return Err(ErrorCode::REGEXP_UNEXPECTED_QUANTIFIER);
            }
            let Some(unit) = self.next() else { break };
            terms.push(match self.atom(unit, depth)? {
                assertion @ Node::Assertion(_) => assertion,
                atom => match self.quantifier()? {
                    Some(quantifier) => atom.repeated(quantifier),
                    None => atom,
                },
            });
        }
        Ok(if let [Node::Set(_)] = terms[..] { terms.remove(0) } else { Node::Sequence(terms) })
    }

    fn quantifier(&mut self) -> Parsed<Option<Quantifier>> {
        // A brace that starts no well-formed count is an ordinary character.
        let bounds = self.attempt(|parser| match ascii(parser.next()?)? {
            b'*' => Some((0, None)),
            b'+' => Some((1, None)),
            b'?' => Some((0, Some(1))),
            b'{' => {
                let min = parser.decimal()?;
                let max = if parser.eat(b',') { parser.decimal() } else { Some(min) };
                parser.eat(b'}').then_some((min, max))
            }
            _ => None,
        });
        match bounds {
            Some((min, Some(max))) if max < min => Err(ErrorCode::REGEXP_SYNTAX),
            _ => Ok(bounds.map(|(min, max)| Quantifier { min, max, is_greedy: !self.eat(b'?') })),
        }
    }

    fn atom(&mut self, unit: u16, depth: usize) -> Parsed<Node> {
        Ok(match ascii(unit) {
            Some(b'^') if self.flags.multiline => Node::Assertion(Assertion::LineStart),
            Some(b'$') if self.flags.multiline => Node::Assertion(Assertion::LineEnd),
            Some(b'^') => Node::Assertion(Assertion::TextStart),
            Some(b'$') => Node::Assertion(Assertion::TextEnd),
            Some(b'.') => Node::Set(Set::of(b'\n'.into()).complement()),
            Some(b'(') => self.group(depth)?,
            Some(b'[') => Node::Set(self.class()?),
            Some(b'\\') if self.eat(b'b') => Node::Assertion(Assertion::WordBoundary),
            Some(b'\\') if self.eat(b'B') => Node::Assertion(Assertion::NotWordBoundary),
            Some(b'\\') => match self.backreference() {
                // A reference to a group that has not ended matches nothing, successfully.
                Some(group) if group > self.groups || self.open_groups.contains(&group) => Node::Sequence(Vec::new()),
                Some(group) => Node::Backreference { group, ignore_case: self.flags.ignore_case },
                None => match self.escape().ok_or(ErrorCode::REGEXP_SYNTAX)? {
                    Member::Unit(unit) => Node::Set(self.cased(Set::of(unit))),
                    Member::Class(set) => Node::Set(set),
                },
            },
            _ => Node::Set(self.cased(Set::of(unit))),
        })
    }

    fn cased(&self, set: Set) -> Set {
        if self.flags.ignore_case { set.ignoring_case() } else { set }
    }

    fn group(&mut self, depth: usize) -> Parsed<Node> {
        let node = if !self.eat(b'?') {
            self.groups += 1;
            self.open_groups.push(self.groups);
            let group = Node::Group(self.groups, Box::new(self.choice(depth + 1)?));
            self.open_groups.pop();
            group
        } else {
            match self.next().and_then(ascii) {
                Some(b':') => self.choice(depth + 1)?,
                Some(kind @ (b'=' | b'!')) => {
                    Node::Lookahead { is_negative: kind == b'!', body: Box::new(self.choice(depth + 1)?) }
                }
                _ => return Err(ErrorCode::REGEXP_SYNTAX),
            }
        };
        if self.eat(b')') { Ok(node) } else { Err(ErrorCode::REGEXP_EXPECTED_PAREN) }
    }

    fn backreference(&mut self) -> Option<u32> {
        if self.peek() == Some(b'0') {
            return None;
        }
        let group = self.attempt(|parser| parser.decimal().filter(|&group| group <= parser.total_groups))?;
        self.highest_reference = self.highest_reference.max(group);
        Some(group)
    }

    /// What follows a backslash. One that means nothing special stands for the next character.
    fn escape(&mut self) -> Option<Member> {
        if let Some(first) = self.digit(8) {
            let more = std::iter::from_fn(|| self.digit(8)).take(if first < 4 { 2 } else { 1 });
            return Some(Member::Unit(more.fold(first, |code, digit| code * 8 + digit) as u16));
        }
        let unit = self.next()?;
        let class = |set: Set| Some(Member::Class(if unit < b'a'.into() { set.complement() } else { set }));
        Some(Member::Unit(match ascii(unit) {
            Some(b'd' | b'D') => return class(Set::ascii(&[(b'0', b'9')])),
            Some(b's' | b'S') => return class(Set::ascii(&[(b'\t', b'\r'), (b' ', b' ')])),
            Some(b'w' | b'W') => return class(Set::word()),
            Some(b'b') => 0x08,
            Some(b't') => 0x09,
            Some(b'n') => 0x0A,
            Some(b'v') => 0x0B,
            Some(b'f') => 0x0C,
            Some(b'r') => 0x0D,
            Some(b'c') if self.peek().is_some_and(|letter| letter.is_ascii_alphabetic()) => self.next()? % 32,
            Some(b'x') => self.hexadecimal(2).unwrap_or(unit),
            Some(b'u') => self.hexadecimal(4).unwrap_or(unit),
            _ => unit,
        }))
    }

    /// What follows an opening bracket. A class is never empty, so its first character may be `]`.
    fn class(&mut self) -> Parsed<Set> {
        let is_negated = self.eat(b'^');
        let (mut ranges, mut classes) = (Vec::new(), Vec::new());
        loop {
            match self.class_member()? {
                Member::Class(set) => classes.extend_from_slice(set.ranges()),
                Member::Unit(first) => {
                    let last = self.range_end().unwrap_or(first);
                    if last < first {
                        return Err(ErrorCode::REGEXP_INVALID_RANGE);
                    }
                    ranges.push((first, last));
                }
            }
            if self.eat(b']') {
                classes.extend_from_slice(self.cased(Set::from_iter(ranges)).ranges());
                let set = Set::from_iter(classes);
                return Ok(if is_negated { set.complement() } else { set });
            }
        }
    }

    /// A hyphen is an ordinary character unless it has single characters on both sides.
    fn range_end(&mut self) -> Option<u16> {
        self.attempt(|parser| {
            (parser.eat(b'-') && parser.peek() != Some(b']')).then_some(())?;
            if let Ok(Member::Unit(last)) = parser.class_member() { Some(last) } else { None }
        })
    }

    fn class_member(&mut self) -> Parsed<Member> {
        let member = if self.eat(b'\\') { self.escape() } else { self.next().map(Member::Unit) };
        member.ok_or(ErrorCode::REGEXP_EXPECTED_BRACKET)
    }
}
