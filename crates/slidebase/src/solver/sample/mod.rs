//! Random boards.

mod levels;
mod options;
mod random;
mod sampler;
mod walk;

pub use options::{Population, SampleOptions};
pub use sampler::Sampler;
