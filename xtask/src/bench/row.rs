//! One row of the benchmark: a program, its twin from the baseline, and what to report of it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// No row may be more than 15% slower than the baseline.
const USUAL_SPEED_UP: f64 = 1.0 / 1.15;

pub struct Row {
    pub label: String,
    pub program: Program,
    pub baseline: Option<Program>,
    pub least_speed_up: f64,
    /// A slow program runs only so many times, spread over the rounds.
    pub most_runs: usize,
    /// Times are divided by this.
    pub boards: u32,
    pub measures: Vec<Measure>,
}

/// A figure to report, and perhaps its target. Other rows are named by their labels.
pub enum Measure {
    TimeOf(&'static str, Option<f64>),
    SpeedOf(&'static str, Option<f64>),
    Mebibytes(Option<f64>),
    /// It was found apart from the race.
    Found(String),
}

impl Row {
    pub fn new(label: &str, command: Command, baseline: Option<Command>) -> Self {
        Self {
            label: label.into(),
            program: Program::new(command),
            baseline: baseline.map(Program::new),
            least_speed_up: USUAL_SPEED_UP,
            most_runs: usize::MAX,
            boards: 1,
            measures: Vec::new(),
        }
    }

    pub fn stdin(mut self, path: &Path) -> Self {
        self.program.stdin = Some(path.into());
        if let Some(baseline) = &mut self.baseline {
            baseline.stdin = Some(path.into());
        }
        self
    }

    /// Hides the tables that have been written.
    pub fn without_tables(mut self) -> Self {
        for program in [&mut self.program].into_iter().chain(&mut self.baseline) {
            program.command.env("SLIDEBASE_DIR", "no-tables");
        }
        self
    }

    /// For work that the baseline cannot do.
    pub fn without_baseline(self) -> Self {
        Self { baseline: None, ..self }
    }

    /// Removes a folder before each run.
    pub fn clearing(mut self, path: PathBuf) -> Self {
        self.program.cleared = Some(path);
        self
    }

    pub fn runs(self, most_runs: usize) -> Self {
        Self { most_runs, ..self }
    }

    pub fn speed_up(self, least_speed_up: f64) -> Self {
        Self { least_speed_up, ..self }
    }

    /// Reports the time for each of so many boards.
    pub fn per_board(self, boards: usize) -> Self {
        Self { boards: boards as u32, ..self }
    }

    pub fn measure(mut self, measure: Measure) -> Self {
        self.measures.push(measure);
        self
    }

    /// What it prints, whatever its status.
    pub fn output(mut self) -> Result<String> {
        Ok(String::from_utf8(self.program.command()?.output()?.stdout)?)
    }

    pub fn time_once(&mut self, is_baseline_first: bool) -> Result<()> {
        let mut programs =
            Vec::from_iter([&mut self.program].into_iter().chain(&mut self.baseline));
        if is_baseline_first {
            programs.reverse();
        }
        programs.into_iter().try_for_each(Program::run)
    }

    /// Runs it once, for the files that it leaves.
    pub fn prepare(mut self) -> Result<()> {
        self.time_once(false)
    }
}

pub struct Program {
    command: Command,
    stdin: Option<PathBuf>,
    cleared: Option<PathBuf>,
    times: Vec<Duration>,
    pub peak_bytes: u64,
}

impl Program {
    fn new(command: Command) -> Self {
        Self { command, stdin: None, cleared: None, times: Vec::new(), peak_bytes: 0 }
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
