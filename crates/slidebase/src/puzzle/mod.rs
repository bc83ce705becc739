//! The puzzle itself: sizes, boards, moves, goals, ranks and symmetries.

mod answers;
mod board;
mod boards;
mod goal;
mod moves;
mod rank;
mod size;
mod symmetry;

pub(crate) use answers::UNSOLVABLE;
pub use answers::{Answer, Answers};
pub use board::Board;
pub(crate) use board::{is_permutation, out_of_range};
pub use boards::Boards;
pub use goal::Goal;
pub use moves::{Move, Moves, Order};
pub use rank::Rank;
pub(crate) use rank::{Digits, FACTORIAL, rank_of, tiles_of, unrank};
pub use size::Size;
pub(crate) use size::{MAX_CELLS, MAX_TABLE_CELLS};
pub(crate) use symmetry::{GoalMap, Symmetry, canonical_cell};
