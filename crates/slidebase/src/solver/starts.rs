//! An endless, seeded supply of boards to start episodes from.

use super::{
    sample::{Population, SampleOptions, Sampler},
    setup::Solver,
};
use crate::{
    puzzle::{Boards, Size},
    support::ParseError,
    table::Result,
};

/// Each draw is so many times as long as the one before, since setting one up may scan a whole table.
const GROWTH: usize = 16;
const MOST_TILES_AHEAD: usize = 1 << 19;
/// Where so many boards in a row meet the goal, no other is to be expected.
const MOST_SOLVED_IN_A_ROW: usize = 1000;

/// Random boards that do not meet the goal, drawn ahead of need. Unlike a [`Sampler`], it borrows no table.
#[derive(Clone, Debug)]
pub struct Starts {
    size: Size,
    options: SampleOptions,
    tiles: Vec<u8>,
    /// The number of those boards that have been taken.
    taken: usize,
    /// The least number of boards in the next draw.
    ahead: usize,
}

impl Starts {
    /// It draws what the options ask for, whatever their count.
    pub fn new(size: Size, options: SampleOptions) -> Self {
        Self { size, options, tiles: Vec::new(), taken: 0, ahead: 0 }
    }

    /// Starts again from another seed.
    pub fn reseed(&mut self, seed: u64) {
        *self = Self::new(self.size, SampleOptions { seed, ..self.options.clone() });
    }

    /// The number of boards that can be taken now.
    pub fn ready(&self) -> usize {
        self.tiles.len() / self.size.cells() - self.taken
    }

    /// Draws until so many boards are ready.
    ///
    /// # Errors
    /// Those of a [`Sampler`], and [`Error::Invalid`](crate::Error::Invalid) where every board meets the goal.
    pub fn prepare(&mut self, solver: &Solver, wanted: usize) -> Result<()> {
        let cells = self.size.cells();
        self.tiles.drain(..std::mem::take(&mut self.taken) * cells);
        let mut solved_in_a_row = 0;
        while self.ready() < wanted {
            if solved_in_a_row >= MOST_SOLVED_IN_A_ROW {
                return Err(ParseError::new("every such board meets the goal already").into());
            }
            let count = self.ahead.max(wanted - self.ready());
            self.options.count = count as u64;
            self.options.seed = self.options.seed.wrapping_add(1);
            let mut sampler = Sampler::new(solver, &self.options)?;
            let mut drawn = Vec::new();
            sampler.fill(count, &mut drawn)?;
            for tiles in drawn.chunks(cells) {
                if solver.rules().is_met_by(tiles) {
                    solved_in_a_row += 1;
                } else {
                    solved_in_a_row = 0;
                    self.tiles.extend_from_slice(tiles);
                }
            }
            // A board that a search has to confirm is too dear to draw before it is needed.
            let has_depth = matches!(self.options.population, Population::AtDistance(_));
            if !(has_depth && sampler.is_walking()) {
                self.ahead = (count * GROWTH).min(MOST_TILES_AHEAD / cells);
            }
        }
        Ok(())
    }

    /// The next boards.
    ///
    /// # Panics
    /// Where fewer are [`ready`](Self::ready).
    pub fn take(&mut self, count: usize) -> Boards<'_> {
        self.taken += count;
        Boards::from_permutations(self.size, &self.tiles).slice(self.taken - count..self.taken)
    }
}
