//! Cuts the arguments, `--scramble`, `--from-solution`, `--input` files or stdin into batches of cases.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, anyhow, ensure};
use slidebase::{
    Board, ParseError, ReadOptions,
    raw::{Blank, Cutter, Pieces},
};

use super::{
    advice::{self, with_option},
    context::Context,
    input::{AnswerFile, Input, Lines, check_readable, is_stdin, regular_length},
};
use crate::report::{counted, note};

/// A batch's tiles and output stay in a core's own cache.
const MOST_CASES: usize = 4096;
/// Less input is answered before threads would pay.
const LONG_INPUT: u64 = 1 << 20;

/// Some whole pieces, and where they stand in the input.
#[derive(Default)]
pub struct Batch {
    pub pieces: Pieces,
    /// `None` for the arguments.
    file: Option<Arc<str>>,
    /// The number of cases before it.
    pub first: u64,
    /// How many of its cases are to be answered: all, unless there is an error.
    pub cases: usize,
    /// From `--answers`, one for each case.
    pub answers: Lines,
    /// Why the input ends after these cases.
    pub error: Option<anyhow::Error>,
}

impl Batch {
    pub fn place(&self, line: u64) -> String {
        match &self.file {
            Some(file) => format!("{file}:{line}"),
            None => format!("argument {line}"),
        }
    }
}

pub struct Feed {
    reading: ReadOptions,
    cutter: Cutter,
    file: Option<Arc<str>>,
    /// The file that is being read, and those that come after it.
    input: Option<Input>,
    paths: VecDeque<PathBuf>,
    answers: Option<AnswerFile>,
    has_failed: bool,
    /// Why a second case is an error, where it is.
    pub only_one: Option<&'static str>,
    pub most_cases: usize,
    /// So far.
    pub cases: u64,
}

impl Feed {
    pub fn new(arguments: &[String], context: &Context) -> Result<Self> {
        let mut paths = VecDeque::from(context.options.input.clone());
        let mut reading = context.reading.clone();
        reading.strict = true;
        let mut lines = reading.group_arguments(arguments);
        if let Some((option, board)) = board_from_moves(context) {
            ensure!(
                lines.is_empty() && paths.is_empty(),
                "{option} makes the board; give no other"
            );
            lines.push(board.map_err(|error| anyhow!(with_option(&error))).context(option)?);
            reading.blank = Blank::Usual;
        }
        for path in &paths {
            check_readable(path)?;
        }
        if lines.is_empty() && paths.is_empty() {
            paths.push_back("-".into());
        }
        if let Some(meant) = advice::command_meant(arguments) {
            note(meant);
        }
        let mut cutter = Cutter::new(&reading);
        for line in lines {
            cutter.feed(on_one_line(line, &reading).as_bytes());
            cutter.feed(b"\n");
        }
        cutter.finish();
        Ok(Self {
            reading: context.reading.clone(),
            cutter,
            file: None,
            input: None,
            paths,
            answers: None,
            has_failed: false,
            only_one: None,
            most_cases: MOST_CASES,
            cases: 0,
        })
    }

    /// Opens a file of answers, unless that would share stdin with the boards.
    pub fn open_beside(&self, path: &Path) -> Result<AnswerFile> {
        let is_shared = is_stdin(path) && self.paths.iter().any(|path| is_stdin(path));
        ensure!(
            !is_shared,
            "stdin cannot hold both boards and answers; give the boards with --input"
        );
        AnswerFile::open(path)
    }

    /// Gives each case a line of this file.
    pub fn with_answers(self, path: Option<&Path>) -> Result<Self> {
        let answers = path.map(|path| self.open_beside(path)).transpose()?;
        Ok(Self { answers, ..self })
    }

    /// Whether there is much to read, and no pipe or terminal that a thread could be left waiting for.
    pub fn is_long(&self) -> bool {
        let length: Option<u64> = self.paths.iter().map(|path| regular_length(path)).sum();
        length >= Some(LONG_INPUT) && self.answers.as_ref().is_none_or(|file| file.is_regular)
    }

    /// Takes the cases that are there, and waits only if there are none. False at the end.
    pub fn next(&mut self, batch: &mut Batch) -> bool {
        if self.has_failed {
            return false;
        }
        batch.cases = 0;
        batch.error = self.fill(batch).err();
        batch.file.clone_from(&self.file);
        batch.first = self.cases;
        self.cases += batch.cases as u64;
        self.has_failed = batch.error.is_some();
        self.has_failed || !batch.pieces.is_empty()
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<()> {
        batch.pieces.clear();
        // No case waits for an answer that belongs to a later one.
        let ready = self.answers.as_mut().map_or(Ok(usize::MAX), AnswerFile::ready)?;
        self.cutter.cut(&mut batch.pieces, ready.clamp(1, self.most_cases));
        while batch.pieces.is_empty() {
            if !self.read()? {
                return self.refuse_spare_answers();
            }
            self.cutter.cut(&mut batch.pieces, ready.clamp(1, self.most_cases));
        }
        let cases = batch.pieces.cases();
        if let Some(reason) = self.only_one.filter(|_| self.cases + cases as u64 > 1) {
            batch.cases = usize::from(self.cases == 0);
            return Err(anyhow!(reason));
        }
        let Some(file) = &mut self.answers else {
            batch.cases = cases;
            return Ok(());
        };
        batch.answers.clear();
        file.take(cases, &mut batch.answers)?;
        batch.cases = batch.answers.len();
        let answers = || counted(self.cases + batch.cases as u64, "answer");
        ensure!(
            batch.cases == cases,
            "{} has {}, but there are more boards",
            file.name(),
            answers()
        );
        Ok(())
    }

    /// Empty lines at the end are only an editor's doing, but may also mean that answers have shifted.
    fn refuse_spare_answers(&mut self) -> Result<()> {
        let Some(mut file) = self.answers.take() else { return Ok(()) };
        if file.ready()? == 0 {
            return Ok(());
        }
        let excess =
            format!("{} has more answers than the {}", file.name(), counted(self.cases, "board"));
        while let ready @ 1.. = file.ready()? {
            let mut spare = Lines::default();
            file.take(ready, &mut spare)?;
            let is_empty =
                |index| matches!(spare.get(index), Some(Ok(line)) if line.trim().is_empty());
            ensure!((0..ready).all(is_empty), "{excess}; an empty line is an answer too");
        }
        note(format_args!("query: warning: {excess}, but the rest are empty lines"));
        Ok(())
    }

    /// Feeds the cutter once more, or opens the next file. False after the last.
    fn read(&mut self) -> Result<bool> {
        if let Some(input) = &mut self.input {
            match input.read()? {
                [] => {
                    self.cutter.finish();
                    self.input = None;
                }
                bytes => self.cutter.feed(bytes),
            }
            return Ok(true);
        }
        let Some(path) = self.paths.pop_front() else { return Ok(false) };
        if is_stdin(&path) && io::stdin().is_terminal() {
            note(
                "Type a board, such as 2 3 4 1 5 x 7 6 8, and press Enter. Ctrl-D ends; --help tells more.",
            );
        }
        let input = Input::open(&path)?;
        self.cutter = Cutter::new(&self.reading);
        self.file = Some(input.name.as_str().into());
        self.input = Some(input);
        Ok(true)
    }
}

/// The option that makes a board of moves, if there is one, and that board's text.
fn board_from_moves(context: &Context) -> Option<(&'static str, Result<String, ParseError>)> {
    let goal = context.rules.goal();
    let labels = context.rules.labels();
    let notation = context.notation.with_labels(&labels);
    let (option, board) = match (&context.options.scramble, &context.options.from_solution) {
        (Some(moves), _) => (
            "--scramble",
            notation.read(&goal, moves).map(|moves| goal.play(&moves).unwrap_or(goal)),
        ),
        (_, Some(moves)) => ("--from-solution", notation.board_solved_by(&goal, moves)),
        (None, None) => return None,
    };
    Some((option, board.map(|board| labels.write(&board))))
}

/// Each argument is one line, so that it has one answer.
fn on_one_line(text: String, reading: &ReadOptions) -> String {
    if !text.contains(['\n', '\r']) {
        return text;
    }
    match Board::parse(&text, reading.size) {
        Ok(board) if reading.blank == Blank::Usual && reading.goal.has_distinct_tiles() => {
            board.to_string()
        }
        _ => text.trim().replace(['\n', '\r'], "/"),
    }
}
