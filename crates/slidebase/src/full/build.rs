//! Writes what the search finds as entries, or as whole answers.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{entry::Entry, sweep::Sweep};
use crate::{
    Board, BuildOptions, Order,
    error::Result,
    rank::{FACTORIAL, rank},
    work::{reserved, sum_in_parallel},
};

/// The entries, with room for `spare` more bytes, and the greatest distance.
pub(crate) fn build_entries(
    goal: &Board,
    spare: usize,
    options: &BuildOptions,
) -> Result<(Vec<u8>, u32)> {
    let cells = goal.size().cells();
    let count = FACTORIAL[cells] as usize;
    // Atomic only so that threads may share the slice: each entry is written once.
    let mut entries = reserved(count + spare)?;
    entries.resize_with(count, || AtomicU8::new(Entry::UNSOLVABLE.0));
    entries[rank(goal) as usize].store(Entry::GOAL.0, Relaxed);

    let mut sweep = Sweep::new(goal, Order::default())?;
    // A level has one task for every other cell.
    let threads = options.threads_for(count).min(cells / 2);
    let mut workers = (0..threads).map(|_| sweep.scratch()).collect::<Result<Vec<_>>>()?;
    let (solvable, mut done, mut distance) = (count as u64 / 2, 1, 0);
    while done < solvable {
        distance += 1;
        let by_move = crate::Move::ALL.map(|way| Entry::new(distance, way).0);
        done += sum_in_parallel(sweep.next_level(), &mut workers, |scratch, task| {
            let entries = entries.as_slice();
            task.run(scratch, |found| {
                entries[found.rank].store(by_move[found.parent_move.code()], Relaxed)
            })
        });
        options.report(done, solvable);
    }
    // The standard library collects this in place.
    Ok((entries.into_iter().map(AtomicU8::into_inner).collect(), distance))
}

/// Sets `answers[rank]` to the answer of each 3x3 board that can reach `goal`: two bits a move, the
/// first lowest, under one stop bit. `answers` starts as 362,880 zeros.
///
/// This serves the `query` command's tuned stream path, and is not part of the public API.
#[doc(hidden)]
pub fn pack_answers(goal: &Board, order: Order, answers: &mut [u64]) -> Result<()> {
    let mut sweep = Sweep::new(goal, order)?;
    let mut scratch = sweep.scratch()?;
    answers[rank(goal) as usize] = 1;
    let mut done = 1;
    while done < FACTORIAL[goal.size().cells()] / 2 {
        for task in sweep.next_level() {
            done += task.run(&mut scratch, |found| {
                answers[found.rank] =
                    answers[found.parent_rank()] << 2 | found.parent_move.code() as u64;
            });
        }
    }
    Ok(())
}
