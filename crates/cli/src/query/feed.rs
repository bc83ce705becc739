//! Cuts a source into batches of cases.

use std::{
    io::{self, IsTerminal},
    sync::Arc,
};

use anyhow::{Result, anyhow, ensure};
use slidebase::{
    ReadOptions,
    raw::{Cutter, Pieces},
};

use super::{
    case::Place,
    input::{AnswerFile, Input, Lines, is_stdin, regular_length},
    source::Source,
};
use crate::report::{counted, note};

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
    pub fn place(&self, line: u64) -> Place<'_> {
        Place { file: self.file.as_deref(), line }
    }
}

pub struct Feed<'a> {
    /// What is yet to be opened, and the limits on a batch.
    source: Source,
    /// How to read the files.
    reading: &'a ReadOptions,
    cutter: Cutter,
    /// The file that is being read, and its name.
    input: Option<Input>,
    file: Option<Arc<str>>,
    has_failed: bool,
    /// So far.
    pub cases: u64,
}

impl<'a> Feed<'a> {
    pub fn new(source: Source, reading: &'a ReadOptions) -> Self {
        let mut cutter = Cutter::new(&source.reading);
        for line in &source.lines {
            cutter.feed(line.as_bytes());
            cutter.feed(b"\n");
        }
        cutter.finish();
        Self { source, reading, cutter, input: None, file: None, has_failed: false, cases: 0 }
    }

    /// The bytes in the files to come. `None` where one is a pipe or a terminal, whose end is not in sight.
    pub fn length(&self) -> Option<u64> {
        self.source.paths.iter().map(|path| regular_length(path)).sum()
    }

    /// Whether there is much to read, and no pipe or terminal that a thread could be left waiting for.
    pub fn is_long(&self) -> bool {
        self.length() >= Some(LONG_INPUT)
            && self.source.answers.as_ref().is_none_or(|file| file.is_regular)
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
        let ready = self.source.answers.as_mut().map_or(Ok(usize::MAX), AnswerFile::ready)?;
        self.cutter.cut(&mut batch.pieces, ready.clamp(1, self.source.most_cases));
        while batch.pieces.is_empty() {
            if !self.read()? {
                return self.refuse_spare_answers();
            }
            self.cutter.cut(&mut batch.pieces, ready.clamp(1, self.source.most_cases));
        }
        let cases = batch.pieces.cases();
        if let Some(reason) = self.source.only_one.filter(|_| self.cases + cases as u64 > 1) {
            batch.cases = usize::from(self.cases == 0);
            return Err(anyhow!(reason));
        }
        let Some(file) = &mut self.source.answers else {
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
        let Some(mut file) = self.source.answers.take() else { return Ok(()) };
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
        let Some(path) = self.source.paths.pop_front() else { return Ok(false) };
        if is_stdin(&path) && io::stdin().is_terminal() {
            note(
                "Type a board, such as 2 3 4 1 5 x 7 6 8, and press Enter. Ctrl-D ends; --help tells more.",
            );
        }
        let input = Input::open(&path)?;
        self.cutter = Cutter::new(self.reading);
        self.file = Some(input.name.as_str().into());
        self.input = Some(input);
        Ok(true)
    }
}
