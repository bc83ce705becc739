//! The puzzle itself: sizes, boards, moves, goals, rules, ranks and symmetries.

mod answers;
mod board;
mod boards;
mod classes;
mod gaps;
mod goal;
mod marks;
mod metric;
mod moves;
mod numbering;
mod play;
mod rank;
mod rules;
mod size;
mod symmetry;

pub(crate) use answers::UNSOLVABLE;
pub use answers::{Answer, Answers};
pub use board::Board;
pub(crate) use board::{is_permutation, out_of_range};
pub use boards::Boards;
pub(crate) use classes::Classes;
pub(crate) use gaps::Gaps;
pub use goal::Goal;
pub(crate) use marks::Mark;
pub use metric::{Metric, Slide};
pub use moves::{Move, Moves, Order};
pub use play::IllegalMove;
pub use rank::Rank;
pub(crate) use rank::{Digits, FACTORIAL, rank_of, tiles_of, unrank};
pub use rules::Rules;
pub use size::Size;
pub(crate) use size::{MAX_CELLS, MAX_TABLE_CELLS};
pub(crate) use symmetry::{GoalMap, Symmetry, canonical_cell};
