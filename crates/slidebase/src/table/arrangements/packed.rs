//! A 4x4 board in at most four colours as one word, with two bits for each tile. A move is then a few
//! masks, and its order two look-ups, which makes a search about twice as fast.

use super::ranking::Ranking;
use crate::puzzle::Size;

const CELLS: usize = 16;
const COLS: usize = 4;
/// The word's low half has the first so many tiles.
const LEADING: usize = 8;

/// What each half of a word adds to its order.
#[derive(Clone)]
pub(super) struct Halves {
    /// The class of colour 0. Class 0 has no colour where it has only the blank.
    pub first_class: u8,
    leading: Vec<u32>,
    trailing: Vec<u32>,
}

impl Halves {
    pub fn new(ranking: &Ranking) -> Option<Self> {
        let first_class = u8::from(ranking.counts[0] == 0);
        if ranking.size != Size::FIFTEEN_PUZZLE
            || ranking.counts.len() > 4 + usize::from(first_class)
        {
            return None;
        }
        let shares = |tiles: usize, are_leading| {
            let share = |half: usize| {
                let classes: [u8; LEADING] =
                    std::array::from_fn(|place| first_class + (half >> (2 * place) & 3) as u8);
                ranking.share_of(&classes[..tiles], are_leading).unwrap_or(0)
            };
            (0..1 << (2 * tiles)).map(share).collect()
        };
        Some(Self {
            first_class,
            leading: shares(LEADING, true),
            trailing: shares(CELLS - 1 - LEADING, false),
        })
    }

    #[inline]
    pub fn order(&self, word: u32) -> u32 {
        self.leading[word as usize & 0xFFFF] + self.trailing[word as usize >> 16]
    }
}

/// What a push does to a word. Each tile that goes up or down passes three others.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    passed: u32,
    pushed: u32,
    /// How far each of those is rotated to the left.
    passed_by: u8,
    pushed_by: u8,
}

impl Turn {
    /// The blank goes from one cell to another. Unless they share a column, the word stays.
    pub fn new(from: usize, to: usize) -> Self {
        let is_down = to > from;
        let (passed_by, pushed_by) = if is_down { (2, 32 - 6) } else { (32 - 2, 6) };
        let mut turn = Self { passed_by, pushed_by, ..Self::default() };
        if from % COLS == to % COLS {
            for first in (from.min(to)..from.max(to)).step_by(COLS) {
                let pushed = if is_down { 0b1100_0000 } else { 0b0000_0011 };
                turn.pushed |= pushed << (2 * first);
                turn.passed |= (0xFF ^ pushed) << (2 * first);
            }
        }
        turn
    }

    #[inline]
    pub fn of(self, word: u32) -> u32 {
        let passed = (word & self.passed).rotate_left(self.passed_by.into());
        let pushed = (word & self.pushed).rotate_left(self.pushed_by.into());
        word & !(self.passed | self.pushed) | passed | pushed
    }
}
