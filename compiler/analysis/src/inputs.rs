//! The scripts that the checker's arguments stand for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use vbsc_bundle::paths;
use walkdir::WalkDir;

/// Files of other hosts, which load several scripts into one scope.
const PAGES: [&str; 5] = ["asp", "hta", "htm", "html", "wsc"];

#[derive(Default)]
pub struct Inputs {
    pub scripts: Vec<PathBuf>,
    /// The lower-case names of the script files that the pages in the folders quote.
    quoted: HashSet<String>,
}

impl Inputs {
    pub fn find(arguments: &[PathBuf], failures: &mut Vec<String>) -> Self {
        let mut inputs = Self::default();
        for path in arguments {
            if path.is_dir() {
                inputs.add_folder(path, failures);
            } else {
                inputs.scripts.push(path.clone());
            }
        }
        let mut seen = HashSet::new();
        inputs.scripts.retain(|script| seen.insert(paths::absolute(script)));
        inputs
    }

    fn add_folder(&mut self, folder: &Path, failures: &mut Vec<String>) {
        let before = self.scripts.len();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            match entry {
                Ok(entry) if is_file_of(entry.path(), &paths::PROGRAM_EXTENSIONS) => {
                    self.scripts.push(entry.into_path())
                }
                Ok(entry) if is_file_of(entry.path(), &PAGES) => self.add_page(entry.path()),
                Ok(_) => {}
                Err(error) => failures.push(error.to_string()),
            }
        }
        if self.scripts.len() == before {
            failures.push(format!("there is no .vbs or .wsf file in {}", folder.display()));
        }
    }

    /// A page is not itself checked, so one that cannot be read is no failure.
    fn add_page(&mut self, page: &Path) {
        let text = vbsc_bundle::decode(&fs::read(page).unwrap_or_default(), None).source.text().to_lowercase();
        self.quoted
            .extend(text.split(['"', '\'', '/', '\\']).filter(|piece| piece.ends_with(".vbs")).map(str::to_owned));
    }

    pub fn is_part_of_a_page(&self, script: &Path) -> bool {
        script.file_name().is_some_and(|name| self.quoted.contains(&name.to_string_lossy().to_lowercase()))
    }
}

fn is_file_of(path: &Path, extensions: &[&str]) -> bool {
    paths::has_extension(path, extensions) && path.is_file()
}
