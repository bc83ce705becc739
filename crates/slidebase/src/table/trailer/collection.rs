//! Format version 3's trailer for pattern tables with a collection.

use super::fields::{Blocks, Layout, Trailer};
use crate::{
    puzzle::{Board, Size},
    table::patterns::{Collection, Partition, Patterns},
};

const KIND: u8 = 5;
const CELLS: usize = 25;
const GOAL_PLACE: usize = 16;

pub(super) fn write(trailer: &Trailer, partition: &Partition, collection: &Collection) -> Vec<u8> {
    let mut bytes = vec![KIND, 5, 5, trailer.greatest_distance as u8];
    bytes.extend(trailer.entries_crc.to_le_bytes());
    bytes.extend(trailer.entry_count().to_le_bytes());
    bytes.extend(trailer.goal.tiles());
    bytes.extend(partition.by_tile);
    bytes.extend(collection.patterns.concat());
    bytes
}

/// The patterns are listed for other readers. This one takes only those that it would write.
pub(super) fn read(fields: &[u8]) -> Option<Trailer> {
    let goal =
        Board::new(Size::new(5, 5).ok()?, fields.get(GOAL_PLACE..GOAL_PLACE + CELLS)?).ok()?;
    let is_small = fields.len() == GOAL_PLACE + 2 * CELLS + 6 * Collection::SMALL;
    let patterns = if is_small { Patterns::Collection } else { Patterns::LargeCollection };
    Some(Trailer {
        goal,
        layout: Layout::of_patterns(&goal, patterns),
        blocks: Blocks::Whole,
        greatest_distance: fields[3].into(),
        entries_crc: u32::from_le_bytes(*fields[4..].first_chunk()?),
    })
}
