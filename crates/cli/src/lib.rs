//! The code of `gen` and `query`. It is no API: Rust programs use the `slidebase` crate.

pub mod both;
mod command_line;
pub mod generate;

mod progress;
pub mod query;
mod report;
mod signals;
