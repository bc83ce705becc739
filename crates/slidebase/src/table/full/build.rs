//! Writes what the search finds as entries.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{entry::Entry, sweep::Sweep};
use crate::{
    puzzle::{Board, FACTORIAL, Move, rank_of},
    support::{Cancel, reserved, sum_in_parallel},
    table::Result,
};

/// The entries, with room for `spare` more bytes, and the greatest distance.
pub(crate) fn build_entries(goal: &Board, spare: usize, cancel: &Cancel) -> Result<(Vec<u8>, u32)> {
    let cells = goal.size().cells();
    let count = FACTORIAL[cells] as usize;
    // Atomic only so that threads may share the slice: each entry is written once.
    let mut entries = reserved(count + spare)?;
    entries.resize_with(count, || AtomicU8::new(Entry::UNSOLVABLE.0));
    entries[rank_of(goal.tiles()) as usize].store(Entry::GOAL.0, Relaxed);

    let mut sweep = Sweep::new(goal)?;
    // A level has one task for every other cell.
    let threads = cancel.threads_for(count).min(cells / 2);
    let mut workers = (0..threads).map(|_| sweep.scratch()).collect::<Result<Vec<_>>>()?;
    let solvable = count as u64 / 2;
    let mut done = 1;
    let mut distance = 0;
    while done < solvable {
        distance += 1;
        let by_move = Move::ALL.map(|way| Entry::new(distance, way).0);
        done += sum_in_parallel(sweep.next_level(), &mut workers, |scratch, task| {
            let entries = entries.as_slice();
            task.run(scratch, |rank, parent_move| {
                entries[rank].store(by_move[parent_move], Relaxed)
            })
        });
        cancel.report(done, solvable)?;
    }
    // The standard library collects this in place.
    Ok((entries.into_iter().map(AtomicU8::into_inner).collect(), distance))
}
