//! What can go wrong. A board with no solution is an answer (`None`), never an error.

use std::path::PathBuf;

use crate::{
    puzzle::{Board, Moves, Size},
    support::{Cancelled, OutOfMemory, WrongChecksum},
};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A table could not be built, opened or asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),

    /// The bytes are not a whole table: empty, cut, foreign, or with a damaged trailer.
    #[error("not a usable table: {reason}")]
    #[non_exhaustive]
    NotATable {
        /// What was expected and what was found.
        reason: String,
    },

    /// A later release wrote the table.
    #[error("the table has format version {found}, and this release reads up to {supported}")]
    #[non_exhaustive]
    NewerVersion {
        /// The table's format version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },

    /// The trailer is sound, but the entries are wrong.
    #[error("the table is damaged: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// What was expected and what was found.
        reason: String,
    },

    /// No flip or transposition carries the goal's blank to that of the table's goal.
    #[error("a table for {table_goal} cannot serve the goal {goal}")]
    #[non_exhaustive]
    GoalNotServed {
        /// The goal that was asked for.
        goal: Board,
        /// The table's own goal.
        table_goal: Board,
    },

    /// The board and the goal differ in size.
    #[error("the board is {found}, but the goal is {expected}")]
    #[non_exhaustive]
    WrongSize {
        /// The goal's size.
        expected: Size,
        /// The board's size.
        found: Size,
    },

    /// The question is about all boards at once, which only a full table knows.
    #[error("this needs a full table, and {size} has none: those end at 12 cells")]
    #[non_exhaustive]
    NeedsFullTable {
        /// The size that has no full table.
        size: Size,
    },

    /// A solver from [`Solver::without_table`](crate::Solver::without_table) was asked for more than
    /// parity tells.
    #[error("this needs a table")]
    NeedsTable,

    /// The size is too large for a table of any kind.
    #[error("{size} has no table: tables end at 25 cells")]
    #[non_exhaustive]
    TooLargeForTable {
        /// The size.
        size: Size,
    },

    /// A [`Tablebase`](crate::Tablebase) found no file for the goal, and the table is too large to
    /// build in passing.
    #[error("{} needs a table of {} MB", goal.size(), bytes.div_ceil(1_000_000))]
    #[non_exhaustive]
    MissingTable {
        /// The goal that was asked for.
        goal: Board,
        /// The length of its table's file.
        bytes: u64,
    },

    /// A [`Tablebase`](crate::Tablebase) could not open one of its files.
    #[error("{}: {error}", path.display())]
    #[non_exhaustive]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        error: Box<Error>,
    },

    /// The boards asked of a [`Sampler`](crate::Sampler) do not exist.
    #[error("{reason}")]
    #[non_exhaustive]
    NoSuchBoards {
        /// The real range or number.
        reason: String,
        /// How many such boards there are.
        existing: u64,
    },

    /// The question cannot be answered under these rules, or the table cannot be built or exported.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The limit that stands in the way.
        reason: String,
    },

    /// An allocation failed.
    #[error("out of memory: could not get another {} MiB", bytes.div_ceil(1 << 20))]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u64,
    },

    /// A search passed the limit of [`Solver::with_timeout`](crate::Solver::with_timeout).
    #[error("timed out; {}", bounds(*lower_bound, best.as_ref()))]
    #[non_exhaustive]
    Timeout {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The best solution so far, where the question was about a board.
        best: Option<Best>,
    },

    /// The caller's `stop` ended a search or a build.
    #[error("stopped")]
    #[non_exhaustive]
    Stopped {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The best solution so far, where the question was about a board.
        best: Option<Best>,
    },
}

/// A solution that is not proved to be a shortest one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// Legal moves that reach the goal.
    pub moves: Moves,
    /// Their length, in the solver's metric.
    pub upper_bound: u32,
}

fn bounds(lower_bound: u32, best: Option<&Best>) -> String {
    let most = best.map_or(String::new(), |best| format!(", and at most {}", best.upper_bound));
    format!("the board needs at least {lower_bound} moves{most}")
}

impl Error {
    /// In words, what a search that has ended early knew of its board.
    pub fn bounds(&self) -> Option<String> {
        let (Self::Timeout { lower_bound, best } | Self::Stopped { lower_bound, best }) = self
        else {
            return None;
        };
        Some(bounds(*lower_bound, best.as_ref()))
    }

    /// Gives a search that has ended early a solution, if it has none yet.
    pub(crate) fn or_best(mut self, find: impl FnOnce() -> Option<Best>) -> Self {
        if let Self::Timeout { best: best @ None, .. } | Self::Stopped { best: best @ None, .. } =
            &mut self
        {
            *best = find();
        }
        self
    }

    pub(crate) fn not_a_table(reason: impl Into<String>) -> Self {
        Self::NotATable { reason: reason.into() }
    }

    pub(crate) fn stopped() -> Self {
        Self::Stopped { lower_bound: 0, best: None }
    }

    pub(crate) fn damaged(reason: impl Into<String>) -> Self {
        Self::Damaged { reason: reason.into() }
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        match cancelled {
            Cancelled::Stopped(lower_bound) => Self::Stopped { lower_bound, best: None },
            Cancelled::TimedOut(lower_bound) => Self::Timeout { lower_bound, best: None },
        }
    }
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory { bytes }: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
    }
}

impl From<WrongChecksum> for Error {
    fn from(WrongChecksum { found, expected }: WrongChecksum) -> Self {
        Self::damaged(format!(
            "the entries' checksum is {found:08x}, but the trailer says {expected:08x}"
        ))
    }
}

/// Holds entries, and the greatest of them that a trailer claims, to those of a new search.
pub(super) fn compare(found: &[u8], right: &[u8], claimed: u32, greatest: u32) -> Result<()> {
    if let Some(index) = found.iter().zip(right).position(|(found, right)| found != right) {
        let cause =
            format!("byte {index} is {:#04x}, and should be {:#04x}", found[index], right[index]);
        return Err(Error::damaged(cause));
    }
    if claimed != greatest {
        let cause = format!("the greatest distance is {greatest}, but the trailer says {claimed}");
        return Err(Error::damaged(cause));
    }
    Ok(())
}
