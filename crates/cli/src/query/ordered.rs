//! Work on several threads, with the results taken in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::Result;

/// Calls `take` with each job's result as soon as all before it are done.
pub fn map<'j, J: Sync, R: Send>(
    jobs: &'j [J],
    threads: usize,
    work: impl Fn(&'j J) -> R + Sync,
    mut take: impl FnMut(&J, R) -> Result<()>,
) -> Result<()> {
    let (next, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let mut taken = 0;
    if threads.min(jobs.len()) > 1 {
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..threads.min(jobs.len()) {
                let (sender, next, is_stopped, work) = (sender.clone(), &next, &is_stopped, &work);
                let worker = move || {
                    while !is_stopped.load(Relaxed) {
                        let index = next.fetch_add(1, Relaxed);
                        sender.send((index, work(jobs.get(index)?))).ok()?;
                    }
                    Some(())
                };
                if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                    break;
                }
            }
            drop(sender);
            let mut early = BTreeMap::new();
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&taken) {
                    take(&jobs[taken], result).inspect_err(|_| is_stopped.store(true, Relaxed))?;
                    taken += 1;
                }
            }
            anyhow::Ok(())
        })?;
    }
    // All of them, where no thread was wanted or none could start.
    jobs[taken..].iter().try_for_each(|job| take(job, work(job)))
}
