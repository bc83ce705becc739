//! Cuts a judge's input as `scanf` would: so many tokens a case, whatever the lines.

use super::{
    lines::one_board,
    piece::{Content, Piece, Pieces, Place},
};
use crate::{
    puzzle::{Blank, Size},
    support::ParseError,
    text::{
        decode::{BYTE_ORDER_MARK, Buffer, END_OF_FILE, LONGEST_PIECE},
        event::Warning,
        options::{Expected, ReadOptions, Scan},
    },
};

pub struct Scanf {
    size: Size,
    expects_count: bool,
    /// The count's line and value.
    count: Option<(u64, u64)>,
    /// The case so far, and the line where it starts.
    tokens: Vec<String>,
    line: u64,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;/|[](){}\"'".contains(c) || c == BYTE_ORDER_MARK || c == END_OF_FILE
}

fn broken(line: u64, cause: impl Into<String>) -> Piece {
    Piece::One(Place::broken(line, ParseError::new(cause)))
}

impl Scanf {
    pub fn new(size: Size, scan: Scan) -> Self {
        Self {
            size,
            expects_count: scan == Scan::Counted,
            count: None,
            tokens: Vec::new(),
            line: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.expects_count && self.tokens.is_empty()
    }

    fn tokens_per_case(&self, options: &ReadOptions) -> usize {
        self.size.cells() * if options.pairs { 2 } else { 1 }
    }

    /// Takes the next word, and the separator after it.
    pub fn step(
        &mut self,
        buffer: &mut Buffer,
        options: &ReadOptions,
        pieces: &mut Pieces,
    ) -> Option<()> {
        let rest = buffer.rest();
        let end = rest.find(is_separator);
        let word = &rest[..end.unwrap_or(rest.len())];
        if word.len() > LONGEST_PIECE {
            self.tokens.clear();
            pieces.push(broken(buffer.line, "a word is longer than 1 MiB; is this a text file?"));
            buffer.skip_line();
            return Some(());
        }
        if end.is_none() && !buffer.is_finished {
            return None;
        }
        if self.expects_count && !word.is_empty() {
            self.take_count(buffer.line, word, pieces);
        } else {
            let is_mark = matches!(&options.blank, Blank::Mark(mark) if mark == word);
            let is_packed = self.size.cells() <= 10 && word != "-1" && !is_mark;
            for token in word.split_inclusive(|_| is_packed) {
                self.take_token(buffer.line, token, options, pieces);
            }
        }
        buffer.advance(rest.ceil_char_boundary(word.len() + 1));
        Some(())
    }

    fn take_count(&mut self, line: u64, word: &str, pieces: &mut Pieces) {
        self.expects_count = false;
        match word.parse() {
            Ok(count) if word.len() < self.size.cells() => self.count = Some((line, count)),
            _ => pieces
                .push(broken(line, "this problem's input must start with the number of cases")),
        }
    }

    fn take_token(&mut self, line: u64, token: &str, options: &ReadOptions, pieces: &mut Pieces) {
        if self.tokens.is_empty() {
            self.line = line;
        }
        self.tokens.push(token.into());
        if self.tokens.len() < self.tokens_per_case(options) {
            return;
        }
        let expected = Expected::new(Some(self.size), &options.blank);
        let place = |tokens: &[String]| {
            let written = one_board(&tokens.join(" "), expected);
            Place { line: self.line, content: Content::Written(written) }
        };
        pieces.push(match self.tokens.split_at(self.size.cells()) {
            (board, []) => Piece::One(place(board)),
            (start, goal) => Piece::Pair(place(start), place(goal)),
        });
        self.tokens.clear();
    }

    /// `cases` is the number that were cut.
    pub fn finish(&mut self, mut cases: u64, options: &ReadOptions, pieces: &mut Pieces) {
        let found = self.tokens.len();
        if found > 0 {
            let needed = self.tokens_per_case(options);
            let tiles = if found == 1 { "tile" } else { "tiles" };
            let cause =
                format!("the input ends after {found} {tiles}, but this case needs {needed}");
            pieces.push(broken(self.line, cause));
            cases += 1;
        }
        let Some((line, count)) = self.count else { return };
        let message = format!("the count is {count}, but the input has {cases}");
        if cases < count && found == 0 {
            pieces.push(broken(line, format!("{message}; is it cut off?")));
        } else if cases > count && options.strict {
            pieces.push(broken(line, message));
        } else if cases > count {
            pieces.push(Piece::Warning(Warning { line, message }));
        }
    }
}
