//! Reads a judge's input as `scanf` would: so many tokens a case, whatever the lines.

use super::{
    block::{Event, Invalid, Puzzle, Warning},
    options::{ReadOptions, Scan},
};
use crate::{
    puzzle::{Board, Size},
    support::ParseError,
    text::{BYTE_ORDER_MARK, END_OF_FILE, LONGEST_LINE, Text},
};

pub(super) struct Scanf {
    size: Size,
    /// The count's line and value, once it is read.
    count: Option<(u64, Option<u64>)>,
    line: u64,
    tokens: Vec<String>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;/|[](){}\"'".contains(c) || c == BYTE_ORDER_MARK || c == END_OF_FILE
}

fn invalid(line: u64, error: ParseError) -> Event {
    Event::Invalid(Invalid { line, error, fields: Vec::new() })
}

impl Scanf {
    pub fn new(size: Size, scan: Scan) -> Self {
        Self {
            size,
            count: (scan == Scan::ToEnd).then_some((0, None)),
            line: 0,
            tokens: Vec::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.count.is_some() && self.tokens.is_empty()
    }

    fn tokens_per_case(&self, options: &ReadOptions) -> usize {
        self.size.cells() * if options.pairs { 2 } else { 1 }
    }

    /// Takes the next word or separator, and emits the cases that it ends. `None` waits for more text.
    pub fn word(
        &mut self,
        text: &mut Text,
        options: &ReadOptions,
        mut emit: impl FnMut(Event),
    ) -> Option<()> {
        let (line, rest) = (text.line, text.rest());
        let end = rest.find(is_separator);
        let word = &rest[..end.unwrap_or(rest.len())];
        if word.len() > LONGEST_LINE {
            self.tokens.clear();
            emit(invalid(
                line,
                ParseError::new("a word is longer than 1 MiB; is this a text file?"),
            ));
            text.skip_line();
            return Some(());
        }
        if end.is_none() && !text.is_finished {
            return text.wait();
        }
        if self.count.is_none() && !word.is_empty() {
            let count = word.parse().ok().filter(|_| word.len() < self.size.cells());
            self.count = Some((line, count));
            if count.is_none() {
                emit(invalid(
                    line,
                    ParseError::new("this problem's input starts with the number of cases"),
                ));
            }
        } else {
            let is_packed = self.size.cells() <= 10 && word != "-1";
            for token in word.split_inclusive(|_| is_packed) {
                if self.tokens.is_empty() {
                    self.line = line;
                }
                self.tokens.push(token.into());
                if self.tokens.len() == self.tokens_per_case(options) {
                    emit(self.puzzle(options).unwrap_or_else(|error| invalid(self.line, error)));
                    self.tokens.clear();
                }
            }
        }
        let taken = word.len() + rest[word.len()..].chars().next().map_or(0, char::len_utf8);
        text.advance(taken);
        Some(())
    }

    fn puzzle(&self, options: &ReadOptions) -> Result<Event, ParseError> {
        let (start, rest) = self.tokens.split_at(self.size.cells());
        let parse = |tokens: &[String]| Board::parse(&tokens.join(" "), Some(self.size));
        let (board, goal) = (
            parse(start)?,
            if options.pairs { parse(rest) } else { options.goal.board(self.size) }?,
        );
        Ok(Event::Puzzle(Puzzle { line: self.line, board, goal, fields: Vec::new() }))
    }

    /// `cases` is the number that were read.
    pub fn finish(&mut self, mut cases: u64, options: &ReadOptions, mut emit: impl FnMut(Event)) {
        if let found @ 1.. = std::mem::take(&mut self.tokens).len() {
            let (needed, plural) =
                (self.tokens_per_case(options), if found == 1 { "" } else { "s" });
            emit(invalid(
                self.line,
                ParseError::new(format!(
                    "the input ends after {found} tile{plural} of this case's {needed}"
                )),
            ));
            cases += 1;
        }
        if let Some((line, Some(count))) = self.count.take()
            && count != cases
        {
            emit(Event::Warning(Warning {
                line,
                message: format!("the count is {count}, but the input has {cases}"),
            }));
        }
    }
}
