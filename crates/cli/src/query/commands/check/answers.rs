//! A file of answers, read in step with the boards.

use std::{collections::VecDeque, path::Path};

use anyhow::{Result, bail};
use slidebase::{LineDecoder, ParseError};

use crate::{query::input::Input, report::counted};

pub struct AnswerFile {
    input: Input,
    /// `None` at the end of the file.
    decoder: Option<LineDecoder>,
    lines: VecDeque<Result<String, String>>,
    taken: u64,
}

impl AnswerFile {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            input: Input::open(path)?,
            decoder: Some(LineDecoder::new()),
            lines: VecDeque::new(),
            taken: 0,
        })
    }

    fn line(&mut self) -> Result<Option<Result<String, String>>> {
        while let (true, Some(decoder)) = (self.lines.is_empty(), &mut self.decoder) {
            let keep = |number, text: Result<&str, ParseError>| {
                self.lines.push_back(
                    text.map(String::from).map_err(|error| format!("answer {number}: {error}")),
                );
            };
            match self.input.read()? {
                [] => {
                    decoder.finish(keep);
                    self.decoder = None;
                }
                bytes => decoder.feed(bytes, keep),
            }
        }
        Ok(self.lines.pop_front())
    }

    pub fn next(&mut self) -> Result<Result<String, String>> {
        let Some(line) = self.line()? else {
            bail!(
                "{} has {}, but there are more boards",
                self.input.name,
                counted(self.taken, "answer")
            );
        };
        self.taken += 1;
        Ok(line)
    }

    pub fn finish(mut self) -> Result<()> {
        if self.line()?.is_some() {
            let boards = counted(self.taken, "board");
            bail!(
                "{} has more answers than the {boards}; an empty line is an answer too",
                self.input.name
            );
        }
        Ok(())
    }
}
