//! Tells the lines of a [`Column`] from the lines around it.

use std::mem;

use super::{Gatherer, Open};
use crate::{
    puzzle::Size,
    text::{
        cut::column::Column,
        parse::{cells::Cells, written::Body},
    },
};

/// A count of cases and a side may stand before a grid. More lines of one number are tiles.
const MOST_HEADINGS: usize = 2;

impl Gatherer {
    /// Holds back a line of one tile, where the size is given. Any other tiles end the column.
    pub(super) fn takes_as_tile(&mut self, number: u64, text: &str) -> bool {
        let Some(size) = self.given else { return false };
        let tile = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        // Most lines are far too long to be worth reading twice.
        let may_be_tile = tile.len() <= 32 && tile.split([' ', ',']).count() == 1;
        let cells = may_be_tile.then(|| Cells::read(text, self.expected()));
        let is_tile = cells.is_some_and(|cells| {
            let is_row = size.cols() == 2 && cells.all.width() == 2;
            // A slip within a column keeps its place, so that it spoils only its own board.
            let is_slip = tile.len() <= 2 && self.column.0.len() > MOST_HEADINGS;
            let is_mark = matches!(tile, "." | "-" | "*");
            is_mark || (cells.all.certain() == 1 && (cells.fault.is_none() || is_slip) && !is_row)
        });
        let is_free = matches!(self.open, Open::Nothing | Open::Heading(_));
        if !is_tile || !is_free || tile.contains(['[', '(', '{']) || self.is_header_due() {
            if !tile.is_empty() {
                self.close_column();
            }
            return false;
        }
        self.column.0.push((number, tile.into()));
        if self.column.is_full() {
            let column = mem::take(&mut self.column);
            self.column = self.divide(column, size);
        }
        true
    }

    pub(super) fn close_column(&mut self) {
        let column = mem::take(&mut self.column);
        match self.given.filter(|_| column.0.len() > MOST_HEADINGS) {
            Some(size) => drop(self.divide(column, size)),
            None => column.0.iter().for_each(|(number, text)| self.cleaned_line(*number, text)),
        }
    }

    /// Emits a column's boards, and gives back the lines that are left.
    fn divide(&mut self, mut column: Column, size: Size) -> Column {
        self.stated = self.take_heading().map(|heading| heading.stated()).or(self.stated);
        let first = column.0[0].0;
        match column.take_boards(size) {
            Ok(boards) => {
                for (number, tiles) in boards {
                    self.emit(number, Body::Line(Cells::read(&tiles, self.expected())));
                }
            }
            Err(fault) => self.emit(first, Body::Broken(fault)),
        }
        column
    }
}
