//! Tells a header from the first board.

use super::Gatherer;
use crate::{
    puzzle::square,
    text::parse::{
        csv::{bare_fields, counts_up},
        label::is_title,
    },
};

impl Gatherer {
    /// Whether the options promise a header, and nothing that could be it has come.
    pub(super) fn is_header_due(&self) -> bool {
        self.expects_header && self.first_title.is_none() && self.is_before_first_board()
    }

    /// A promised header is the first line, or one that counts up under titles.
    pub(super) fn skips_as_header(&mut self, text: &str) -> bool {
        if self.has_header || !self.is_before_first_board() {
            return false;
        }
        let cells = self.lex(text).cells;
        let names = Vec::from_iter(bare_fields(text).filter(|field| !field.is_empty()));
        if is_title(text, &cells) {
            self.has_header = names.concat().eq_ignore_ascii_case("board");
            self.named_columns = names.len();
            return false;
        }
        let is_promised = self.is_header_due() || (self.expects_header && self.counts_up(text));
        self.has_header = is_promised && !cells.is_empty();
        self.has_header
    }

    /// Whether a line is only numbers that count up, and too many for a row or for a board with an empty
    /// field as its blank.
    pub(super) fn counts_up(&self, text: &str) -> bool {
        let numbers = Vec::from_iter(bare_fields(text).filter(|field| !field.is_empty()));
        let is_too_short = match self.given {
            Some(size) => numbers.len() < size.cells(),
            None => numbers.len() < 9 || square(numbers.len() + 1).is_some(),
        };
        // A header with a name for each column leaves no doubt about the line under it.
        !is_too_short && numbers.len() != self.named_columns && counts_up(&numbers)
    }
}
