//! Runs programs in turn, round after round, so that a noisy moment slows them all alike.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const BASELINE: &str = "baseline";
/// Ends the label of a runner that has the same baseline as the one without it.
pub const ONE_THREAD: &str = ", one thread";

pub struct Runner {
    label: String,
    command: Command,
    stdin: Option<PathBuf>,
    cleared: Option<PathBuf>,
    /// A slow program runs only so many times, spread over the rounds.
    most_runs: usize,
    /// Times are divided by this.
    boards: u32,
    goals: Vec<Goal>,
    times: Vec<Duration>,
    peak_bytes: u64,
}

/// A ratio to another runner, named by its label, and perhaps a target for it.
pub enum Goal {
    Times(&'static str),
    AtMost(f64, &'static str),
    Faster(&'static str),
    FasterBy(f64, &'static str),
    /// The other runner has the same label, after [`BASELINE`] and a colon.
    FasterThanBaselineBy(f64),
    /// A figure that was found apart from the race, and its target.
    Found(String, Option<String>),
    MebibytesAtMost(f64),
}

impl Runner {
    pub fn new(label: &str, command: Command) -> Self {
        let label = label.into();
        Self {
            label,
            command,
            stdin: None,
            cleared: None,
            most_runs: usize::MAX,
            boards: 1,
            goals: Vec::new(),
            times: Vec::new(),
            peak_bytes: 0,
        }
    }

    pub fn stdin(self, path: &Path) -> Self {
        Self { stdin: Some(path.into()), ..self }
    }

    pub fn tables(mut self, directory: &Path) -> Self {
        self.command.env("SLIDEBASE_DIR", directory);
        self
    }

    /// Removes a folder before each run.
    pub fn clearing(self, path: PathBuf) -> Self {
        Self { cleared: Some(path), ..self }
    }

    pub fn runs(self, most_runs: usize) -> Self {
        Self { most_runs, ..self }
    }

    /// Reports the time for each of so many boards.
    pub fn per_board(self, boards: usize) -> Self {
        Self { boards: boards as u32, ..self }
    }

    pub fn goal(mut self, goal: Goal) -> Self {
        self.goals.push(goal);
        self
    }

    fn command(&mut self) -> Result<&mut Command> {
        let stdin =
            self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        Ok(self.command.stdin(stdin).stderr(Stdio::null()))
    }

    /// What it prints, whatever its status.
    pub fn output(mut self) -> Result<String> {
        Ok(String::from_utf8(self.command()?.output()?.stdout)?)
    }

    pub fn run(&mut self) -> Result<Duration> {
        if let Some(path) = self.cleared.as_ref().filter(|path| path.exists()) {
            fs::remove_dir_all(path)?;
        }
        self.command()?.stdout(Stdio::null());
        let started = Instant::now();
        let ended = self.command.spawn().and_then(|child| child.wait4());
        let time = started.elapsed();
        let ended = ended.with_context(|| format!("cannot run {:?}", self.command))?;
        ensure!(ended.status.success(), "{:?} failed: {}", self.command, ended.status);
        self.peak_bytes = self.peak_bytes.max(ended.rusage.maxrss);
        Ok(time)
    }

    fn median(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort();
        times[times.len() / 2].as_secs_f64() / f64::from(self.boards)
    }

    /// The measured figure and its target. `None` where the other runner is absent.
    fn verdict(&self, goal: &Goal, all: &[Self]) -> Option<(String, Option<String>)> {
        let other = |name: &str| all.iter().find(|runner| runner.label == name).map(Self::median);
        let taking = |name| {
            let ratio = self.median() / other(name)?;
            Some((ratio, format!("{} the time of {name}", times(ratio))))
        };
        let faster = |label: &str, name: &str| {
            let ratio = other(label)? / self.median();
            Some((ratio, format!("{} as fast as {name}", times(ratio))))
        };
        let at_least = |least: f64, (ratio, text): (f64, String)| {
            (text, Some(target(format!("at least {least}x"), ratio >= least)))
        };
        Some(match *goal {
            Goal::Times(name) => (taking(name)?.1, None),
            Goal::AtMost(most, name) => {
                let (ratio, text) = taking(name)?;
                (text, Some(target(format!("at most {most}x"), ratio <= most)))
            }
            Goal::Faster(name) => (faster(name, name)?.1, None),
            Goal::FasterBy(least, name) => at_least(least, faster(name, name)?),
            Goal::FasterThanBaselineBy(least) => {
                let label = self.label.trim_end_matches(ONE_THREAD);
                at_least(least, faster(&format!("{BASELINE}: {label}"), "the baseline")?)
            }
            Goal::Found(ref figure, ref target) => (figure.clone(), target.clone()),
            Goal::MebibytesAtMost(most) => {
                let peak = self.peak_bytes as f64 / f64::from(1 << 20);
                let target = target(format!("at most {most:.0} MiB"), peak <= most);
                (format!("{peak:.0} MiB"), Some(target))
            }
        })
    }
}

fn times(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 5.0) + usize::from(ratio < 20.0))
}

pub fn target(text: String, is_met: bool) -> String {
    if is_met { text } else { format!("{text}: **missed**") }
}

pub fn in_units(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.1} s"),
        0.01.. => format!("{:.1} ms", seconds * 1e3),
        1e-4.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.0} ns", seconds * 1e9),
    }
}

pub fn race(title: &str, rounds: usize, runners: impl IntoIterator<Item = Runner>) -> Result<()> {
    let mut runners: Vec<Runner> = runners.into_iter().collect();
    let (mut order, mut dice) = (Vec::from_iter(0..runners.len()), fastrand::Rng::with_seed(1));
    for round in 0..rounds {
        // A program's time depends on which one ran before it.
        dice.shuffle(&mut order);
        for &index in &order {
            let runner = &mut runners[index];
            if round.is_multiple_of(rounds.div_ceil(runner.most_runs.min(rounds))) {
                let time = runner.run()?;
                runner.times.push(time);
            }
        }
    }
    println!(
        "### {title}\n\n| Program | Runs | Median | Measured | Target |\n|---|--:|--:|---|---|"
    );
    for runner in &runners {
        let (measured, targets): (Vec<_>, Vec<_>) =
            runner.goals.iter().filter_map(|goal| runner.verdict(goal, &runners)).unzip();
        let time = in_units(runner.median());
        println!(
            "| {} | {} | {time} | {} | {} |",
            runner.label,
            runner.times.len(),
            measured.join("; "),
            Vec::from_iter(targets.into_iter().flatten()).join("; ")
        );
    }
    println!();
    Ok(())
}
