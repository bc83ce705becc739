//! Turns the arguments, `--scramble`, `--input` files or stdin into blocks of cases.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, bail, ensure};
use slidebase::{Block, Board, ReadOptions, Reader};

use super::{
    advice::with_option,
    context::Context,
    input::{AnswerFile, Input, Lines, check_readable, is_stdin},
};
use crate::report::{counted, note};

/// A block's tiles and output stay in a core's own cache.
const MOST_CASES: usize = 4096;
/// A shorter file is answered before threads would pay.
const LONG_FILE: u64 = 1 << 20;

/// A block, and where it stands in the input.
#[derive(Default)]
pub struct Batch {
    pub block: Block,
    /// `None` for the arguments.
    pub file: Option<Arc<str>>,
    /// The number of cases before it.
    pub first: u64,
    /// From `--answers`, one for each case.
    pub answers: Lines,
}

pub struct Feed {
    reading: ReadOptions,
    reader: Reader,
    file: Option<Arc<str>>,
    /// Until it ends; with its length, where it is a regular file.
    input: Option<(Input, Option<u64>)>,
    paths: VecDeque<PathBuf>,
    /// With the lines that have been read, and how many of those are used.
    answers: Option<(AnswerFile, Lines, usize)>,
    /// Why a second case is an error, where it is.
    pub only_one: Option<&'static str>,
    pub most_cases: usize,
    pub cases: u64,
}

impl Feed {
    pub fn new(arguments: &[String], context: &Context) -> Result<Self> {
        let (reading, mut paths) =
            (context.reading.clone(), VecDeque::from(context.options.input.clone()));
        let one_line = |text: String| match text.contains(['\n', '\r']) {
            true => Board::parse(&text, reading.size)
                .map_or_else(|_| text.replace(['\n', '\r'], "/"), |board| board.to_string()),
            false => text,
        };
        let mut lines = Vec::from_iter(
            Board::group_arguments(arguments, reading.size).into_iter().map(one_line),
        );
        if let Some(scramble) = &context.options.scramble {
            ensure!(
                lines.is_empty() && paths.is_empty(),
                "--scramble makes the board; give no other"
            );
            let moves = context
                .notation
                .read(&context.goal, scramble)
                .map_err(|error| anyhow::Error::msg(with_option(&error)))
                .context("--scramble")?;
            lines.extend(context.goal.play(&moves).map(|board| board.to_string()));
        }
        paths.iter().try_for_each(|path| check_readable(path))?;
        if lines.is_empty() && paths.is_empty() {
            paths.push_back("-".into());
        }
        let mut strict = reading.clone();
        strict.strict = true;
        let mut reader = Reader::new(&strict);
        lines.iter().for_each(|line| reader.feed(format!("{line}\n").as_bytes()));
        Ok(Self {
            reading,
            reader,
            file: None,
            input: None,
            paths,
            answers: None,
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
        let file = path.map(|path| self.open_beside(path)).transpose()?;
        Ok(Self { answers: file.map(|file| (file, Lines::default(), 0)), ..self })
    }

    pub fn is_long(&self) -> bool {
        matches!(self.input, Some((_, Some(LONG_FILE..))))
    }

    /// Takes whatever is there. False at the end, or, unless it `may_wait`, where it would have to.
    pub fn next(&mut self, batch: &mut Batch, may_wait: bool) -> Result<bool> {
        let Some(ready) = self.answers_ready(may_wait)? else { return Ok(false) };
        let most = if self.only_one.is_some() { 1 } else { ready.clamp(1, self.most_cases) };
        while !self.reader.read_block(&mut batch.block, most) {
            if !self.read(may_wait)? {
                if may_wait && ready > 0 {
                    self.refuse_spare_answers()?;
                }
                return Ok(false);
            }
        }
        let cases = batch.block.cases();
        if let Some(reason) = self.only_one.filter(|_| self.cases + cases as u64 > 1) {
            bail!(reason);
        }
        batch.answers.clear();
        if let Some((file, lines, used)) = &mut self.answers {
            ensure!(
                cases <= ready,
                "{} has {}, but there are more boards",
                file.input.name,
                counted(self.cases, "answer")
            );
            (*used..*used + cases)
                .filter_map(|index| lines.get(index))
                .for_each(|line| batch.answers.push(line));
            *used += cases;
        }
        (batch.file, batch.first) = (self.file.clone(), self.cases);
        self.cases += cases as u64;
        Ok(true)
    }

    /// How many cases have an answer ready: 0 after the last, and `None` where that would mean waiting.
    fn answers_ready(&mut self, may_wait: bool) -> Result<Option<usize>> {
        let Some((file, lines, used)) = &mut self.answers else { return Ok(Some(usize::MAX)) };
        while *used == lines.len() {
            if !may_wait && file.input.length().is_none() {
                return Ok(None);
            }
            lines.clear();
            *used = 0;
            if !file.read(lines)? {
                break;
            }
        }
        Ok(Some(lines.len() - *used))
    }

    /// Empty lines at the end are only an editor's doing, but may also mean that answers have shifted.
    fn refuse_spare_answers(&mut self) -> Result<()> {
        let Some((mut file, mut lines, mut used)) = self.answers.take() else { return Ok(()) };
        let excess = format!(
            "{} has more answers than the {}",
            file.input.name,
            counted(self.cases, "board")
        );
        loop {
            let is_empty =
                |index| matches!(lines.get(index), Some(Ok(line)) if line.trim().is_empty());
            ensure!((used..lines.len()).all(is_empty), "{excess}; an empty line is an answer too");
            lines.clear();
            used = 0;
            if !file.read(&mut lines)? {
                note(format_args!("query: warning: {excess}, but the rest are empty lines"));
                return Ok(());
            }
        }
    }

    /// Feeds the reader once more, or opens the next file.
    fn read(&mut self, may_wait: bool) -> Result<bool> {
        match &mut self.input {
            Some((input, length)) if may_wait || length.is_some() => match input.read()? {
                [] => {
                    self.reader.finish();
                    self.input = None;
                }
                bytes => self.reader.feed(bytes),
            },
            None if may_wait && let Some(path) = self.paths.pop_front() => {
                let input = Input::open(&path)?;
                let length = input.length();
                if length.is_none() && is_stdin(&path) && io::stdin().is_terminal() {
                    note(
                        "Type a board, such as 2 3 4 1 5 x 7 6 8, and press Enter. Ctrl-D ends; --help tells more.",
                    );
                }
                (self.reader, self.file) =
                    (Reader::new(&self.reading), Some(input.name.as_str().into()));
                self.input = Some((input, length));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
