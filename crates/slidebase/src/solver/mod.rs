//! Each question, written once for every kind of table. They all ask the plan.

mod audit;
mod batch;
mod blocks;
mod census;
mod fast;
mod follower;
mod grade;
mod sample;
mod setup;
mod solutions;
mod solve;
mod starts;
mod token;
mod unfinished;

pub use audit::{Audit, AuditReport, Estimated, Means};
pub use batch::Cost;
pub use fast::FastSolution;
pub use follower::Follower;
pub(crate) use grade::{Attempt, Rigour};
pub use grade::{Grade, Mistake, Verdict};
pub use sample::{Population, SampleOptions, Sampler, Split};
pub use setup::Solver;
pub use solutions::Solutions;
pub use solve::{BestMoves, Hint};
pub use starts::Starts;
