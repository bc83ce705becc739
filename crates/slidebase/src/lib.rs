#![doc = include_str!("../README.md")]

mod board;
mod checksum;
mod distances;
mod error;
mod full;
mod goal;
mod moves;
mod notation;
mod patterns;
mod rank;
mod read;
mod sample;
mod size;
mod solver;
mod symmetry;
mod table;
mod work;

pub use board::Board;
pub use error::{Error, ParseError};
#[doc(hidden)]
pub use full::pack_answers;
pub use goal::Goal;
pub use moves::{Move, Moves, Order};
pub use notation::Notation;
pub use patterns::Patterns;
pub use rank::Rank;
pub use read::{Event, Field, Invalid, LineDecoder, Puzzle, ReadOptions, Reader, Warning};
pub use sample::{Population, SampleOptions, Sampler};
pub use size::Size;
pub use solver::{Grade, Hint, Solutions, Solver, Verdict};
#[cfg(feature = "mmap")]
pub use table::Mapped;
pub use table::{ExportFormat, Table};
pub use work::BuildOptions;
