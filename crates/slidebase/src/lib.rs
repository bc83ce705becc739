#![doc = include_str!("../README.md")]

mod answers;
mod audit;
mod board;
mod boards;
mod checksum;
mod error;
mod fast;
mod full;
mod goal;
mod kernels;
mod moves;
mod notation;
mod parse_error;
mod patterns;
mod rank;
mod read;
mod sample;
mod search;
mod size;
mod solver;
mod split;
mod symmetry;
mod table;
mod tablebase;
mod text;
mod threads;
mod watch;
mod work;

pub use answers::{Answer, Answers};
pub use audit::{Audit, AuditReport, Estimated, Means};
pub use board::Board;
pub use boards::Boards;
pub use error::Error;
pub use fast::Effort;
pub use goal::Goal;
pub use moves::{Move, Moves, Order};
pub use notation::Notation;
pub use parse_error::{ParseError, Setting};
pub use rank::Rank;
pub use read::{
    Block, Event, Field, Invalid, Part, Puzzle, Puzzles, ReadOptions, Reader, Scan, Warning,
};
pub use sample::{Population, SampleOptions, Sampler};
pub use size::Size;
pub use solver::{BestMoves, FastSolution, Grade, GradeOptions, Hint, Solutions, Solver, Verdict};
pub use split::Patterns;
#[cfg(feature = "mmap")]
pub use table::Mapped;
pub use table::{ExportFormat, Table};
pub use tablebase::{HeldBytes, HeldTable, Origin, Tablebase};
pub use text::LineDecoder;
pub use threads::in_order;
pub use work::BuildOptions;
