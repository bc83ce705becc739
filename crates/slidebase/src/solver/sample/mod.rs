//! Random boards.

mod dice;
mod levels;
mod sampler;
mod walk;

pub use sampler::{Population, SampleOptions, Sampler};
