//! Questions about boards, written once for every kind of table.

mod answers;
mod ask;
mod audit;
mod blocks;
mod census;
mod grade;
mod oracle;
mod quick;
mod sample;
mod solutions;

pub use answers::{Answer, Answers};
pub use ask::{Hint, Solver};
pub use audit::{Audit, AuditReport, Estimated, Means};
pub use blocks::BestMoves;
pub use grade::{Grade, GradeOptions, Verdict};
pub use quick::FastSolution;
pub use sample::{Population, SampleOptions, Sampler};
pub use solutions::Solutions;
