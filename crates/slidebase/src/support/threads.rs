//! The one place that starts threads. None outlives its call, so a forked process loses nothing.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

const MOST_THREADS: usize = if cfg!(feature = "threads") { 64 } else { 1 };
const TRIES_BEFORE_SLEEPING: usize = 1000;

/// The threads to use where at most `wanted` may be: by default, one a core.
pub(crate) fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    let threads = wanted.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

/// Runs `work` on a thread for each state, the first on this one. Where a thread cannot start its
/// state is left out, so the workers must take their tasks from a common queue.
fn spread<S: Send>(states: &mut [S], work: impl Fn(&mut S) + Sync) {
    let Some((first, others)) = states.split_first_mut() else { return };
    if MOST_THREADS == 1 || others.is_empty() {
        return work(first);
    }
    thread::scope(|scope| {
        for state in others {
            let _ = thread::Builder::new().spawn_scoped(scope, || work(state));
        }
        work(first);
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a lock that is held about as long as a thread takes to wake. Sleeping on it at once would make
/// two threads slower than one on a long stream of lines.
fn lock_eagerly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..TRIES_BEFORE_SLEEPING {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        thread::yield_now();
    }
    lock(mutex)
}

/// Runs `work` on every item, on one thread for each worker's state, and sums the results.
pub(crate) fn sum_in_parallel<T, S: Send>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [S],
    work: impl Fn(&mut S, T) -> u64 + Sync,
) -> u64 {
    let items = Mutex::new(items);
    let next_item = || lock(&items).next();
    let total = Mutex::new(0);
    spread(workers, |state| {
        let mut sum = 0;
        while let Some(item) = next_item() {
            sum += work(state, item);
        }
        *lock(&total) += sum;
    });
    *lock(&total)
}

/// Works through a stream on several threads, and keeps its order.
///
/// `take` fills a job with the next piece of work, or gives false at the end. `work` does it, on any
/// thread. `give` gets the finished jobs in the order in which they were taken, each as soon as it can.
/// Then the job is filled again, so `jobs` bounds both the memory and how far the threads run ahead.
///
/// # Errors
/// The first of `give`, after which nothing more is taken or given.
pub fn in_order<J: Send, E: Send>(
    threads: usize,
    jobs: &mut [J],
    mut take: impl FnMut(&mut J) -> bool + Send,
    work: impl Fn(&mut J) + Sync,
    mut give: impl FnMut(&mut J) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = threads.min(jobs.len()).min(MOST_THREADS);
    if threads <= 1 {
        while let Some(job) = jobs.first_mut()
            && take(job)
        {
            work(job);
            give(job)?;
        }
        return Ok(());
    }
    let source = Mutex::new(Source { take, next_number: Some(0) });
    let spare = jobs.iter_mut().rev().collect();
    let queue =
        Queue { spare, early: BTreeMap::new(), turn: 0, give, result: Ok(()), has_ended: false };
    let queue = Mutex::new(queue);
    let changed = Condvar::new();
    let do_one_job = || {
        let is_waiting = |queue: &mut Queue<_, _, _>| queue.spare.is_empty() && !queue.has_ended;
        let job = changed.wait_while(lock(&queue), is_waiting).ok()?.take_spare()?;
        let number = lock_eagerly(&source).fill(job)?;
        work(job);
        lock(&queue).finish(number, job);
        changed.notify_all();
        Some(())
    };
    spread(&mut vec![(); threads], |()| {
        // A thread that panics must still wake those that wait for its job.
        let ended = panic::catch_unwind(AssertUnwindSafe(|| while do_one_job().is_some() {}));
        lock(&queue).has_ended = true;
        changed.notify_all();
        ended.unwrap_or_else(|payload| panic::resume_unwind(payload));
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Source<T> {
    take: T,
    /// `None` once the stream has ended.
    next_number: Option<u64>,
}

impl<T> Source<T> {
    /// Fills the job, and gives its number.
    fn fill<J>(&mut self, job: &mut J) -> Option<u64>
    where
        T: FnMut(&mut J) -> bool,
    {
        let number = self.next_number.take().filter(|_| (self.take)(job))?;
        self.next_number = Some(number + 1);
        Some(number)
    }
}

/// The jobs that are not being worked on.
struct Queue<'j, J, G, E> {
    spare: Vec<&'j mut J>,
    /// Done before their turn, by their number.
    early: BTreeMap<u64, &'j mut J>,
    turn: u64,
    give: G,
    result: Result<(), E>,
    has_ended: bool,
}

impl<'j, J, G: FnMut(&mut J) -> Result<(), E>, E> Queue<'j, J, G, E> {
    fn take_spare(&mut self) -> Option<&'j mut J> {
        if self.has_ended { None } else { self.spare.pop() }
    }

    /// Gives every job whose turn has come.
    fn finish(&mut self, number: u64, job: &'j mut J) {
        self.early.insert(number, job);
        while self.result.is_ok()
            && let Some(job) = self.early.remove(&self.turn)
        {
            self.result = (self.give)(job);
            self.turn += 1;
            self.spare.push(job);
        }
        self.has_ended |= self.result.is_err();
    }
}
