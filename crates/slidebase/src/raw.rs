//! What the commands and the bindings are built from, and the types that few programs need to name.

pub use crate::plan::Plan;
pub use crate::puzzle::{
    Answer, Answers, Blank, Episodes, IllegalMove, Labels, Outcome, Rank, Slide, Target,
};
pub use crate::solver::{
    Audit, AuditReport, BestMoves, Cost, Estimated, FastSolution, Follower, Means, Mistake,
    Solutions, Split, Starts,
};
pub use crate::support::{Argument, Counters, Limits, Setting, in_order};
#[cfg(feature = "save")]
pub use crate::table::Destination;
#[cfg(feature = "mmap")]
pub use crate::table::Mapped;
pub use crate::table::{Best, HeldBytes, HeldTable, Origin, Recipe};
pub use crate::text::{
    AnswerPattern, Block, Cutter, Encoding, Field, Given, GradeOptions, Invalid, Labelled,
    LineDecoder, Part, Pieces, Puzzles, ReadAs, Reply, Scan, Warning,
};
