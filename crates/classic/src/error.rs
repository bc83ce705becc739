//! Why a method gave no answer.

use slidebase::Size;

use crate::Method;

/// A method gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The size is too large for the method, which was not attempted.
    #[error("{size} is too large for {method}, which takes up to {} cells", method.most_cells())]
    #[non_exhaustive]
    TooLarge {
        /// The method that refused.
        method: Method,
        /// The board's size.
        size: Size,
    },
    /// IDA* passed the limit of [`Ladder::with_timeout`](crate::Ladder::with_timeout).
    #[error("timed out; the board needs at least {lower_bound} moves")]
    #[non_exhaustive]
    Timeout {
        /// No solution is shorter than this.
        lower_bound: u32,
    },
    /// The `table` method could not build its table.
    #[error(transparent)]
    Table(#[from] slidebase::Error),
}
