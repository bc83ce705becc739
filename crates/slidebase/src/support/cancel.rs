//! The one way in which a search is told to stop.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::Counters;

/// Why a search has ended early, with the least length that was still possible.
#[derive(Debug)]
pub(crate) enum Cancelled {
    Stopped(u32),
    TimedOut(u32),
}

/// What the caller allows each question.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    pub timeout: Option<Duration>,
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    pub progress: Option<&'a (dyn Fn(u32) + Sync)>,
    /// `None` is one a core.
    pub threads: Option<NonZeroUsize>,
    pub counters: Option<&'a Counters>,
}

impl Limits<'_> {
    pub fn note_estimate(&self, estimate: u32) {
        if let Some(counters) = self.counters {
            counters.note_estimate(estimate);
        }
    }
}

/// The limits of a question that has been put.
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

    /// Tells of progress, and asks whether to go on.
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
