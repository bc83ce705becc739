//! What can go wrong. A board with no solution is an answer (`None`), never an error.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    puzzle::{Board, Metric, Move, Moves, Size},
    support::{Cancelled, OutOfMemory, ParseError},
};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no result. Each variant calls for another remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is wrong: a board of another size than its goal, say, or a distance that no board has.
    #[error(transparent)]
    Invalid(#[from] ParseError),

    /// The question is past a limit of this release, such as the size of the largest table.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The limit that stands in the way.
        reason: String,
    },

    /// The question needs a table that is too large to build in passing, and there is no file of it.
    #[error("{} needs a table of {} MB", goal.size(), bytes.div_ceil(1_000_000))]
    #[non_exhaustive]
    MissingTable {
        /// The goal that was asked for.
        goal: Board,
        /// The length of its table's file.
        bytes: u64,
    },

    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The bytes are not a whole table: empty, cut, foreign, or with a damaged trailer.
    #[error("{}not a usable table: {reason}", named(file.as_deref()))]
    #[non_exhaustive]
    NotATable {
        /// What was expected and what was found.
        reason: String,
        /// The table's file, if it has one.
        file: Option<PathBuf>,
    },

    /// A later release wrote the table.
    #[error(
        "{}the table has format version {found}, and this release reads up to {supported}",
        named(file.as_deref())
    )]
    #[non_exhaustive]
    NewerVersion {
        /// The table's format version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
        /// The table's file, if it has one.
        file: Option<PathBuf>,
    },

    /// The trailer is sound, but the entries are wrong.
    #[error("{}the table is damaged: {reason}", named(file.as_deref()))]
    #[non_exhaustive]
    Damaged {
        /// What was expected and what was found.
        reason: String,
        /// The table's file, if that is known.
        file: Option<PathBuf>,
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
        /// The token for [`Solver::with_resume`](crate::Solver::with_resume), where the question was a
        /// board's solution or its distance.
        resume: Option<String>,
    },

    /// The caller's `stop` ended a search or a build.
    #[error("stopped")]
    #[non_exhaustive]
    Stopped {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The best solution so far, where the question was about a board.
        best: Option<Best>,
        /// The token for [`Solver::with_resume`](crate::Solver::with_resume), where the question was a
        /// board's solution or its distance.
        resume: Option<String>,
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

impl Best {
    pub(crate) fn new(moves: Vec<Move>, metric: Metric) -> Self {
        Self { upper_bound: metric.length(moves.iter().copied()), moves: moves.into() }
    }
}

fn named(file: Option<&Path>) -> String {
    file.map_or(String::new(), |file| format!("{}: ", file.display()))
}

fn bounds(lower_bound: u32, best: Option<&Best>) -> String {
    let most = best.map_or(String::new(), |best| format!(", and at most {}", best.upper_bound));
    format!("the board needs at least {lower_bound} moves{most}")
}

impl Error {
    /// In words, what a search that has ended early knew of its board.
    pub fn bounds(&self) -> Option<String> {
        let (Self::Timeout { lower_bound, best, .. } | Self::Stopped { lower_bound, best, .. }) =
            self
        else {
            return None;
        };
        Some(bounds(*lower_bound, best.as_ref()))
    }

    /// Gives a search that has ended early the solution from `find`, unless it has one that is as short.
    pub(crate) fn or_best(mut self, find: impl FnOnce() -> Option<Best>) -> Self {
        if let Self::Timeout { best, .. } | Self::Stopped { best, .. } = &mut self {
            *best = best.take().into_iter().chain(find()).min_by_key(|best| best.upper_bound);
        }
        self
    }

    /// Names the file that a table's fault is in.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        match &mut self {
            Self::Io(error) => {
                *error = io::Error::new(error.kind(), format!("{}: {error}", path.display()));
            }
            Self::NotATable { file, .. }
            | Self::NewerVersion { file, .. }
            | Self::Damaged { file, .. } => {
                file.get_or_insert_with(|| path.into());
            }
            _ => {}
        }
        self
    }

    /// [`in_file`](Self::in_file), for an error that may also have come of other things than the table.
    pub(crate) fn of_table(self, path: &Path) -> Self {
        if matches!(self, Self::Damaged { .. }) { self.in_file(path) } else { self }
    }

    pub(crate) fn check_size(expected: Size, found: Size) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        Err(ParseError::new(format!("the board is {found}, but the goal is {expected}")).into())
    }

    pub(crate) fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into() }
    }

    pub(crate) fn not_a_table(reason: impl Into<String>) -> Self {
        Self::NotATable { reason: reason.into(), file: None }
    }

    pub(crate) fn stopped() -> Self {
        Self::Stopped { lower_bound: 0, best: None, resume: None }
    }

    pub(crate) fn damaged(reason: impl Into<String>) -> Self {
        Self::Damaged { reason: reason.into(), file: None }
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        match cancelled {
            Cancelled::Stopped(lower_bound) => {
                Self::Stopped { lower_bound, best: None, resume: None }
            }
            Cancelled::TimedOut(lower_bound) => {
                Self::Timeout { lower_bound, best: None, resume: None }
            }
        }
    }
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory { bytes }: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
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
