//! The code of `gen` and `query`. It is no API: Rust programs use the `slidebase` crate.

mod atomic;
mod directory;
pub mod generate;
mod options;
mod progress;
pub mod query;
mod report;
