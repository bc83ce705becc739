//! Threads, memory and progress for long work.

use std::{fmt, num::NonZeroUsize};

use crate::{Error, Patterns, error::Result};

/// How a table is built or verified. Only `patterns` changes its bytes.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct BuildOptions<'a> {
    /// How 4x4's tiles are split. Other sizes, and verifying, ignore it.
    pub patterns: Patterns,
    /// The most threads to use; by default, one a core. Always one without the `threads` feature.
    pub threads: Option<NonZeroUsize>,
    /// Called now and then with the share that is done, from 0 to 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl fmt::Debug for BuildOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuildOptions")
            .field("patterns", &self.patterns)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl BuildOptions<'_> {
    /// The threads worth starting for a table of so many entries.
    pub(crate) fn threads_for(&self, entries: usize) -> usize {
        const MOST_THREADS: usize = 64;
        if entries < 1 << 20 || !cfg!(feature = "threads") {
            return 1;
        }
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        if let Some(progress) = self.progress {
            progress(done as f64 / total as f64);
        }
    }
}

/// Runs `work` on every item, on one thread for each worker's state, and sums the results.
pub(crate) fn sum_in_parallel<T, S: Send>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [S],
    work: impl Fn(&mut S, T) -> u64 + Sync,
) -> u64 {
    #[cfg(feature = "threads")]
    if let [first, others @ ..] = workers
        && !others.is_empty()
    {
        let items = std::sync::Mutex::new(items);
        let next = || items.lock().ok()?.next();
        let run =
            |state: &mut S| std::iter::from_fn(next).map(|item| work(state, item)).sum::<u64>();
        return std::thread::scope(|scope| {
            // Where a thread cannot start, the others do its share.
            let helpers: Vec<_> = others
                .iter_mut()
                .filter_map(|state| {
                    std::thread::Builder::new().spawn_scoped(scope, || run(state)).ok()
                })
                .collect();
            helpers.into_iter().fold(run(first), |sum, helper| {
                sum + helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
    }
    items.map(|item| work(&mut workers[0], item)).sum()
}

/// An empty vector with room for `capacity` items, or an error in place of an abort.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| out_of_memory::<T>(capacity))?;
    Ok(items)
}

pub(crate) fn out_of_memory<T>(items: usize) -> Error {
    Error::OutOfMemory { bytes: (items as u64).saturating_mul(size_of::<T>() as u64) }
}

pub(crate) fn zeroed_words(count: usize) -> Result<Vec<u64>> {
    let mut words = reserved(count)?;
    words.resize(count, 0);
    Ok(words)
}

/// The positions of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
