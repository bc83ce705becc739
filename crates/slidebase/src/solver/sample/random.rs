//! The seeded stream. Every detail here is pinned: a seed gives the same boards in every release.

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

use crate::puzzle::{Board, MAX_CELLS, Rules};

pub(super) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform in `0..bound`: the high half of a product, unless its low half shows a bias.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    pub fn shuffle(&mut self, tiles: &mut [u8]) {
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.below(last + 1));
        }
    }

    /// Uniform over the boards that can reach the goal, or over those that cannot. There are some.
    pub fn board(&mut self, rules: &Rules, solvable: bool) -> Board {
        let size = rules.size();
        loop {
            let mut tiles: [u8; MAX_CELLS] = std::array::from_fn(|tile| tile as u8);
            self.shuffle(&mut tiles[..size.cells()]);
            let board = Board::from_permutation(size, &tiles);
            if rules.is_solvable(&board) == solvable {
                return board;
            }
            if rules.has_plain_goal() {
                // Swapping two tiles pairs each board with one of the other half.
                let first = if board.blank() < 2 { 2 } else { 0 };
                tiles.swap(first, first + 1);
                return Board::from_permutation(size, &tiles);
            }
        }
    }
}
