//! Format versions 1 and 2, whose trailers have a fixed length.

use bytemuck::{Pod, Zeroable};

use super::fields::{Blocks, Layout, Trailer};
use crate::{
    puzzle::{Board, Size},
    table::patterns::Partition,
};

/// Version 1 has room for so many cells, and version 2 for as many more.
const CELLS: usize = 16;

/// Numbers are little-endian byte arrays, since a file's tail is not aligned.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fields {
    // Version 1 lacks these two.
    more_goal: [u8; CELLS],
    more_patterns: [u8; CELLS],
    kind: u8,
    rows: u8,
    cols: u8,
    greatest_distance: u8,
    entries_crc: [u8; 4],
    entry_count: [u8; 8],
    goal: [u8; CELLS],
    pattern_by_tile: [u8; CELLS],
}

/// The version for a size, and the leading bytes of the fields that it lacks.
fn version_for(size: Size) -> (u8, usize) {
    if size.cells() <= CELLS { (1, 2 * CELLS) } else { (2, 0) }
}

/// The fields, and their version.
pub(super) fn write(trailer: &Trailer, kind: u8, patterns: &[u8]) -> (Vec<u8>, u8) {
    let size = trailer.goal.size();
    let part = |bytes: &[u8], first: usize| {
        std::array::from_fn(|index| bytes.get(first + index).copied().unwrap_or(0))
    };
    let fields = Fields {
        more_goal: part(trailer.goal.tiles(), CELLS),
        more_patterns: part(patterns, CELLS),
        kind,
        rows: size.rows() as u8,
        cols: size.cols() as u8,
        greatest_distance: trailer.greatest_distance as u8,
        entries_crc: trailer.entries_crc.to_le_bytes(),
        entry_count: trailer.entry_count().to_le_bytes(),
        goal: part(trailer.goal.tiles(), 0),
        pattern_by_tile: part(patterns, 0),
    };
    let (version, lacking) = version_for(size);
    (bytemuck::bytes_of(&fields)[lacking..].into(), version)
}

pub(super) fn read(given: &[u8]) -> Option<Trailer> {
    let mut fields = Fields::zeroed();
    let lacking = size_of::<Fields>().checked_sub(given.len())?;
    bytemuck::bytes_of_mut(&mut fields)[lacking..].copy_from_slice(given);

    let size = Size::new(fields.rows.into(), fields.cols.into()).ok()?;
    let tiles = [fields.goal, fields.more_goal];
    let goal = Board::new(size, tiles.as_flattened().get(..size.cells())?).ok()?;
    let patterns = [fields.pattern_by_tile, fields.more_patterns];
    let partition = Partition { size, by_tile: *patterns.as_flattened().first_chunk()? };
    let layout = match (fields.kind, size.has_full_table()) {
        (1, true) => Layout::Full,
        (2, false) if size.has_table() && partition.is_known() => Layout::Patterns(partition, None),
        (3, true) => Layout::Compact,
        _ => return None,
    };
    let greatest_distance = fields.greatest_distance.into();
    Some(Trailer {
        goal,
        layout,
        blocks: Blocks::Whole,
        greatest_distance,
        entries_crc: u32::from_le_bytes(fields.entries_crc),
    })
}
