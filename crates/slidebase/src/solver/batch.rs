//! A batch on every core, which keeps each answer that it finishes.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use super::setup::Solver;
use crate::{
    support::{Cancel, sum_in_parallel, thread_count},
    table::{Error, Result},
};

/// Fewer boards are not worth a thread.
const SHORTEST_PART: usize = 256;
/// More would keep a stop waiting.
const LONGEST_PART: usize = 1 << 13;

/// What a question may cost for each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// It never searches.
    LookUp,
    /// It searches, unless a table has the answer.
    Search,
}

impl Solver<'_> {
    /// Fills `answers` in parts, on all of the solver's threads. `question` is given a range of their
    /// places and an empty list, and appends an answer for each place, as a block question does.
    ///
    /// # Errors
    /// A board that times out is left as it was, and the others go on; the error is then that of the
    /// first such board. Any other error ends the batch. Either way, every answer that was finished is kept.
    pub fn ask_each<T: Send>(
        &self,
        answers: &mut [Option<T>],
        cost: Cost,
        question: impl Fn(Range<usize>, &mut Vec<T>) -> Result<()> + Sync,
    ) -> Result<()> {
        let threads = thread_count(self.limits.threads);
        let share = if cost == Cost::Search && self.plan.needs_search() {
            1
        } else {
            answers.len().div_ceil(threads).clamp(SHORTEST_PART, LONGEST_PART)
        };
        let cancel = Cancel::start(self.limits.untimed());
        let failure = Failure::default();
        let mut lists = Vec::new();
        lists.resize_with(threads.min(answers.len().div_ceil(share)), Vec::new);
        let parts = answers.chunks_mut(share).enumerate().take_while(|_| !failure.is_fatal());
        sum_in_parallel(parts, &mut lists, |found, (number, part)| {
            let first = number * share;
            let may_go_on = cancel.check().map_err(Error::from);
            let result = may_go_on.and_then(|()| question(first..first + part.len(), found));
            for (place, answer) in part.iter_mut().zip(found.drain(..)) {
                *place = Some(answer);
            }
            if let Err(error) = result {
                failure.note(number, error);
            }
            0
        });
        failure.into_result()
    }
}

/// The error to report, and the number of its part. Any other goes before a timeout, and then the earliest.
#[derive(Default)]
struct Failure(Mutex<Option<(usize, Error)>>);

fn is_timeout(error: &Error) -> bool {
    matches!(error, Error::Timeout { .. })
}

impl Failure {
    fn note(&self, part: usize, error: Error) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let both = kept.take().into_iter().chain([(part, error)]);
        *kept = both.min_by_key(|(part, error)| (is_timeout(error), *part));
    }

    fn is_fatal(&self) -> bool {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.as_ref().is_some_and(|(_, error)| !is_timeout(error))
    }

    fn into_result(self) -> Result<()> {
        let kept = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        kept.map_or(Ok(()), |(_, error)| Err(error))
    }
}
