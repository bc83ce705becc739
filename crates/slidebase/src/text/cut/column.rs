//! Boards of a known size, with a tile to a line.
//!
//! A count of cases or a board's side looks just like a tile here, and a missing line would shift every
//! later board. So the lines are held back until their number shows how they divide.

use crate::{puzzle::Size, support::ParseError};

/// So many lines are divided without waiting for the rest, which keeps memory flat.
const MOST_HELD: usize = 1 << 14;

/// Lines of one tile each, with their numbers.
#[derive(Default)]
pub struct Column(pub Vec<(u64, String)>);

/// Where the boards are among the lines.
#[derive(Clone, Copy)]
struct Layout {
    /// The lines before the first case: a count, or the side of all boards.
    head: usize,
    /// The lines before each board: its side.
    gap: usize,
}

impl Column {
    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_HELD
    }

    /// Takes its boards, each as its first line's number and its tiles. A full column keeps the start of
    /// the next board.
    pub fn take_boards(&mut self, size: Size) -> Result<Vec<(u64, String)>, ParseError> {
        let layouts = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(head, gap)| Layout { head, gap });
        let fitting = layouts.into_iter().filter(|&layout| self.fits(layout, size));
        let readings = Vec::from_iter(fitting.map(|layout| (self.repeats(layout, size), layout)));
        let Some(&(fewest, layout)) = readings.iter().min_by_key(|(repeats, _)| repeats) else {
            let lines = self.0.drain(..).len();
            return Err(ParseError::new(format!(
                "{lines} lines have one tile each, but each {size} board needs {}",
                size.cells()
            )));
        };
        let boards = self.boards(layout, size);
        let is_rival =
            |&(repeats, other): &_| repeats == fewest && self.boards(other, size) != boards;
        if readings.iter().any(is_rival) {
            self.0.clear();
            return Err(ParseError::new(
                "some of these lines could be tiles or a size; write each board on one line",
            ));
        }
        self.0.drain(..layout.head + boards.len() * (layout.gap + size.cells()));
        Ok(boards)
    }

    fn cases(&self, layout: Layout, size: Size) -> std::slice::ChunksExact<'_, (u64, String)> {
        self.0[layout.head..].chunks_exact(layout.gap + size.cells())
    }

    fn fits(&self, layout: Layout, size: Size) -> bool {
        let is_side = |text: &str| size.rows() == size.cols() && text.parse() == Ok(size.rows());
        let mut cases = self.cases(layout, size);
        let first = &self.0[0].1;
        let has_head = layout.head == 0 || is_side(first) || first.parse() == Ok(cases.len());
        let is_whole = has_head && cases.remainder().is_empty();
        (is_whole || self.is_full()) && cases.all(|case| layout.gap == 0 || is_side(&case[0].1))
    }

    /// The number of boards that would have a tile twice.
    fn repeats(&self, layout: Layout, size: Size) -> usize {
        let has_repeat = |case: &&[(u64, String)]| {
            let tiles = &case[layout.gap..];
            (1..tiles.len()).any(|at| tiles[..at].iter().any(|(_, tile)| *tile == tiles[at].1))
        };
        self.cases(layout, size).filter(has_repeat).count()
    }

    fn boards(&self, layout: Layout, size: Size) -> Vec<(u64, String)> {
        let board = |lines: &[(u64, String)]| {
            let tiles = Vec::from_iter(lines.iter().map(|(_, tile)| tile.as_str()));
            (lines[0].0, tiles.join(" "))
        };
        self.cases(layout, size).map(|case| board(&case[layout.gap..])).collect()
    }
}
