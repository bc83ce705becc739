//! Questions about boards, written once for every kind of table.

mod ask;
mod audit;
mod blocks;
mod census;
mod fast;
mod grade;
mod oracle;
mod sample;
mod solutions;

pub use ask::{Hint, Solver};
pub use audit::{Audit, AuditReport, Estimated, Means};
pub use blocks::BestMoves;
pub use fast::FastSolution;
pub use grade::{Grade, GradeOptions, Verdict};
pub use sample::{Population, SampleOptions, Sampler};
pub use solutions::Solutions;
