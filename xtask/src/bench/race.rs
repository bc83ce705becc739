//! Runs programs in turn, round after round, so that a noisy moment slows them all alike.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Runner {
    label: String,
    command: Command,
    stdin: Option<PathBuf>,
    cleared: Option<PathBuf>,
    /// A slow program runs only so many times, spread over the rounds.
    most_runs: usize,
    goals: Vec<Goal>,
    times: Vec<Duration>,
    peak_bytes: u64,
}

/// A ratio to another runner, named by its label, and perhaps a target for it.
pub enum Goal {
    Times(&'static str),
    AtMost(f64, &'static str),
    FasterBy(f64, &'static str),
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
            goals: Vec::new(),
            times: Vec::new(),
            peak_bytes: 0,
        }
    }

    pub fn stdin(self, path: &Path) -> Self {
        Self { stdin: Some(path.into()), ..self }
    }

    /// Removes a folder before each run.
    pub fn clearing(self, path: PathBuf) -> Self {
        Self { cleared: Some(path), ..self }
    }

    pub fn runs(self, most_runs: usize) -> Self {
        Self { most_runs, ..self }
    }

    pub fn goal(mut self, goal: Goal) -> Self {
        self.goals.push(goal);
        self
    }

    pub fn run(&mut self) -> Result<Duration> {
        if let Some(path) = self.cleared.as_ref().filter(|path| path.exists()) {
            fs::remove_dir_all(path)?;
        }
        let stdin =
            self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        self.command.stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null());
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
        times[times.len() / 2].as_secs_f64()
    }

    /// The measured figure and its target. `None` where the other runner is absent.
    fn verdict(&self, goal: &Goal, all: &[Self]) -> Option<(String, String)> {
        let other = |name: &str| all.iter().find(|runner| runner.label == name).map(Self::median);
        let target =
            |text: String, is_met: bool| if is_met { text } else { format!("{text}: **missed**") };
        Some(match *goal {
            Goal::Times(name) => {
                (format!("{:.2}x {name}", self.median() / other(name)?), "none".into())
            }
            Goal::AtMost(most, name) => {
                let ratio = self.median() / other(name)?;
                (format!("{ratio:.2}x {name}"), target(format!("at most {most}x"), ratio <= most))
            }
            Goal::FasterBy(least, name) => {
                let ratio = other(name)? / self.median();
                (
                    format!("{ratio:.0}x as fast as {name}"),
                    target(format!("at least {least}x"), ratio >= least),
                )
            }
            Goal::MebibytesAtMost(most) => {
                let peak = self.peak_bytes as f64 / f64::from(1 << 20);
                (format!("{peak:.0} MiB"), target(format!("at most {most:.0} MiB"), peak <= most))
            }
        })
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
        let time = match runner.median() {
            seconds if seconds >= 1.0 => format!("{seconds:.1} s"),
            seconds if seconds >= 0.01 => format!("{:.1} ms", seconds * 1e3),
            seconds => format!("{:.2} ms", seconds * 1e3),
        };
        println!(
            "| {} | {} | {time} | {} | {} |",
            runner.label,
            runner.times.len(),
            measured.join("; "),
            targets.join("; ")
        );
    }
    println!();
    Ok(())
}
