//! One row of the benchmark: a program, its twin from the baseline, and what to report of it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The most time that each kind of work may take, as a multiple of the last release's.
pub mod target {
    /// Streams, hints and searches.
    pub const USUAL: f64 = 1.15;
    /// Many boards from a large table, each of whose blocks is checked on first use.
    pub const LARGE_TABLE_STREAM: f64 = 1.25;
    /// `gen` and long 5x5 searches, beside which the checksums take little time.
    pub const LONG_WORK: f64 = 1.05;
    pub const ONE_BOARD: f64 = 1.5;
    pub const CHECK_JSON_LINES: f64 = 1.5;
    pub const JSON_OUTPUT: f64 = 2.0;
    pub const FROM_COLD: f64 = 1.0;
    /// Streams under a partial goal, or with alike tiles.
    pub const LOOSE_GOAL_STREAM: f64 = 0.125;
    pub const MULTI_TILE_STREAM: f64 = 0.5;
    pub const PYTHON_CALL: f64 = 0.1;
    pub const JAVASCRIPT_CALL: f64 = 0.2;
}

pub struct Row {
    pub label: String,
    pub program: Program,
    pub baseline: Option<Program>,
    /// The most time that it may take, as a multiple of the baseline's.
    pub target: f64,
    /// A slow program runs only so many times, spread over the rounds.
    pub most_runs: usize,
    /// Times are divided by this.
    pub boards: u32,
    pub measures: Vec<Measure>,
    /// Untimed runs that leave the tables that this row needs.
    earlier: Vec<Row>,
}

/// A figure to report. Other rows are named by their labels.
pub enum Measure {
    TimeOf(&'static str),
    SpeedOf(&'static str),
    /// Beside a row with another number of boards, and with the least speed that it should have.
    SpeedPerBoardOf(&'static str, f64),
    Mebibytes,
    /// It was found apart from the race.
    Found(String),
}

impl Row {
    pub fn new(label: &str, command: Command, baseline: Option<Command>) -> Self {
        Self {
            label: label.into(),
            program: Program::new(command),
            baseline: baseline.map(Program::new),
            target: target::USUAL,
            most_runs: usize::MAX,
            boards: 1,
            measures: Vec::new(),
            earlier: Vec::new(),
        }
    }

    fn programs(&mut self) -> impl Iterator<Item = &mut Program> {
        [&mut self.program].into_iter().chain(&mut self.baseline)
    }

    pub fn stdin(mut self, path: &Path) -> Self {
        for program in self.programs() {
            program.stdin = Some(path.into());
        }
        self
    }

    /// Adds an option that names a file, whose path may hold spaces.
    pub fn file(mut self, option: &str, path: &Path) -> Self {
        for program in self.programs() {
            program.command.arg(option).arg(path);
        }
        self
    }

    /// Hides the tables that have been written.
    pub fn without_tables(mut self) -> Self {
        for program in self.programs() {
            program.command.env("SLIDEBASE_DIR", "no-tables");
        }
        self
    }

    /// Removes a folder before each run.
    pub fn clearing(mut self, path: &Path) -> Self {
        for program in self.programs() {
            program.cleared = Some(path.into());
        }
        self
    }

    /// Each program writes its stamp once it has run.
    pub fn stamping(mut self, ours: PathBuf, baseline: PathBuf) -> Self {
        for (program, stamp) in self.programs().zip([ours, baseline]) {
            program.stamp = Some(stamp);
        }
        self
    }

    /// It needs the files that `earlier` leaves.
    pub fn after(mut self, earlier: Row) -> Self {
        self.earlier.push(earlier);
        self
    }

    pub fn runs(self, most_runs: usize) -> Self {
        Self { most_runs, ..self }
    }

    pub fn at_most(self, target: f64) -> Self {
        Self { target, ..self }
    }

    /// Reports the time for each of so many boards.
    pub fn per_board(self, boards: usize) -> Self {
        Self { boards: boards as u32, ..self }
    }

    pub fn measure(mut self, measure: Measure) -> Self {
        self.measures.push(measure);
        self
    }

    /// The row that runs the baseline's program alone.
    pub fn of_baseline(mut self) -> Option<Self> {
        Some(Self { program: self.baseline.take()?, ..self })
    }

    /// What it prints, whatever its status.
    pub fn output(mut self) -> Result<String> {
        self.prepare()?;
        Ok(String::from_utf8(self.program.command()?.output()?.stdout)?)
    }

    pub fn time_once(&mut self, is_baseline_first: bool) -> Result<()> {
        let mut programs = Vec::from_iter(self.programs());
        if is_baseline_first {
            programs.reverse();
        }
        programs.into_iter().try_for_each(Program::run)
    }

    /// Makes the files that it needs, unless a stamp shows that they are there.
    pub fn prepare(&mut self) -> Result<()> {
        for program in self.earlier.iter_mut().flat_map(Row::programs) {
            if !program.stamp.as_ref().is_some_and(|stamp| stamp.exists()) {
                program.run()?;
            }
        }
        Ok(())
    }
}

pub struct Program {
    command: Command,
    stdin: Option<PathBuf>,
    cleared: Option<PathBuf>,
    stamp: Option<PathBuf>,
    times: Vec<Duration>,
    pub peak_bytes: u64,
}

impl Program {
    fn new(command: Command) -> Self {
        Self { command, stdin: None, cleared: None, stamp: None, times: Vec::new(), peak_bytes: 0 }
    }

    fn command(&mut self) -> Result<&mut Command> {
        let stdin = match &self.stdin {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        };
        Ok(self.command.stdin(stdin).stderr(Stdio::null()))
    }

    fn run(&mut self) -> Result<()> {
        if let Some(path) = self.cleared.as_ref().filter(|path| path.exists()) {
            fs::remove_dir_all(path)?;
        }
        self.command()?.stdout(Stdio::null());
        let started = Instant::now();
        let ended = self.command.spawn().and_then(|child| child.wait4());
        self.times.push(started.elapsed());
        let ended = ended.with_context(|| format!("cannot run {:?}", self.command))?;
        ensure!(ended.status.success(), "{:?} failed: {}", self.command, ended.status);
        self.peak_bytes = self.peak_bytes.max(ended.rusage.maxrss);
        if let Some(stamp) = &self.stamp {
            fs::write(stamp, "")?;
        }
        Ok(())
    }

    pub fn runs(&self) -> usize {
        self.times.len()
    }

    /// In seconds.
    pub fn median(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort();
        times[times.len() / 2].as_secs_f64()
    }
}
