//! The checker as contest systems call it. Each has its own arguments and exit statuses.

use std::{
    fs,
    path::{Path, PathBuf},
    process::exit,
    sync::atomic::Ordering::SeqCst,
};

use anyhow::{Result, anyhow, bail, ensure};

use super::checker::{self, Standard};
use crate::{
    query::{
        context::Context,
        input::{AnswerFile, Lines},
        options::Options,
        output::Output,
        overwrite,
        source::Source,
    },
    report::{Status, note, printable},
    signals,
};

enum Outcome {
    Accepted,
    Rejected(String),
    /// The contestant's output could not be read at all.
    Unreadable(String),
}

/// Ends with a failure of the jury. The usual status, 2, would be testlib's for a contestant's bad output.
pub fn fail_testlib(error: &anyhow::Error) -> ! {
    for line in format!("FAIL {error:#}").lines() {
        note(line);
    }
    exit(3)
}

pub fn testlib(mut standard: Standard, options: Options, arguments: &[PathBuf]) -> ! {
    // Status 2 would blame the contestant.
    signals::LOST_TABLE_STATUS.store(3, SeqCst);
    let mut files = Vec::new();
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        // Polygon names the test's set and group, which change nothing here.
        match argument.to_str() {
            Some("--testset" | "--group") => _ = rest.next(),
            Some("--shortest") => standard.shortest = true,
            Some(option) if option.starts_with("--") => {
                fail_testlib(&anyhow!("give {} before --testlib", printable(option)));
            }
            _ => files.push(argument.as_path()),
        }
    }
    if let [input, output, answer, report, ..] = files[..]
        && let Err(error) = check_report(report, [input, output, answer], &options)
    {
        fail_testlib(&error);
    }
    let outcome = match files[..] {
        [input, output, answer, ..] if files.len() <= 5 => {
            judged(standard, options, input, answer, output)
        }
        _ => Err(anyhow!("the arguments are INPUT OUTPUT ANSWER [REPORT [-appes]]")),
    };
    let (status, words, name, message) = match outcome {
        Ok(Outcome::Accepted) => (0, "ok", "accepted", "every case is right".into()),
        Ok(Outcome::Rejected(fault)) => (1, "wrong answer", "wrong-answer", fault),
        Ok(Outcome::Unreadable(fault)) => (2, "wrong output format", "presentation-error", fault),
        Err(error) => (3, "FAIL", "fail", format!("{error:#}")),
    };
    note(format_args!("{words} {message}"));
    let is_xml = files.get(4).is_some_and(|flag| flag.as_os_str().eq_ignore_ascii_case("-appes"));
    let report = if is_xml { xml(name, &message) } else { message };
    let is_written = files.get(3).is_none_or(|path| fs::write(path, report).is_ok());
    exit(if is_written { status } else { 3 })
}

fn xml(outcome: &str, message: &str) -> String {
    let escaped = |c: char| match c {
        ' '..='~' if !"<>&\"".contains(c) => c.to_string(),
        _ if c.is_control() => " ".into(),
        _ => format!("&#{};", u32::from(c)),
    };
    let text = String::from_iter(message.chars().map(escaped));
    format!(
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n"
    )
}

pub fn kattis(mut standard: Standard, options: Options, arguments: &[PathBuf]) -> ! {
    const ACCEPTED: i32 = 42;
    const WRONG_ANSWER: i32 = 43;
    // A problem's `validator_flags` come last.
    standard.shortest |= arguments.iter().any(|flag| flag.as_os_str() == "--shortest");
    let validate = || {
        let [input, answer, feedback, ..] = arguments else {
            bail!("the arguments are INPUT ANSWER FEEDBACK_DIR")
        };
        ensure!(feedback.is_dir(), "{} is not a directory", feedback.display());
        let output = Path::new("-");
        let report = feedback.join("judgemessage.txt");
        check_report(&report, [input, output, answer], &options)?;
        match judged(standard, options, input, answer, output)? {
            Outcome::Accepted => Ok(ACCEPTED),
            Outcome::Rejected(fault) | Outcome::Unreadable(fault) => {
                fs::write(report, fault + "\n")?;
                Ok(WRONG_ANSWER)
            }
        }
    };
    exit(validate().unwrap_or_else(|error| {
        note(format_args!("query: {error:#}"));
        Status::Failed as i32
    }))
}

fn check_report(report: &Path, files: [&Path; 3], options: &Options) -> Result<()> {
    let tables = overwrite::tables(options.table.as_deref());
    let mut inputs = files.into_iter().chain(tables.iter().map(PathBuf::as_path));
    inputs.try_for_each(|input| overwrite::refuse(report, input))
}

/// An error is the jury's. Its own answer is graded first, so a faulty test is never held against anyone.
fn judged(
    standard: Standard,
    mut options: Options,
    input: &Path,
    answer: &Path,
    output: &Path,
) -> Result<Outcome> {
    options.input = vec![input.into()];
    let context = standard.context(options)?;
    let read = |path| AnswerFile::open(path, context.reading.encoding).and_then(checker::read);
    if let Some(fault) = first_fault(standard, &context, read(answer)?)? {
        bail!("the jury's answer is not right: {fault}");
    }
    Ok(match read(output) {
        Ok(lines) => {
            first_fault(standard, &context, lines)?.map_or(Outcome::Accepted, Outcome::Rejected)
        }
        Err(error) => Outcome::Unreadable(format!("{error:#}")),
    })
}

fn first_fault(standard: Standard, context: &Context, lines: Lines) -> Result<Option<String>> {
    let mut out = Output::default();
    out.kept = Some(Vec::new());
    checker::run(standard, lines, Source::new(&[], context)?, context, &mut out)?;
    ensure!(out.status != Status::Failed, "the input has a case that cannot be answered");
    let verdicts = String::from_utf8(out.kept.unwrap_or_default())?;
    let first = (1..).zip(verdicts.lines()).find(|(_, verdict)| *verdict != "accepted");
    Ok(first.map(|(case, verdict)| format!("case {case}: {verdict}")))
}
