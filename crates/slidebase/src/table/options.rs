//! Options, memory and progress for long work.

use std::{fmt, num::NonZeroUsize, ops::Range};

use crate::{
    support::thread_count,
    table::{Error, Patterns, Result},
};

/// How a table is built or verified. Only `patterns` and `compact` change its bytes.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct BuildOptions<'a> {
    /// How 4x4's or 5x5's tiles are split. Other sizes, and verifying, ignore it.
    pub patterns: Patterns,
    /// Whether to keep one bit for each solvable board, where the size has a full table.
    pub compact: bool,
    /// The most threads to use; by default, one a core. Always one without the `threads` feature.
    pub threads: Option<NonZeroUsize>,
    /// Called now and then with the share that is done, from 0 to 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
    /// Asked now and then. Once it gives true, the work ends in [`Error::Stopped`].
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl fmt::Debug for BuildOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuildOptions")
            .field("patterns", &self.patterns)
            .field("compact", &self.compact)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl BuildOptions<'_> {
    /// The threads worth starting for a table of so many entries.
    pub(crate) fn threads_for(&self, entries: usize) -> usize {
        if entries < 1 << 20 { 1 } else { thread_count(self.threads) }
    }

    /// Does a piece of work whose progress counts for this part of the whole.
    pub(crate) fn part<T>(&self, part: Range<f64>, work: impl FnOnce(&BuildOptions) -> T) -> T {
        let progress = |share: f64| {
            if let Some(progress) = self.progress {
                progress(part.start + share * (part.end - part.start));
            }
        };
        work(&BuildOptions { progress: Some(&progress), ..*self })
    }

    /// Tells of progress, and asks whether to go on.
    pub(crate) fn report(&self, done: u64, total: u64) -> Result<()> {
        if let Some(progress) = self.progress {
            progress(done as f64 / total as f64);
        }
        if self.stop.is_some_and(|stop| stop()) { Err(Error::stopped()) } else { Ok(()) }
    }
}
