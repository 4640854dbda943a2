//! `RegExp.Replace`, with a template or with a procedure.

use std::ops::Range;

use smallvec::SmallVec;

use super::matches::Matches;
use super::program::{Detail, Program};
use crate::value::bytes_of;
use crate::{Access, Arg, Engine, Object, Result, Str, Value, Variable, convert};

const DOLLAR: u16 = b'$' as u16;

enum Piece<'a> {
    Text(&'a [u16]),
    /// `$1` to `$99`, or `$+` for the last. Numbered from zero.
    Group(usize),
    /// `$&`
    Match,
    /// `` $` ``
    Before,
    /// `$'`
    After,
    /// `$_`
    Whole,
}

/// A dollar sign that starts nothing, or names a group that the pattern lacks, is ordinary text.
fn pieces(mut template: &[u16], groups: usize) -> SmallVec<[Piece<'_>; 8]> {
    let mut pieces = SmallVec::new();
    while let Some(&first) = template.first() {
        let character = |at: usize| template.get(at).and_then(|&unit| char::from_u32(unit.into()));
        let group = |digits: usize| {
            let number = (1..=digits).try_fold(0, |number, at| Some(number * 10 + character(at)?.to_digit(10)?))?;
            (1..=groups).contains(&(number as usize)).then(|| (Piece::Group(number as usize - 1), 1 + digits))
        };
        let special = match character(1).filter(|_| first == DOLLAR) {
            None => None,
            Some('$') => Some((Piece::Text(&[DOLLAR]), 2)),
            Some('&') => Some((Piece::Match, 2)),
            Some('`') => Some((Piece::Before, 2)),
            Some('\'') => Some((Piece::After, 2)),
            Some('_') => Some((Piece::Whole, 2)),
            Some('+') if groups > 0 => Some((Piece::Group(groups - 1), 2)),
            Some(_) => group(2).or_else(|| group(1)),
        };
        let (piece, len) = special.unwrap_or_else(|| {
            let len = 1 + template[1..].iter().take_while(|&&unit| unit != DOLLAR).count();
            (Piece::Text(&template[..len]), len)
        });
        pieces.push(piece);
        template = &template[len..];
    }
    pieces
}

/// The result so far. A text with no match is never copied.
struct Output<'a> {
    text: &'a Str,
    built: Option<Str>,
    copied: usize,
}

impl<'a> Output<'a> {
    fn new(text: &'a Str) -> Output<'a> {
        Output { text, built: None, copied: 0 }
    }

    /// Copies the text before a match and skips the match, so that its replacement can be pushed.
    #[inline]
    fn skip(&mut self, found: Range<usize>) -> Result<&mut Str> {
        let built = match &mut self.built {
            Some(built) => built,
            empty => empty.insert(Str::with_capacity((self.text.byte_len() + 32).min(Str::MAX_BYTES))?),
        };
        built.push_units(&self.text[self.copied..found.start])?;
        self.copied = found.end;
        Ok(built)
    }

    fn finish(self) -> Result<Str> {
        let Some(mut built) = self.built else { return Ok(self.text.clone()) };
        built.push_units(&self.text[self.copied..])?;
        // A short result should not hold on to room for a long text.
        if built.len() + 64 < self.text.len() / 2 { Str::concat(&[bytes_of(&built)]) } else { Ok(built) }
    }
}

pub(super) fn with_template(program: &Program, text: &Str, is_global: bool, template: &[u16]) -> Result<Str> {
    let mut output = Output::new(text);
    crate::memory::ensure(4 * template.iter().filter(|&&unit| unit == DOLLAR).count() * size_of::<Piece<'_>>())?;
    let mut parsed = None;
    let detail = if template.contains(&DOLLAR) { Detail::Groups } else { Detail::Range };
    program.each(text, is_global, detail, |found| {
        let pieces = parsed.get_or_insert_with(|| pieces(template, program.group_count()));
        let built = output.skip(found.range())?;
        pieces.iter().try_for_each(|piece| {
            built.push_units(match *piece {
                Piece::Text(units) => units,
                Piece::Group(group) => found.group(group).map_or(&[], |range| &text[range]),
                Piece::Match => &text[found.range()],
                Piece::Before => &text[..found.range().start],
                Piece::After => &text[found.range().end..],
                Piece::Whole => text,
            })
        })
    })?;
    output.finish()
}

/// Calls `procedure` with each match, its groups, its offset and the whole text. The procedure may use the same
/// pattern, so the search is finished first.
pub(super) fn with_procedure(
    engine: &Engine,
    program: &Program,
    text: &Str,
    is_global: bool,
    procedure: &Object,
) -> Result<Str> {
    let group_count = program.group_count();
    let matches = Matches::find(program, text.clone(), is_global)?;
    let mut output = Output::new(text);
    for position in 0..matches.count() {
        let found = matches.get(position);
        let mut values = vec![Variable::new(text.slice(found.range())?.into())];
        for group in 0..group_count {
            values.push(matches.group(position, group)?.into());
        }
        values.extend([Value::from(found.range().start as i32), text.clone().into()].map(Variable::new));
        let args: Vec<Arg<'_>> = values.iter().map(Arg::temporary).collect();
        let replacement = convert::to_str(engine, &procedure.invoke(engine, None, Access::Get, &args)?)?;
        output.skip(found.range())?.push_units(&replacement)?;
    }
    output.finish()
}
