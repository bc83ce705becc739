//! Where the boards are: in the arguments, `--scramble`, `--from-solution`, `--input` files or stdin.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use slidebase::{
    Board, ParseError, Puzzle, ReadOptions,
    raw::{Blank, Encoding},
};

use super::{
    advice::{self, with_option},
    context::Context,
    input::{AnswerFile, check_readable, is_stdin},
    overwrite,
};
use crate::report::note;

/// A batch's tiles and output stay in a core's own cache.
const MOST_CASES: usize = 4096;

/// A command's input, before any of it is read.
pub struct Source {
    /// The cases on the command line, a line each, and how to read them.
    pub lines: Vec<String>,
    pub reading: ReadOptions,
    /// The files that come after those.
    pub paths: VecDeque<PathBuf>,
    pub answers: Option<AnswerFile>,
    /// Why a second case is an error, where it is.
    pub only_one: Option<&'static str>,
    /// The most cases in a batch.
    pub most_cases: usize,
}

impl Source {
    pub fn new(arguments: &[String], context: &Context) -> Result<Self> {
        let mut paths = VecDeque::from(context.options.input.clone());
        let mut reading = context.reading.clone();
        // `--header` and `--encoding` describe files, and arguments are neither.
        reading.header = false;
        reading.encoding = Encoding::default();
        reading.strict = true;
        let mut lines = reading.group_arguments(arguments);
        if let Some((option, board)) = board_from_moves(context) {
            ensure!(
                lines.is_empty() && paths.is_empty(),
                "{option} makes the board, so give no other board"
            );
            lines.push(board.map_err(|error| anyhow!(with_option(&error))).context(option)?);
            reading.blank = Blank::Usual;
        }
        if lines.is_empty() && paths.is_empty() {
            paths.push_back("-".into());
        }
        for path in &paths {
            check_readable(path)?;
            overwrite::refuse_stdout(path)?;
        }
        if let Some(meant) = advice::command_meant(arguments) {
            note(meant);
        }
        let lines = lines.into_iter().map(|line| on_one_line(line, &reading)).collect();
        Ok(Self { lines, reading, paths, answers: None, only_one: None, most_cases: MOST_CASES })
    }

    /// The puzzle, where all of the input is one valid board on the command line.
    pub fn only_puzzle(&self) -> Option<Puzzle> {
        let [line] = &self.lines[..] else { return None };
        let is_alone = self.paths.is_empty() && self.answers.is_none() && !self.reading.pairs;
        // A record has more than a board.
        if !is_alone || line.contains('{') {
            return None;
        }
        Puzzle::parse(line, &self.reading).ok()
    }

    /// Opens a file of answers, unless that would share stdin with the boards.
    pub fn open_beside(&self, path: &Path, context: &Context) -> Result<AnswerFile> {
        let is_shared = is_stdin(path) && self.paths.iter().any(|path| is_stdin(path));
        ensure!(
            !is_shared,
            "stdin cannot hold both boards and answers; give the boards with --input"
        );
        overwrite::refuse_stdout(path)?;
        AnswerFile::open(path, context.reading.encoding)
    }

    /// Gives each case a line of this file.
    pub fn with_answers(self, path: Option<&Path>, context: &Context) -> Result<Self> {
        let answers = path.map(|path| self.open_beside(path, context)).transpose()?;
        Ok(Self { answers, ..self })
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
