#![doc = include_str!("../README.md")]

mod plan;
mod puzzle;
pub mod raw;
mod search;
mod solver;
mod support;
mod table;
mod text;

pub use plan::BuildOptions;
pub use puzzle::{Board, Boards, Goal, Metric, Move, Moves, Order, Puzzle, Rules, Size};
pub use search::Effort;
pub use solver::{Grade, Hint, Population, SampleOptions, Sampler, Solver, Verdict};
pub use support::ParseError;
pub use table::{Error, ExportFormat, Patterns, Table, Tablebase};
pub use text::{Event, Notation, ReadOptions, Reader};
