//! Random boards.

mod count;
mod frontier;
mod levels;
mod options;
mod random;
mod sampler;
mod split;
mod walk;

pub use options::{Population, SampleOptions};
pub use sampler::Sampler;
pub use split::Split;
