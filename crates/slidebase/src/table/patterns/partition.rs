//! Which tile is in which pattern.

use std::{fmt, ops::Range, str::FromStr};

use super::Collection;
use crate::{
    puzzle::{Board, MAX_TABLE_CELLS, Size, Symmetry},
    support::{ParseError, quote},
};

/// How tiles are split into patterns. Every way gives the same answers, and one that is for
/// another size stands for this size's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Patterns {
    /// `7-8`, for 4x4: 577 MB, and the faster search.
    SevenEight,
    /// `6-6-3`, for 4x4: 11 MB, and built in a moment.
    SixSixThree,
    /// `6-6-6-6`, for 5x5: 510 MB.
    SixSixSixSix,
    /// `collection`, for 5x5: `6-6-6-6` and 16 more patterns, which make long searches faster.
    /// 872 MB. Where the goal's blank is in no corner, it stands for `6-6-6-6`.
    Collection,
    /// `large`, for 5x5: a collection of 64 patterns, from which a long search takes those that suit its
    /// board. 1,960 MB. As the default, it gives every size its strongest tables.
    #[default]
    LargeCollection,
}

impl Patterns {
    /// Empty for a size that has no pattern tables.
    pub(crate) fn tile_counts(self, size: Size) -> &'static [usize] {
        match size.cells() {
            16 if size == Size::FIFTEEN_PUZZLE && self == Self::SixSixThree => &[6, 6, 3],
            14 => &[6, 7],
            15 => &[7, 7],
            16 => &[7, 8],
            18 => &[5, 6, 6],
            20 => &[7, 6, 6],
            21 => &[2, 6, 6, 6],
            22 => &[3, 6, 6, 6],
            24 => &[5, 6, 6, 6],
            25 => &[6, 6, 6, 6],
            _ => &[],
        }
    }

    /// `None` where this split, or this goal, has no collection.
    pub(crate) fn collection(self, goal: &Board) -> Option<Collection> {
        match (self, goal.size().cells()) {
            (Self::Collection, 25) => Collection::for_goal(goal, Collection::SMALL),
            (Self::LargeCollection, 25) => Collection::for_goal(goal, Collection::LARGE),
            _ => None,
        }
    }

    /// The split that this stands for, where the goal could have stronger tables.
    pub(crate) fn if_weaker(self, goal: &Board) -> Option<Self> {
        let size = goal.size();
        if size == Size::FIFTEEN_PUZZLE {
            return (self == Self::SixSixThree).then_some(self);
        }
        Self::LargeCollection.collection(goal)?;
        match self {
            Self::LargeCollection => None,
            Self::Collection => Some(self),
            _ => Some(Self::SixSixSixSix),
        }
    }

    /// The cells, pattern by pattern, for a goal whose blank is in the top left quarter. On the
    /// squares, the first pattern has a cell to spare wherever that blank is.
    fn cells_in_turn(self, size: Size) -> Vec<usize> {
        match (size.rows(), size.cols()) {
            (4, 4) if self == Self::SixSixThree => {
                vec![0, 1, 4, 5, 8, 9, 12, 2, 3, 6, 7, 10, 11, 13, 14, 15]
            }
            (5, 5) => vec![
                0, 1, 2, 5, 6, 7, 12, 3, 4, 8, 9, 13, 14, 10, 11, 15, 16, 20, 21, 17, 18, 19, 22,
                23, 24,
            ],
            (rows, cols) if rows < cols => {
                (0..rows * cols).map(|turn| turn % rows * cols + turn / rows).collect()
            }
            _ => (0..size.cells()).collect(),
        }
    }
}

fn placings(size: Size, tiles: usize) -> usize {
    (0..tiles).map(|placed| size.cells() - placed).product()
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SevenEight => "7-8",
            Self::SixSixThree => "6-6-3",
            Self::SixSixSixSix => "6-6-6-6",
            Self::Collection => "collection",
            Self::LargeCollection => "large",
        })
    }
}

impl FromStr for Patterns {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = [
            Self::SevenEight,
            Self::SixSixThree,
            Self::SixSixSixSix,
            Self::Collection,
            Self::LargeCollection,
        ]
        .into_iter()
        .find(|patterns| patterns.to_string() == text);
        named.ok_or_else(|| {
            ParseError::new(format!(
                "{} is not a choice of patterns; use 7-8 or 6-6-3 for 4x4, and large, collection or 6-6-6-6 for 5x5",
                quote(text)
            ))
        })
    }
}

/// The patterns of one table. It prints as their numbers of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Partition {
    pub size: Size,
    /// Each tile's pattern, from 1; 0 for the blank.
    pub by_tile: [u8; MAX_TABLE_CELLS],
}

/// One pattern of a split.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// In rising order.
    pub tiles: Vec<u8>,
    /// Its part of the table.
    pub entries: Range<usize>,
}

impl Partition {
    pub fn for_goal(goal: &Board, patterns: Patterns) -> Self {
        let size = goal.size();
        let keeping_size = Symmetry::all().filter(|symmetry| symmetry.size(size) == size);
        let back = keeping_size
            .min_by_key(|symmetry| symmetry.cell(size, goal.blank()))
            .unwrap_or_default()
            .inverse();
        let tiles = patterns
            .cells_in_turn(size)
            .into_iter()
            .map(|cell| goal.tiles()[back.cell(size, cell)]);
        let numbers = (1..)
            .zip(patterns.tile_counts(size))
            .flat_map(|(number, &count)| std::iter::repeat_n(number, count));
        let mut by_tile = [0; MAX_TABLE_CELLS];
        for (tile, number) in tiles.filter(|&tile| tile != 0).zip(numbers) {
            by_tile[usize::from(tile)] = number;
        }
        Self { size, by_tile }
    }

    /// The name of this split. `None` on the sizes that have only one.
    pub fn patterns(&self) -> Option<Patterns> {
        match (self.size.rows(), self.size.cols()) {
            (4, 4) if self.has_shape_of(Patterns::SixSixThree) => Some(Patterns::SixSixThree),
            (4, 4) => Some(Patterns::SevenEight),
            (5, 5) => Some(Patterns::SixSixSixSix),
            _ => None,
        }
    }

    /// Whether each tile is in a pattern, and the patterns are as large as a release makes them.
    pub fn is_known(&self) -> bool {
        let is_whole = (0..)
            .zip(self.by_tile)
            .all(|(tile, number)| (number != 0) == (1..self.size.cells()).contains(&tile));
        is_whole && self.has_shape_of(self.patterns().unwrap_or_default())
    }

    fn has_shape_of(&self, patterns: Patterns) -> bool {
        self.tile_counts().eq(patterns.tile_counts(self.size).iter().copied())
    }

    fn tiles(&self, number: u8) -> impl Iterator<Item = u8> {
        (0..).zip(self.by_tile).filter(move |&(_, found)| found == number).map(|(tile, _)| tile)
    }

    fn tile_counts(&self) -> impl Iterator<Item = usize> {
        (1..=u8::MAX).map(|number| self.tiles(number).count()).take_while(|&count| count > 0)
    }

    pub fn entry_count(&self) -> usize {
        self.tile_counts().map(|tiles| placings(self.size, tiles)).sum()
    }

    pub fn each(&self) -> Vec<Pattern> {
        let mut end = 0;
        let pattern = |(number, count)| {
            let start = end;
            end += placings(self.size, count);
            Pattern { tiles: self.tiles(number).collect(), entries: start..end }
        };
        (1..).zip(self.tile_counts()).map(pattern).collect()
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.tile_counts().map(|count| count.to_string()).collect::<Vec<_>>().join("-"),
        )
    }
}
