//! Random boards.

mod levels;
mod random;
mod sampler;
mod walk;

pub use sampler::{Population, SampleOptions, Sampler};
