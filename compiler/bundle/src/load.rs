//! Reads a program from disk: the main file, its jobs, its includes and its embedded files.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use vbsc_frontend::source::{LineIndex, Source, Span};
use vbsc_frontend::syntax::parse_program;

use crate::bundle::Bytes;
use crate::includes::Flow;
use crate::paths::{self, Resolver, has_extension};
use crate::{Bundle, Carried, CodePage, Job, decode, wsf};

/// The build's options. Paths are as on the command line.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Scripts to carry and compile, besides those that are found.
    pub includes: Vec<PathBuf>,
    /// Scripts, or folders of them, to leave on disk.
    pub externals: Vec<PathBuf>,
    /// Data files, or folders of them, to carry.
    pub embeds: Vec<PathBuf>,
    pub code_page: Option<CodePage>,
    pub windowed: bool,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub main: Script,
    pub includes: Vec<Script>,
    pub bundle: Bundle<'static>,
    /// What a build should tell its user: what is carried, and what was guessed.
    pub notes: Vec<String>,
    /// Every file that was read, as an absolute path.
    pub inputs: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// The file that messages name.
    pub name: String,
    pub source: Source,
    /// Whether a syntax error in it stops the build. One in a mere include is raised when the include is run.
    pub is_required: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}

/// The main text of a `.wsf` file that has several scripts. The host knows which job was asked for.
const JOB_RUNNER: &str = "Do While WScript.HasJobScript: ExecuteGlobal WScript.NextJobScript: Loop";

/// The endings of the files that are taken for scripts. Any other file may be data that changes after the build.
const SCRIPT_EXTENSIONS: [&str; 5] = ["vbs", "inc", "vb", "bas", "cls"];

pub fn load(path: &Path, options: &Options) -> Result<Program, LoadError> {
    load_bytes(path, read(path)?, options)
}

/// Loads a program as if the file at `path` held `bytes`.
pub fn load_bytes(path: &Path, bytes: Vec<u8>, options: &Options) -> Result<Program, LoadError> {
    let absolute = paths::absolute(path);
    let mut loader = Loader {
        options,
        folder: absolute.parent().unwrap_or(&absolute).to_owned(),
        shown_folder: path.parent().unwrap_or(path).to_owned(),
        externals: options.externals.iter().map(|external| existing(external)).collect::<Result<_, _>>()?,
        seen: HashSet::from([absolute.clone()]),
        resolver: Resolver::default(),
        flow: Flow::default(),
        job_files: Vec::new(),
        analysed: 0,
        scripts: Vec::new(),
        notes: Vec::new(),
        bundle: Bundle { code_page: options.code_page, windowed: options.windowed, ..Bundle::default() },
    };
    let name = path.display().to_string();
    loader.bundle.script_name = loader.relative(&absolute);
    let source = loader.decode(&name, &bytes)?;
    if has_extension(path, &["wsf"]) {
        loader.add_jobs(&name, source.text())?;
    } else {
        loader.scripts.push(Script { name, source, is_required: true });
    }
    for include in &options.includes {
        loader.add_include(&existing(include)?)?;
    }
    loader.find_includes()?;

    let is_embedded = options.embeds.iter().any(|embed| paths::absolute(embed) == absolute);
    let size = bytes.len() as u64;
    let contents = (is_embedded || loader.flow.reads_own_source()).then(|| Bytes(bytes.into()));
    let main = Carried { path: loader.bundle.script_name.clone(), size, contents, is_include: false };
    loader.bundle.files.insert(0, main);
    for embed in &options.embeds {
        loader.embed(&existing(embed)?)?;
    }
    let Loader { mut scripts, bundle, notes, seen, job_files, .. } = loader;
    let inputs = seen.into_iter().chain(job_files).collect();
    Ok(Program { main: scripts.remove(0), includes: scripts, bundle, notes, inputs })
}

struct Loader<'a> {
    options: &'a Options,
    /// The main file's folder: absolute, and as the user wrote it.
    folder: PathBuf,
    shown_folder: PathBuf,
    externals: Vec<PathBuf>,
    /// The files that are carried already.
    seen: HashSet<PathBuf>,
    job_files: Vec<PathBuf>,
    resolver: Resolver,
    flow: Flow,
    /// How many of `scripts` are in `flow`.
    analysed: usize,
    /// The main text comes first.
    scripts: Vec<Script>,
    notes: Vec<String>,
    bundle: Bundle<'static>,
}

impl Loader<'_> {
    fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<Source, LoadError> {
        if u32::try_from(bytes.len().saturating_mul(3)).is_err() {
            return Err(LoadError(format!("{name} is too large to be a script")));
        }
        let decoded = decode(bytes, self.options.code_page);
        if let Some(guess) = decoded.guess {
            if guess != CodePage::UTF_8 {
                self.notes.push(format!("{name} is read as {guess}, which is a guess; --code-page overrides it"));
            }
            if self.bundle.code_page.is_none() && has_non_ascii_literal(decoded.source.text()) {
                self.bundle.code_page = Some(guess);
            }
        }
        Ok(decoded.source)
    }

    fn add_jobs(&mut self, name: &str, text: &str) -> Result<(), LoadError> {
        let at = |offset: usize, message: &dyn fmt::Display| {
            let position = LineIndex::new(text).position(offset as u32);
            LoadError(format!("{name}({}, {}): {message}", position.line, position.column))
        };
        let jobs = wsf::parse(text, &self.bundle.script_name).map_err(|fault| at(fault.offset, &fault.message))?;
        for job in jobs {
            let mut scripts = Vec::new();
            for part in job.parts {
                let (name, source) = match part {
                    wsf::Part::Inline(text) => (name.to_owned(), Source::new(text)),
                    wsf::Part::File { path, offset } => {
                        let found = self.find(&self.folder.clone(), &path);
                        let found = found.map_err(|error| at(offset, &format_args!("cannot read {path}: {error}")))?;
                        let bytes = read(&found).map_err(|error| at(offset, &error))?;
                        let name = self.shown(&found);
                        self.job_files.push(found);
                        self.notes.push(format!("including {name}"));
                        let source = self.decode(&name, &bytes)?;
                        (name, source)
                    }
                };
                scripts.push(units(&source));
                if !self.scripts.iter().any(|script| script.source.text() == source.text()) {
                    self.scripts.push(Script { name, source, is_required: true });
                }
            }
            for library in &job.unknown_libraries {
                self.notes.push(format!("the constants of the type library {library} exist only on Windows"));
            }
            self.bundle.jobs.push(Job { id: job.id, scripts, libraries: job.unknown_libraries, usage: job.usage });
        }
        match &mut self.bundle.jobs[..] {
            // Only text that is run with `ExecuteGlobal` looks for names that appear at run time.
            [only] if only.scripts.len() == 1 && only.libraries.is_empty() => only.scripts.clear(),
            _ => {
                let runner = Script { name: name.to_owned(), source: Source::new(JOB_RUNNER), is_required: true };
                self.scripts.insert(0, runner);
            }
        }
        Ok(())
    }

    fn find_includes(&mut self) -> Result<(), LoadError> {
        // Most scripts neither include nor read anything, and need not be parsed for this.
        let is_relevant = |script: &Script| {
            let text = script.source.text().to_ascii_lowercase();
            ["execute", "scriptfullname", "scriptname"].iter().any(|word| text.contains(word))
        };
        while self.analysed < self.scripts.len() && self.scripts.iter().any(is_relevant) {
            for script in &self.scripts[self.analysed..] {
                self.flow.add(&parse_program(&script.source).tree);
            }
            self.analysed = self.scripts.len();
            for path in self.named_scripts() {
                if !self.externals.iter().any(|external| path.starts_with(external)) {
                    self.add_include(&path)?;
                }
            }
        }
        Ok(())
    }

    /// The script files that the executed literals name: alone, or as a folder, a stem and an extension.
    fn named_scripts(&mut self) -> BTreeSet<PathBuf> {
        let literals = self.flow.executed_literals().into_iter();
        let listed = literals.flat_map(|text| text.split([',', ';', '|']).chain([text]));
        let words: BTreeSet<_> = listed.map(|word| word.trim().trim_start_matches(['\\', '/']).to_owned()).collect();
        let is_script = |word: &str| has_extension(Path::new(&format!("_{word}")), &SCRIPT_EXTENSIONS);
        let (endings, mut names): (Vec<_>, Vec<_>) =
            words.iter().filter(|word| is_script(word)).cloned().partition(|word| word.rfind('.') == Some(0));
        for ending in endings {
            names.extend(words.iter().map(|stem| format!("{stem}{ending}")));
        }
        if names.is_empty() {
            return BTreeSet::new();
        }
        let root = self.folder.clone();
        let named_folders = words.iter().filter_map(|word| self.find(&root, word).ok()).filter(|path| path.is_dir());
        let folders: BTreeSet<_> = named_folders.chain([root.clone()]).collect();
        let candidates = folders.iter().flat_map(|folder| names.iter().map(move |name| (folder, name)));
        candidates.filter_map(|(folder, name)| self.find(folder, name).ok()).filter(|path| path.is_file()).collect()
    }

    fn find(&mut self, folder: &Path, written: &str) -> Result<PathBuf, paths::PathError> {
        self.resolver.resolve(folder.join(paths::native(written.as_ref())?).as_os_str())
    }

    fn add_include(&mut self, path: &Path) -> Result<(), LoadError> {
        if !self.seen.insert(path.to_owned()) {
            return Ok(());
        }
        let (name, bytes) = (self.shown(path), read(path)?);
        self.notes.push(format!("including {name}"));
        let source = self.decode(&name, &bytes)?;
        let contents = [0xFEFF].into_iter().chain(units(&source)).flat_map(u16::to_le_bytes).collect();
        let (path, size) = (self.relative(path), bytes.len() as u64);
        self.bundle.files.push(Carried { path, size, contents: Some(Bytes(contents)), is_include: true });
        self.scripts.push(Script { name, source, is_required: false });
        Ok(())
    }

    fn embed(&mut self, path: &Path) -> Result<(), LoadError> {
        if path.is_dir() {
            let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let entries: BTreeSet<_> = entries.map_err(|error| unreadable(path, error))?;
            return entries.iter().try_for_each(|entry| self.embed(entry));
        }
        if self.seen.insert(path.to_owned()) {
            let bytes = read(path)?;
            self.notes.push(format!("embedding {}", self.shown(path)));
            let (path, size) = (self.relative(path), bytes.len() as u64);
            self.bundle.files.push(Carried { path, size, contents: Some(Bytes(bytes.into())), is_include: false });
        }
        Ok(())
    }

    /// The way from the main file's folder to `path`, which is absolute.
    fn relative(&self, path: &Path) -> String {
        let shared = self.folder.iter().zip(path).take_while(|(one, other)| one == other).count();
        let up = self.folder.iter().skip(shared).map(|_| "..".into());
        up.chain(path.iter().skip(shared).map(|name| name.to_string_lossy())).collect::<Vec<_>>().join("/")
    }

    fn shown(&self, path: &Path) -> String {
        self.shown_folder.join(self.relative(path)).display().to_string()
    }
}

fn units(source: &Source) -> Vec<u16> {
    source.utf16(Span::new(0, source.text().len() as u32))
}

/// Whether anything but ASCII stands between quotes, outside comments. It serves for `.wsf` files too.
fn has_non_ascii_literal(text: &str) -> bool {
    text.split(['\r', '\n']).filter(|line| !line.is_ascii()).any(|line| {
        let mut pieces = line.split('"');
        while let (Some(code), Some(literal)) = (pieces.next(), pieces.next()) {
            if code.contains('\'') || code.split([' ', '\t', ':']).any(|word| word.eq_ignore_ascii_case("rem")) {
                break;
            } else if !literal.is_ascii() {
                return true;
            }
        }
        false
    })
}

fn existing(path: &Path) -> Result<PathBuf, LoadError> {
    fs::metadata(path).map(|_| paths::absolute(path)).map_err(|error| unreadable(path, error))
}

fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    fs::read(path).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, error: std::io::Error) -> LoadError {
    LoadError(format!("cannot read {}: {error}", path.display()))
}
