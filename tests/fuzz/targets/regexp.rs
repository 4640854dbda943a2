//! Any pattern either is refused with one of VBScript's numbers or matches alike in each way of searching for it.
//! The input is a byte of flags, the pattern, a NUL and the text.
#![no_main]

use vbsc_runtime::{Access, Arg, Engine, Object, RegExp, Result, Str, Value};

/// The backtracker can take time exponential in this.
const MAX_TEXT: usize = 10;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&flags, rest)) = input.split_first() else { return };
    let rest = String::from_utf8_lossy(rest);
    let (pattern, text) = rest.split_once('\0').unwrap_or((&rest, ""));
    let text = Value::from(Str::from(text.chars().take(MAX_TEXT).collect::<String>()));

    // Nested repeats can keep the backtracker for hours.
    let repeated_groups = [")*", ")+", ")?", "){"].iter().map(|end| pattern.matches(end).count()).sum::<usize>();
    let counts = pattern.split('{').skip(1).map(|count| count.split(['}', ',']).next().unwrap_or_default());
    let has_large_count = counts.filter_map(|count| count.parse::<f64>().ok()).any(|count| count > 3.0);
    let is_quick = repeated_groups < 2 && !has_large_count;
    let needs_backtracker = pattern.contains("(?=")
        || pattern.contains("(?!")
        || pattern.split('\\').skip(1).any(|escape| escape.starts_with(|c: char| c.is_ascii_digit()));
    if !is_quick && (needs_backtracker || has_large_count) {
        return;
    }

    let engine = Engine::new(());
    let found = match search(&engine, pattern, flags, &text) {
        Ok(found) => found,
        Err(error) => return assert!(matches!(error.code.0, 7 | 28 | 5017..=5021), "{error}"),
    };
    if is_quick {
        // An empty lookahead keeps the search with the backtracker, and makes it try more places.
        assert_eq!(search(&engine, &format!("(?=){pattern}"), flags, &text).unwrap(), found);
    }
    if !needs_backtracker && !has_large_count {
        // The backtracker gives up on this choice, which never matches, and the automaton keeps the cached pattern.
        let hopeless = format!(r"(?:~|~~)+\b\B|{pattern}");
        search(&engine, &hopeless, flags & !1, &"~".repeat(20).as_str().into()).unwrap();
        assert_eq!(search(&engine, &hopeless, flags, &text).unwrap(), found);
    }
});

/// Whether the pattern matches, and the text with each match and its groups marked.
fn search(engine: &Engine, pattern: &str, flags: u8, text: &Value) -> Result<(String, String)> {
    let regexp: Object = RegExp::create(engine);
    let invoke = |name, access, values: &[&Value]| {
        let args: Vec<_> = values.iter().map(|value| Arg::constant(value)).collect();
        regexp.invoke(engine, Some(&engine.names.intern(name)), access, &args).map(|value| format!("{value:?}"))
    };
    invoke("Pattern", Access::Let, &[&pattern.into()])?;
    for (bit, name) in ["Global", "IgnoreCase", "Multiline"].into_iter().enumerate() {
        invoke(name, Access::Let, &[&(flags >> bit & 1 == 1).into()])?;
    }
    Ok((invoke("Test", Access::Get, &[text])?, invoke("Replace", Access::Get, &[text, &"<$&|$1|$2|$3|$+>".into()])?))
}
