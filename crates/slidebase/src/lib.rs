#![doc = include_str!("../README.md")]

mod puzzle;
mod search;
mod solver;
mod support;
mod table;
mod text;

pub use puzzle::{
    Answer, Answers, Board, Boards, Goal, IllegalMove, Metric, Move, Moves, Order, Rank, Rules,
    Size, Slide,
};
pub use search::Effort;
pub use solver::{
    Audit, AuditReport, BestMoves, Estimated, FastSolution, Grade, Hint, Means, Mistake,
    Population, SampleOptions, Sampler, Solutions, Solver, Verdict,
};
pub use support::{Counters, ParseError, Setting, in_order};
#[cfg(feature = "mmap")]
pub use table::Mapped;
pub use table::{
    Best, BuildOptions, Error, ExportFormat, HeldBytes, HeldTable, Origin, Patterns, Table,
    Tablebase,
};
pub use text::{
    Blank, Block, Cutter, Event, Field, GradeOptions, Invalid, Labelled, Labels, LineDecoder,
    Notation, Part, Pieces, Puzzle, Puzzles, ReadOptions, Reader, Reply, Scan, Warning,
    append_number,
};
