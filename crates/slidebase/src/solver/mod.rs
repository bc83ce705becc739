//! Each question, written once for every kind of table. They all ask the plan.

mod audit;
mod blocks;
mod census;
mod fast;
mod follower;
mod grade;
mod sample;
mod setup;
mod solutions;
mod solve;

pub use audit::{Audit, AuditReport, Estimated, Means};
pub use fast::FastSolution;
pub use follower::Follower;
pub(crate) use grade::{Attempt, Rigour};
pub use grade::{Grade, Mistake, Verdict};
pub use sample::{Population, SampleOptions, Sampler, Split};
pub use setup::Solver;
pub use solutions::Solutions;
pub use solve::{BestMoves, Hint};
