//! The same walk as in a full table: look up the neighbours, go to one that is nearer, repeat.

use std::ops::RangeInclusive;

use super::{
    catalog::Part,
    packed::Halves,
    ranking::{Cursor, Ranking},
};
use crate::{
    puzzle::{Board, Metric, Move, Order, Rules, Slide},
    table::{Entries, Error, Result},
};

/// An entry is its arrangement's distance modulo this. Neighbours differ by 1 at most, so that is enough.
pub(super) const WRAP: u32 = 255;
pub(super) const UNREACHABLE: u8 = 255;

/// The table of one goal. It is asked only about boards that can reach that goal.
#[derive(Clone, Copy)]
pub(crate) struct ArrangementTable<'t> {
    /// Those of the whole file, and where this table's start.
    pub(super) entries: Entries<'t>,
    pub(super) start: usize,
    pub(super) part: &'t Part,
    pub(super) ranking: &'t Ranking,
    pub(super) halves: Option<&'t Halves>,
}

impl ArrangementTable<'_> {
    /// Visits the moves of the first shortest solution, and gives its length.
    pub fn walk(
        &self,
        board: &Board,
        rules: &Rules,
        order: Order,
        mut visit: impl FnMut(Move),
    ) -> Result<u32> {
        let mut cursor = self.cursor(board, rules);
        let mut blank = board.blank();
        let mut entry = self.entry_of(board, rules)?;
        let mut last_way = None;
        for made in 0..=self.part.greatest_distance {
            if entry == 0 && self.is_goal(&cursor, blank) {
                return Ok(made);
            }
            entry = one_less(entry);
            // Two pushes in a row along one line would make one, so no shortest solution has them.
            let is_open = |way: Move| match last_way {
                Some(last) if rules.metric() == Metric::Multi => {
                    way.is_vertical() != Move::is_vertical(last)
                }
                _ => last_way != Some(way.opposite()),
            };
            let Some(slide) = self.first_slide_to(entry, &cursor, blank, order, is_open)? else {
                break;
            };
            for way in slide.moves() {
                blank = self.ranking.step(&mut cursor, blank, way);
                visit(way);
            }
            last_way = Some(slide.way);
        }
        Err(Error::damaged("its entries do not lead to the goal"))
    }

    #[inline]
    pub(super) fn first_slide_to(
        &self,
        entry: u8,
        cursor: &Cursor,
        blank: usize,
        order: Order,
        is_open: impl Fn(Move) -> bool,
    ) -> Result<Option<Slide>> {
        for way in order.moves().into_iter().filter(|&way| is_open(way)) {
            for (tiles, index) in (1..).zip(self.ranking.pushes(cursor, blank, way)) {
                if self.entry(index)? == entry {
                    return Ok(Some(Slide { way, tiles }));
                }
            }
        }
        Ok(None)
    }

    pub fn distance(&self, board: &Board, rules: &Rules) -> Result<u32> {
        if self.wraps() {
            return self.walk(board, rules, Order::default(), drop);
        }
        Ok(self.entry_of(board, rules)?.into())
    }

    /// Whether a board, which is at most one move from one at about this distance, is at it.
    pub fn is_at(&self, board: &Board, rules: &Rules, distance: u32) -> Result<bool> {
        Ok(u32::from(self.entry_of(board, rules)?) == distance % WRAP)
    }

    /// Whether some distances are too great for an entry to tell alone.
    pub fn wraps(&self) -> bool {
        self.part.greatest_distance >= WRAP
    }

    pub fn greatest_distance(&self) -> u32 {
        self.part.greatest_distance
    }

    pub(super) fn index_of(&self, board: &Board, rules: &Rules) -> usize {
        let classes = rules.class_by_tile();
        let digit =
            |&tile: &u8| self.ranking.digit((tile != 0).then(|| classes[usize::from(tile)]));
        self.ranking.index(self.ranking.order_of(board.tiles().iter().map(digit)), board.blank())
    }

    /// The sequence at an index, and the blank's cell.
    pub(super) fn cursor_at(&self, index: u32, rules: &Rules) -> (Cursor, usize) {
        let cells = rules.size().cells() as u32;
        let mut cursor = self.cursor(&rules.goal, rules);
        self.ranking.seek(&mut cursor, index / cells);
        (cursor, (index % cells) as usize)
    }

    fn cursor(&self, board: &Board, rules: &Rules) -> Cursor {
        let tiles = board.tiles().iter().filter(|&&tile| tile != 0);
        let classes = rules.class_by_tile();
        self.ranking.cursor(tiles.map(|&tile| classes[usize::from(tile)]))
    }

    pub(super) fn is_goal(&self, cursor: &Cursor, blank: usize) -> bool {
        let (before, after) = self.part.goal.by_cell.split_at(blank);
        after[0] == 0
            && cursor.classes.starts_with(before)
            && cursor.classes[blank..].starts_with(&after[1..])
    }

    fn entry_of(&self, board: &Board, rules: &Rules) -> Result<u8> {
        let index = self.index_of(board, rules);
        let entry = self.entry(index)?;
        let is_possible = entry != UNREACHABLE
            && u32::from(entry) <= self.part.greatest_distance
            && (self.wraps() || (entry == 0) == rules.is_met(board));
        if !is_possible {
            return Err(Error::damaged(format!(
                "entry {index} ({entry}) is no distance that its board can have"
            )));
        }
        Ok(entry)
    }

    #[inline(always)] // A call for each look-up would take a sixth of a walk.
    pub(super) fn entry(&self, index: usize) -> Result<u8> {
        self.entries.get(self.start + index)
    }

    /// Visits the index and distance of each arrangement in the range. The table does not wrap.
    pub fn for_each_at(
        &self,
        distances: RangeInclusive<u32>,
        mut visit: impl FnMut(u32, u32) -> Result<()>,
    ) -> Result<()> {
        for index in 0..self.part.goal.arrangements() as usize {
            let entry = self.entry(index)?;
            if entry != UNREACHABLE && distances.contains(&entry.into()) {
                visit(index as u32, entry.into())?;
            }
        }
        Ok(())
    }

    /// The board at an index, with alike tiles rising in reading order.
    pub fn board(&self, index: u32, rules: &Rules) -> Board {
        let size = rules.size();
        let (cursor, blank) = self.cursor_at(index, rules);
        let mut unused = Vec::from_iter(1..size.cells());
        let mut classes = cursor.classes.into_iter();
        Board::from_fn(size, |cell| {
            let Some(class) = (cell != blank).then(|| classes.next()).flatten() else { return 0 };
            let place = unused.iter().position(|&tile| rules.class_by_tile()[tile] == class);
            unused.remove(place.unwrap_or(0)) as u8
        })
    }
}

pub(super) fn one_less(entry: u8) -> u8 {
    entry.checked_sub(1).unwrap_or(WRAP as u8 - 1)
}
