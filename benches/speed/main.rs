//! Times the programs in the folders of `benches/`, compiled and interpreted, beside their ports and other engines.
//!
//! A program does the same work in each of `SCALE` rounds, so fast and slow contestants can run different numbers of
//! rounds and be compared by the time of one. Each is first run as written, and must print the program's `.out` file.

mod chart;
mod contestant;
mod measure;
mod report;
mod scale;
mod snippet;
mod sweep;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use contestant::{Contestant, FACTOR, Program};
use measure::Digest;
use report::{Cell, Row, Table};

#[derive(Parser)]
#[command(bin_name = "cargo bench --", about = "Times vbsc beside node, C and other VBScript engines")]
struct Options {
    /// Run only the programs whose `folder/name` contains one of these
    filters: Vec<String>,
    /// The contestants to run, besides each --engine
    #[arg(long, value_delimiter = ',', default_value = "compiled,interpreted,node,c")]
    only: Vec<Contestant>,
    /// Also run another VBScript engine, as COMMAND with the script's path after it
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Contestant::engine)]
    engine: Vec<Contestant>,
    /// Also run `dynamic`: compiled, with an ExecuteGlobal of text unknown at build time at the top
    #[arg(long)]
    dynamic: bool,
    /// Time each snippet of benches/sweep, instead of the programs
    #[arg(long, conflicts_with = "chart")]
    sweep: bool,
    /// How many times SCALE the fast contestants run
    #[arg(long, default_value_t = FACTOR, value_parser = clap::value_parser!(u32).range(1..))]
    factor: u32,
    /// Keep the fastest of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Count processor time, which a busy machine disturbs less, instead of time by the clock
    #[arg(long)]
    processor_time: bool,
    /// The vbsc to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_vbsc"), hide_default_value = true)]
    vbsc: PathBuf,
    /// Draw each program's speed, relative to node's, in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter.as_str()))
    }

    fn seconds(&self, run: &measure::Run) -> f64 {
        if self.processor_time { run.processor_time } else { run.elapsed }.as_secs_f64()
    }
}

fn main() -> Result<ExitCode> {
    let mut options = Options::parse();
    options.vbsc = options.vbsc.canonicalize().with_context(|| format!("no vbsc at {}", options.vbsc.display()))?;
    let mut contestants = options.only.clone();
    contestants.extend(options.dynamic.then_some(Contestant::Dynamic));
    contestants.extend(options.engine.iter().cloned());
    if options.sweep {
        return Ok(if sweep::run(&contestants, &options)? { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }

    let mut tables = Vec::new();
    for folder in sorted_entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches"))? {
        let programs = programs_in(&folder, &options)?;
        if programs.is_empty() {
            continue;
        }
        let rows = programs.iter().map(|program| race(program, &contestants, &options)).collect();
        let table = Table { title: programs[0].folder.clone(), contestants: contestants.clone(), rows };
        println!("{table}");
        tables.push(table);
    }
    ensure!(!tables.is_empty(), "no program matches {:?}", options.filters);
    if let Some(file) = &options.chart {
        fs::write(file, chart::draw(&tables)?).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(if tables.iter().any(Table::has_own_failure) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn programs_in(folder: &Path, options: &Options) -> Result<Vec<Program>> {
    let files = if folder.is_dir() { sorted_entries(folder)? } else { Vec::new() };
    let is_wanted = |program: &Program| options.wants(&program.to_string());
    Ok(files.iter().filter_map(|file| Program::at(file)).filter(is_wanted).collect())
}

/// The contestants take turns, so that a machine whose speed drifts treats them alike.
fn race(program: &Program, contestants: &[Contestant], options: &Options) -> Row {
    let mut scaled_outputs = HashMap::new();
    let unraced = Cell::Timed { round_seconds: f64::INFINITY, peak_bytes: 0 };
    let enter = |contestant: &Contestant| if contestant.source(program).exists() { unraced } else { Cell::Absent };
    let mut cells: Vec<_> = contestants.iter().map(enter).collect();
    for _ in 0..options.runs {
        for (contestant, cell) in contestants.iter().zip(&mut cells) {
            let Cell::Timed { round_seconds, peak_bytes } = *cell else { continue };
            *cell = match time(program, contestant, options, &mut scaled_outputs) {
                Ok((seconds, bytes)) => {
                    Cell::Timed { round_seconds: round_seconds.min(seconds), peak_bytes: peak_bytes.max(bytes) }
                }
                Err(error) => {
                    eprintln!("{program}, {contestant}: {error:#}");
                    Cell::Failed
                }
            };
        }
    }
    eprintln!("timed {program}");
    Row { name: program.name.clone(), cells }
}

/// Gives the seconds that one round takes, and the peak memory.
///
/// No file holds the output of more rounds than `SCALE`, so contestants that share a factor must agree on it.
fn time(
    program: &Program,
    contestant: &Contestant,
    options: &Options,
    scaled_outputs: &mut HashMap<u32, Option<Digest>>,
) -> Result<(f64, u64)> {
    let scratch = tempfile::tempdir()?;
    let expected = Digest::of(fs::File::open(program.file("out"))?)?;
    let prepare = |factor| contestant.prepare(program, factor, &options.vbsc, scratch.path());
    let run = |command: &mut _, expected: &mut Option<Digest>| {
        let run = measure::run(command)?;
        let expected = expected.get_or_insert_with(|| run.output.clone());
        if run.output != *expected {
            bail!("it printed {:?} where {:?} was expected", run.output.opening, expected.opening);
        }
        Ok(run)
    };

    let factor = (program.factor()? * if contestant.is_fast() { options.factor } else { 1 } / FACTOR).max(1);
    let (mut command, mut rounds) = prepare(1)?;
    let mut expected = &mut Some(expected);
    if factor > 1 {
        run(&mut command, expected)?;
        (command, rounds) = prepare(factor)?;
        expected = scaled_outputs.entry(factor).or_default();
    }
    let run = run(&mut command, expected)?;
    Ok((options.seconds(&run) / rounds as f64, run.peak_bytes))
}
