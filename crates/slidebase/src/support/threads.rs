//! The one place that starts threads. None outlives its call, so a forked process loses nothing.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

/// The threads to use where at most `wanted` may be: by default, one a core.
pub(crate) fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    const MOST_THREADS: usize = 64;
    let threads = wanted.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, NonZeroUsize::get).min(if cfg!(feature = "threads") {
        MOST_THREADS
    } else {
        1
    })
}

/// Runs `work` on a thread for each state, the first on this one. Where a thread cannot start its
/// state is left out, so the workers must take their tasks from a common queue.
fn spread<S: Send>(states: &mut [S], work: impl Fn(&mut S) + Sync) {
    match states {
        [first, others @ ..] if cfg!(feature = "threads") && !others.is_empty() => {
            thread::scope(|scope| {
                for state in others {
                    drop(thread::Builder::new().spawn_scoped(scope, || work(state)));
                }
                work(first);
            })
        }
        _ => states.iter_mut().take(1).for_each(work),
    }
}

/// A lock here is usually free again sooner than a sleeping thread could be woken.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 400;
    let try_once = |_| mutex.try_lock().inspect_err(|_| thread::yield_now()).ok();
    (0..TRIES)
        .find_map(try_once)
        .unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Runs `work` on every item, on one thread for each worker's state, and sums the results.
pub(crate) fn sum_in_parallel<T, S: Send>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [S],
    work: impl Fn(&mut S, T) -> u64 + Sync,
) -> u64 {
    let (items, total) = (Mutex::new(items), Mutex::new(0));
    spread(workers, |state| {
        let sum: u64 =
            std::iter::from_fn(|| lock(&items).next()).map(|item| work(state, item)).sum();
        *lock(&total) += sum;
    });
    *lock(&total)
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
    take: impl FnMut(&mut J) -> bool + Send,
    work: impl Fn(&mut J) + Sync,
    give: impl FnMut(&mut J) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = threads.max(1).min(jobs.len());
    let (spare, early) = (jobs.iter_mut().rev().collect(), BTreeMap::new());
    let queue = Mutex::new(Queue { spare, early, turn: 0, give, result: Ok(()), has_ended: false });
    // The number of the next job, until the stream ends.
    let (source, changed) = (Mutex::new((take, Some(0))), Condvar::new());
    let one_job = || {
        let waiting =
            changed.wait_while(lock(&queue), |queue| queue.spare.is_empty() && !queue.has_ended);
        let job = Some(waiting.ok()?).filter(|queue| !queue.has_ended)?.spare.pop()?;
        let number = {
            let (take, next) = &mut *lock(&source);
            let number = next.take().filter(|_| take(job))?;
            *next = Some(number + 1);
            number
        };
        work(job);
        let queue = &mut *lock(&queue);
        queue.early.insert(number, job);
        while queue.result.is_ok()
            && let Some(job) = queue.early.remove(&queue.turn)
        {
            queue.result = (queue.give)(job);
            queue.turn += 1;
            queue.spare.push(job);
        }
        if threads > 1 {
            changed.notify_all();
        }
        queue.result.is_ok().then_some(())
    };
    spread(&mut vec![(); threads], |()| {
        let ended = panic::catch_unwind(AssertUnwindSafe(|| while one_job().is_some() {}));
        lock(&queue).has_ended = true;
        if threads > 1 {
            changed.notify_all();
        }
        ended.unwrap_or_else(|payload| panic::resume_unwind(payload));
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}
