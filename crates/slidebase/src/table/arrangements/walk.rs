//! The same walk as in a full table: look up the neighbours, go to one that is nearer, repeat.

use std::ops::RangeInclusive;

use super::{
    catalog::Part,
    memos::Memos,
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
    pub(super) memos: &'t Memos,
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
            if entry == 0 && self.ranking.is_goal(self.ranking.index(cursor.order, blank)) {
                return Ok(made);
            }
            entry = one_less(entry);
            let is_open = |way| last_way.is_none_or(|last| may_follow(rules.metric(), last, way));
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

    /// The sequence at an index, and the blank's cell.
    fn cursor_at(&self, index: u32, rules: &Rules) -> (Cursor, usize) {
        let cells = rules.size().cells() as u32;
        let mut cursor = self.cursor(&rules.goal, rules);
        self.ranking.seek(&mut cursor, index / cells);
        (cursor, (index % cells) as usize)
    }

    pub(super) fn cursor(&self, board: &Board, rules: &Rules) -> Cursor {
        self.ranking.cursor(sequence(board.tiles(), board.blank(), rules))
    }

    fn entry_of(&self, board: &Board, rules: &Rules) -> Result<u8> {
        let classes = rules.class_by_tile();
        let digit = |tile: u8| self.ranking.digit((tile != 0).then(|| classes[usize::from(tile)]));
        let order = self.ranking.order_of(board.tiles().iter().copied().map(digit));
        self.checked_entry(self.ranking.index(order, board.blank()))
    }

    /// The entry of an arrangement that can reach the goal.
    #[inline(always)] // As for `entry`.
    pub(super) fn checked_entry(&self, index: usize) -> Result<u8> {
        let entry = self.entry(index)?;
        let is_possible = entry != UNREACHABLE
            && u32::from(entry) <= self.part.greatest_distance
            && (self.wraps() || (entry == 0) == self.ranking.is_goal(index));
        if is_possible { Ok(entry) } else { Err(impossible(index, entry)) }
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

/// The classes of a board's tiles, read past the blank.
#[inline]
pub(super) fn sequence(tiles: &[u8], blank: usize, rules: &Rules) -> impl Iterator<Item = u8> {
    let classes = rules.class_by_tile();
    let class_at = move |place| classes[usize::from(tiles[place + usize::from(place >= blank)])];
    (0..tiles.len() - 1).map(class_at)
}

#[cold]
fn impossible(index: usize, entry: u8) -> Error {
    Error::damaged(format!("entry {index} ({entry}) is not a distance that its board can have"))
}

/// Whether a shortest solution can have a push this way just after one that went `last`.
pub(super) fn may_follow(metric: Metric, last: Move, way: Move) -> bool {
    match metric {
        Metric::Single => way != last.opposite(),
        // Two pushes in a row along one line would make one.
        Metric::Multi => way.is_vertical() != last.is_vertical(),
    }
}

pub(super) fn one_less(entry: u8) -> u8 {
    entry.checked_sub(1).unwrap_or(WRAP as u8 - 1)
}
