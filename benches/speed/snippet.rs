//! Reads the tables of `benches/sweep`, and makes a program of each snippet.

use anyhow::{Context, Result};

const INPUTS: &str = include_str!("../sweep/inputs.txt");
const SNIPPETS: &str = include_str!("../sweep/snippets.txt");
const REPORT: &str = "WScript.Echo TypeName(r)
If VarType(r) = vbBoolean Then WScript.Echo CInt(r)
If VarType(r) = vbString Then WScript.Echo Sgn(Len(r))
";

/// The small and the large `SIZE`, in characters or elements.
const SIZES: [u32; 2] = [10, 10_000];

pub struct Snippet {
    family: &'static str,
    line: &'static str,
    /// The statements that define its inputs.
    setup: String,
    size: Option<u32>,
}

/// Every snippet, at each size if it has one.
pub fn all() -> Result<Vec<Snippet>> {
    let (mut snippets, mut family) = (Vec::new(), "");
    for line in entries(SNIPPETS) {
        if let Some(heading) = line.strip_prefix('[') {
            family = heading.trim_end_matches(']');
            continue;
        }
        let mut setup = String::new();
        for input in entries(INPUTS).rev() {
            let (name, definition) = input.split_once(' ').with_context(|| format!("{input} has no definition"))?;
            if mentions(line, name) || mentions(&setup, name) {
                setup = format!("{}\n{setup}", definition.trim_start());
            }
        }
        let sizes = if mentions(line, "SIZE") || mentions(&setup, "SIZE") { &SIZES.map(Some)[..] } else { &[None] };
        snippets.extend(sizes.iter().map(|&size| Snippet { family, line, setup: setup.clone(), size }));
    }
    Ok(snippets)
}

fn entries(table: &str) -> impl DoubleEndedIterator<Item = &str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn mentions(code: &str, name: &str) -> bool {
    code.split(|character: char| !character.is_ascii_alphanumeric()).any(|word| word == name)
}

impl Snippet {
    pub fn name(&self) -> String {
        let size = self.size.map(|size| format!(" at {size}")).unwrap_or_default();
        format!("{}/`{}`{size}", self.family, self.line.trim_start_matches("= "))
    }

    /// A program that runs the snippet `SCALE` times, perhaps as late text, and prints the subtype of its result.
    /// It adds a Boolean's value, and whether a string is empty, so that an engine's stub is not timed.
    pub fn program(&self, is_late: bool) -> String {
        let quoted = |code: &str| format!("\"{}\"", code.replace('"', "\"\""));
        let body = match (self.line.strip_prefix("= "), is_late) {
            (Some(expression), false) => format!("r = {expression}"),
            (Some(expression), true) => format!("r = Eval({})", quoted(expression)),
            (None, false) => self.line.to_owned(),
            (None, true) => format!("Execute {}", quoted(self.line)),
        };
        let constants = format!("Const SCALE = 1, SIZE = {}", self.size.unwrap_or(0));
        format!("{constants}\nDim r\n{}For i = 1 To SCALE\n{body}\nNext\n{REPORT}", self.setup)
    }
}
