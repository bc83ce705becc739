//! Boards at each of many distances, from one scan of the table.

use std::{collections::HashMap, ops::RangeInclusive};

use super::{options::SampleOptions, random::Random};
use crate::{
    solver::census::Census,
    table::{Error, Result},
};

/// The ranks that drawing `count` from each distance's sorted list would give. The draws need only the
/// lists' lengths, so they are made first, and the scan keeps the boards at the places that came up.
pub(super) fn draw(
    census: &Census,
    depths: &RangeInclusive<u32>,
    histogram: &[u64],
    options: &SampleOptions,
    random: &mut Random,
) -> Result<Vec<u32>> {
    // By distance, each place with the number of its draw, the lowest place last.
    let mut wanted = vec![Vec::new(); histogram.len()];
    let mut draws = 0;
    for depth in depths.clone().map(|depth| depth as usize) {
        // A distinct board's place goes to the last of the list.
        let mut length = histogram[depth] as usize;
        let mut moved = HashMap::new();
        let count = if options.distinct { options.count.min(length as u64) } else { options.count };
        for _ in 0..count {
            let mut place = random.below(length);
            if options.distinct {
                length -= 1;
                let last = moved.get(&length).copied().unwrap_or(length);
                place = moved.insert(place, last).unwrap_or(place);
            }
            wanted[depth].push((place as u32, draws));
            draws += 1;
        }
        wanted[depth].sort_unstable_by(|a, b| b.cmp(a));
    }
    let mut ranks = vec![0; draws];
    let mut seen = vec![0; histogram.len()];
    census.for_each_by_rank(depths.clone(), |rank, depth| {
        let wanted = &mut wanted[depth as usize];
        let seen = &mut seen[depth as usize];
        while let Some((_, draw)) = wanted.pop_if(|(place, _)| place == seen) {
            ranks[draw] = rank;
        }
        *seen += 1;
    })?;
    if depths.clone().any(|depth| u64::from(seen[depth as usize]) != histogram[depth as usize]) {
        return Err(wrong_parity());
    }
    Ok(ranks)
}

pub(super) fn wrong_parity() -> Error {
    Error::damaged("an entry's distance is odd where it must be even, or the reverse")
}
