//! What the commands and the bindings are built from, and the types that few programs need to name.
//!
//! Any release may change these.

pub use crate::puzzle::{Answer, Answers, IllegalMove, Rank, Slide};
pub use crate::solver::{
    Audit, AuditReport, BestMoves, Estimated, FastSolution, Means, Mistake, Solutions,
};
pub use crate::support::{Counters, Setting, in_order};
#[cfg(feature = "mmap")]
pub use crate::table::Mapped;
pub use crate::table::{Best, HeldBytes, HeldTable, Origin};
pub use crate::text::{
    Blank, Block, Cutter, Field, GradeOptions, Invalid, Labelled, Labels, LineDecoder, Part,
    Pieces, Puzzles, Reply, Scan, Warning, append_number,
};
