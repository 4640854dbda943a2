//! Scripts start themselves again, to be elevated or to change host. A built program has no script on disk to give to
//! `cscript`, so such a command is changed to start the program instead.

use std::ops::Range;
use std::path::Path;

use vbsc_bundle::paths::from_units;
use vbsc_runtime::{Access, Call, Value, members};

use crate::context::Context;
use crate::options::Options;

members! {
    /// Of `WScript.Shell` and `Shell.Application`.
    enum Member { Run, Exec, ShellExecute }
}

/// Replacements for the first arguments of a call, if it would run this program's own script.
pub fn arguments(context: &Context, call: Call<'_>) -> Option<Vec<Value>> {
    let member = call.member.and_then(Member::named).filter(|_| call.access == Access::Get)?;
    let text = |position: usize| Some(call.args.get(position)?.hold().as_str()?.to_string());
    let command = match member {
        Member::Run | Member::Exec => text(0)?,
        Member::ShellExecute => format!("\"{}\" {}", text(0)?.trim_matches('"'), text(1).unwrap_or_default()),
    };
    let start: Vec<_> = match &context.bundle.origin {
        Some(origin) => origin.runner.iter().chain([&origin.path]).map(|word| from_units(word)).collect(),
        None => vec![std::env::current_exe().ok()?.into()],
    };
    let start = start.iter().map(|word| format!("\"{}\"", word.display())).collect::<Vec<_>>().join(" ");
    let script = context.script_path.to_string_lossy().to_lowercase();
    let is_script =
        |word: &str| std::path::absolute(word).is_ok_and(|path| path.to_string_lossy().to_lowercase() == script);
    let command = rewrite(&command, &start, is_script)?;
    if member != Member::ShellExecute {
        return Some(vec![command.as_str().into()]);
    }
    let (program, rest) = command.split_at(words(&command).first()?.end);
    Some(vec![program.trim_matches('"').into(), rest.trim_start().into()])
}

/// Replaces `cscript`, or `wscript`, and the script's name with `start`. The script may also be the whole command.
fn rewrite(command: &str, start: &str, is_script: impl Fn(&str) -> bool) -> Option<String> {
    let places = words(command);
    let word = |position: usize| command[places[position].clone()].trim_matches('"');
    let script = (0..places.len()).find(|&position| is_script(word(position)))?;
    let mut options = String::new();
    let mut first = script;
    while first > 0 {
        first -= 1;
        if let Some(option) = Options::before_script(word(first)).filter(|_| first > 0) {
            options.insert_str(0, &format!(" {option}"));
            continue;
        }
        let host = Path::new(word(first)).file_stem()?.to_str()?;
        let host = ["CScript", "WScript"].into_iter().find(|known| known.eq_ignore_ascii_case(host))?;
        options.insert_str(0, &format!(" //H:{host}"));
        break;
    }
    let (before, after) = (&command[..places[first].start], &command[places[script].end..]);
    // `cmd /c` drops the first and last quotes of a command that starts with one.
    let is_for_cmd = first > 0 && ["/c", "/k"].iter().any(|switch| switch.eq_ignore_ascii_case(word(first - 1)));
    Some(format!("{before}{}{start}{options}{after}", if is_for_cmd { "@" } else { "" }))
}

/// Where each word is, quotes included.
fn words(command: &str) -> Vec<Range<usize>> {
    let (mut words, mut is_quoted) = (Vec::<Range<usize>>::new(), false);
    for (offset, byte) in command.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        match words.last_mut() {
            _ if byte.is_ascii_whitespace() && !is_quoted => {}
            Some(word) if word.end == offset => word.end += 1,
            _ => words.push(offset..offset + 1),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_command_that_runs_the_script_is_changed() {
        for (command, expected) in [
            (r#""my job.vbs" a"#, Some("START a")),
            (
                r#"C:\Windows\cscript.exe -b //nologo "my job.vbs" "a b""#,
                Some(r#"START //H:CScript //b //nologo "a b""#),
            ),
            (r#"%comspec% /k wscript "my job.vbs""#, Some("%comspec% /k @START //H:WScript")),
            (r#"notepad "my job.vbs""#, None),
            (r#"cscript other.vbs "my job.vbs""#, None),
            ("cscript other.vbs", None),
        ] {
            assert_eq!(rewrite(command, "START", |word| word == "my job.vbs").as_deref(), expected, "{command}");
        }
    }
}
