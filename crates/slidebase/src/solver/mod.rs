//! Questions about boards, written once for every kind of table.

mod ask;
mod blocks;
mod census;
mod grade;
mod oracle;
mod quick;
mod solutions;

pub use ask::{Hint, Solver};
pub use blocks::BestMoves;
pub use grade::{Grade, GradeOptions, Verdict};
pub use quick::FastSolution;
pub use solutions::Solutions;
