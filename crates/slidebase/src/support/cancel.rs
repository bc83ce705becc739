//! The one set of limits on long work, and the one way in which it is told to stop.

use std::{
    fmt,
    num::NonZeroUsize,
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{Counters, thread_count};

/// Why a search has ended early, with the least length that was still possible.
#[derive(Debug)]
pub(crate) enum Cancelled {
    Stopped(u32),
    TimedOut(u32),
}

/// What the caller allows a question, or the building of a table.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Limits<'a> {
    /// The time after which the work ends in [`Error::Timeout`](crate::Error::Timeout).
    pub timeout: Option<Duration>,
    /// Asked now and then. Once it gives true, the work ends in [`Error::Stopped`](crate::Error::Stopped).
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    /// Called now and then during a search, with the least length that is still possible.
    pub progress: Option<&'a (dyn Fn(u32) + Sync)>,
    /// Called now and then while a table is built or verified, with the share that is done, from 0 to 1.
    pub build_progress: Option<&'a (dyn Fn(f64) + Sync)>,
    /// The most threads to use; by default, one a core. Always one without the `threads` feature.
    pub threads: Option<NonZeroUsize>,
    /// Where a search counts its cost.
    pub counters: Option<&'a Counters>,
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl Limits<'_> {
    pub(crate) fn untimed(self) -> Self {
        Self { timeout: None, ..self }
    }

    pub(crate) fn note_estimate(&self, estimate: u32) {
        if let Some(counters) = self.counters {
            counters.note_estimate(estimate);
        }
    }
}

/// The limits of work that has begun.
pub(crate) struct Cancel<'a> {
    pub limits: Limits<'a>,
    deadline: Option<Instant>,
    /// For the board that the question is about.
    pub lower_bound: AtomicU32,
}

impl<'a> Cancel<'a> {
    /// Reads the clock only where there is a timeout, since a browser has none to read.
    pub fn start(limits: Limits<'a>) -> Self {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { limits, deadline, lower_bound: AtomicU32::new(0) }
    }

    /// The threads worth starting for a table of so many entries.
    pub fn threads_for(&self, entries: usize) -> usize {
        if entries < 1 << 20 { 1 } else { thread_count(self.limits.threads) }
    }

    /// Does a piece of a build, whose progress counts for this part of the whole.
    pub fn part<T>(&self, part: Range<f64>, work: impl FnOnce(&Cancel) -> T) -> T {
        let progress = |share: f64| {
            if let Some(progress) = self.limits.build_progress {
                progress(part.start + share * (part.end - part.start));
            }
        };
        work(&Cancel {
            limits: Limits { build_progress: Some(&progress), ..self.limits },
            deadline: self.deadline,
            lower_bound: AtomicU32::new(self.lower_bound.load(Relaxed)),
        })
    }

    /// Tells of a build's progress, and asks whether to go on.
    pub fn report(&self, done: u64, total: u64) -> Result<(), Cancelled> {
        if let Some(progress) = self.limits.build_progress {
            progress(done as f64 / total as f64);
        }
        self.check()
    }

    /// Tells of a search's progress, and asks whether to go on.
    pub fn check(&self) -> Result<(), Cancelled> {
        let lower_bound = self.lower_bound.load(Relaxed);
        if let Some(progress) = self.limits.progress {
            progress(lower_bound);
        }
        if self.limits.stop.is_some_and(|stop| stop()) {
            return Err(Cancelled::Stopped(lower_bound));
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Cancelled::TimedOut(lower_bound)),
            _ => Ok(()),
        }
    }
}
