//! Breadth-first search, backwards from every arrangement that meets the goal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    catalog::{Catalog, Part},
    ranking::Ranking,
    walk::{UNREACHABLE, WRAP},
};
use crate::{
    puzzle::{Classes, Metric, Move},
    support::{Cancel, reserved, set_bits, sum_in_parallel, zeroed},
    table::{Error, Result},
};

/// A task covers so many words of a bit set.
const TASK: usize = 1 << 11;
/// Each thread has a bit set of its own, and more would cost more to merge than they save.
const MOST_THREADS: usize = 8;

/// The entries of each goal in turn, with room for `spare` more bytes.
pub(crate) fn build_entries(
    goals: &[Classes],
    metric: Metric,
    spare: usize,
    cancel: &Cancel,
) -> Result<(Vec<u8>, Vec<Part>)> {
    let total: u64 = goals.iter().map(Classes::arrangements).sum();
    let mut entries = reserved(total as usize + spare)?;
    let mut parts = Vec::new();
    for goal in goals {
        let start = entries.len();
        entries.resize(start + goal.arrangements() as usize, UNREACHABLE);
        let threads = cancel.threads_for(entries.len() - start).min(MOST_THREADS);
        let report = |done| Ok(cancel.report(start as u64 + done, total)?);
        let greatest_distance = search(goal, metric, &mut entries[start..], threads, report)?;
        parts.push(Part { goal: goal.clone(), greatest_distance });
    }
    Ok((entries, parts))
}

/// The entries that a catalog's goals have, where all else that it says is true of those.
pub(crate) fn rebuild(catalog: &Catalog, cancel: &Cancel) -> Result<Vec<u8>> {
    let goals = Vec::from_iter(catalog.parts.iter().map(|part| part.goal.clone()));
    let (entries, parts) = build_entries(&goals, catalog.rules.metric(), 0, cancel)?;
    if parts != catalog.parts {
        return Err(Error::damaged("its trailer's distances are not those of its goals"));
    }
    Ok(entries)
}

/// Fills the entries, and gives the greatest distance.
fn search(
    goal: &Classes,
    metric: Metric,
    entries: &mut [u8],
    threads: usize,
    report: impl Fn(u64) -> Result<()> + Sync,
) -> Result<u32> {
    let ranking = Ranking::new(goal, metric);
    let words = entries.len().div_ceil(64);
    let mut level: Vec<u64> = zeroed(words)?;
    let mut seen: Vec<u64> = zeroed(words)?;
    let mut arrivals: Vec<Vec<u64>> =
        (0..threads).map(|_| zeroed(words)).collect::<Result<_, _>>()?;
    for &index in &ranking.goals {
        insert(&mut arrivals[0], index);
    }
    let mut done = 0;
    let mut distance = 0;
    loop {
        let entry = (distance % WRAP) as u8;
        match settle(&arrivals, &mut level, &mut seen, entries, entry) {
            0 => return Ok(distance - 1),
            count => done += count,
        }
        let is_stopped = AtomicBool::new(false);
        let tasks = level.chunks(TASK).enumerate().take_while(|_| !is_stopped.load(Relaxed));
        sum_in_parallel(tasks, &mut arrivals, |arrivals, (task, words)| {
            expand(&ranking, goal, task * TASK, words, arrivals);
            if task % 16 == 15 && report(done).is_err() {
                is_stopped.store(true, Relaxed);
            }
            0
        });
        report(done)?;
        // The level is not whole, even if the caller has since changed its mind.
        if is_stopped.into_inner() {
            return Err(Error::stopped());
        }
        distance += 1;
    }
}

fn insert(set: &mut [u64], index: usize) {
    set[index / 64] |= 1 << (index % 64);
}

/// Marks the neighbours of some words of a level.
fn expand(ranking: &Ranking, goal: &Classes, first: usize, words: &[u64], arrivals: &mut [u64]) {
    let cells = ranking.size.cells() as u32;
    let mut cursor = ranking.goal_cursor(goal, goal.cells(0).next().unwrap_or(0));
    for (place, &word) in (first..).zip(words) {
        for bit in set_bits(word) {
            let index = (64 * place + bit) as u32;
            if cursor.order != index / cells {
                ranking.seek(&mut cursor, index / cells);
            }
            for way in Move::ALL {
                for next in ranking.pushes(&cursor, (index % cells) as usize, way) {
                    insert(arrivals, next);
                }
            }
        }
    }
}

/// Makes the next level of the arrivals that are new, writes their entries, and counts them.
fn settle(
    arrivals: &[Vec<u64>],
    level: &mut [u64],
    seen: &mut [u64],
    entries: &mut [u8],
    entry: u8,
) -> u64 {
    let sets = level.chunks_mut(TASK).zip(seen.chunks_mut(TASK));
    let tasks = sets.zip(entries.chunks_mut(64 * TASK)).enumerate();
    sum_in_parallel(tasks, &mut vec![(); arrivals.len()], |(), (task, ((level, seen), entries))| {
        let mut count = 0;
        for (place, (new, seen)) in level.iter_mut().zip(seen).enumerate() {
            let arrived = arrivals.iter().fold(0, |word, set| word | set[task * TASK + place]);
            *new = arrived & !*seen;
            *seen |= arrived;
            for bit in set_bits(*new) {
                entries[64 * place + bit] = entry;
                count += 1;
            }
        }
        count
    })
}
