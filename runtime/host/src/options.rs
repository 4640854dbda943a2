//! cscript's own options, which start with two slashes and may stand anywhere among the script's arguments.

use std::ffi::OsString;

use vbsc_bundle::paths::to_units;

pub const USAGE: &str = "\
Options:
  //B         Batch mode: show no Echo, prompts or errors
  //H:host    On Windows, act as CScript or as WScript for this run
  //I         Interactive mode (the default)
  //Job:name  Run this job of a .wsf file
  //Nologo    Accepted: there is never a logo
  //T:n       Stop the script after n seconds
  //U         Use UTF-16 for redirected input and output
  //          Pass the remaining arguments to the script as they are
";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub is_batch: bool,
    pub is_unicode: bool,
    pub is_windowed: Option<bool>,
    pub wants_help: bool,
    /// In seconds; zero for none.
    pub timeout: i32,
    pub job: Option<String>,
    /// What is left for the script.
    pub arguments: Vec<Vec<u16>>,
}

impl Options {
    pub fn parse(words: &[OsString]) -> Result<Options, String> {
        let mut options = Options::default();
        let mut words = words.iter();
        for word in words.by_ref() {
            match word.to_str().and_then(|word| word.strip_prefix("//")) {
                Some("") => break,
                Some(option) if options.set(option)? => {}
                // `//server/share` is a path.
                Some(option) if !option.contains(['/', '\\']) => return Err(format!("unknown option //{option}")),
                _ => options.arguments.push(to_units(word)),
            }
        }
        options.arguments.extend(words.map(|word| to_units(word)));
        Ok(options)
    }

    /// The usual spelling of `word`, if it is an option. Before the script's name, cscript takes one with one slash or a
    /// hyphen too.
    pub fn before_script(word: &str) -> Option<String> {
        let option = word.strip_prefix(['/', '-'])?.trim_start_matches('/');
        (Options::default().set(option) == Ok(true)).then(|| format!("//{option}"))
    }

    /// Whether `option`, without its slashes, is one of cscript's.
    fn set(&mut self, option: &str) -> Result<bool, String> {
        let (name, value) = option.split_once(':').map_or((option, None), |(name, value)| (name, Some(value)));
        match (name.to_ascii_lowercase().as_str(), value) {
            ("b", None) => self.is_batch = true,
            ("i", None) => self.is_batch = false,
            ("u", None) => self.is_unicode = true,
            ("?", None) => self.wants_help = true,
            ("logo" | "nologo" | "d" | "x", None) => {}
            ("e", Some(engine)) if ["vbscript", "vbs"].contains(&engine.to_ascii_lowercase().as_str()) => {}
            ("h", Some(host)) if host.eq_ignore_ascii_case("cscript") => self.is_windowed = Some(false),
            ("h", Some(host)) if host.eq_ignore_ascii_case("wscript") => self.is_windowed = Some(true),
            ("job", Some(id)) => self.job = Some(id.to_owned()),
            ("t", seconds) => {
                let seconds = seconds.and_then(|seconds| seconds.parse().ok()).filter(|&seconds| seconds >= 0);
                self.timeout =
                    seconds.ok_or_else(|| format!("//{option} needs a whole number of seconds, as in //T:30"))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::units;

    fn parse(line: &str) -> Result<Options, String> {
        Options::parse(&line.split(' ').map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn options_are_taken_from_among_the_arguments() {
        let arguments = ["a", "/b", "//server/share", "//U"].map(units).into();
        let expected = Options { is_batch: true, timeout: 5, job: Some("X".into()), arguments, ..Options::default() };
        assert_eq!(parse("//NoLogo a //b /b //T:5 //server/share //JOB:X // //U"), Ok(expected));
    }

    #[test]
    fn a_bad_option_is_named() {
        assert_eq!(parse("//Z"), Err("unknown option //Z".into()));
        assert_eq!(parse("//T:-1"), Err("//T:-1 needs a whole number of seconds, as in //T:30".into()));
    }
}
