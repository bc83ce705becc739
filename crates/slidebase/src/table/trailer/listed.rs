//! Format version 3, whose trailer lists the goals of its arrangement tables.

use super::fields::{Blocks, Layout, Trailer};
use crate::{
    puzzle::{Classes, Mark, Metric, Rules, Size, Symmetry},
    table::arrangements::{Catalog, MOST_IN_FILE, Part},
};

const KIND: u8 = 4;
const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];
/// In the rules' goal, a cell is one of these or a tile's number.
const BLANK: u32 = u32::MAX - 1;
const ANY: u32 = u32::MAX;

pub(super) fn write(trailer: &Trailer, catalog: &Catalog) -> Vec<u8> {
    let rules = &catalog.rules;
    let size = rules.size();
    let metric = u8::from(rules.metric() == Metric::Multi);
    let mut bytes = vec![KIND, size.rows() as u8, size.cols() as u8, metric];
    bytes.extend(trailer.entries_crc.to_le_bytes());
    bytes.extend(catalog.entry_count().to_le_bytes());
    for &tile in rules.goal.tiles() {
        let cell = match rules.mark_of(tile) {
            Mark::Blank => BLANK,
            Mark::Any => ANY,
            Mark::Tile(number) => number.into(),
        };
        bytes.extend(cell.to_le_bytes());
    }
    bytes.extend((catalog.parts.len() as u32).to_le_bytes());
    for part in &catalog.parts {
        bytes.extend(part.greatest_distance.to_le_bytes());
        bytes.extend(&part.goal.by_cell);
    }
    if let Blocks::Listed(checksums) = &trailer.blocks {
        bytes.extend(checksums.as_flattened());
    }
    bytes
}

pub(super) fn read(mut rest: &[u8]) -> Option<Trailer> {
    let &[KIND, rows, cols, metric] = rest.split_off(..4)? else { return None };
    let size = Size::new(rows.into(), cols.into()).ok()?;
    let entries_crc = take_number(&mut rest)?;
    rest.split_off(..8)?;
    let cells: Vec<Mark> =
        (0..size.cells()).map(|_| take_mark(&mut rest)).collect::<Option<_>>()?;
    let rules =
        Rules::from_marks(size, &cells).ok()?.with_metric(*METRICS.get(usize::from(metric))?);
    let count = take_number(&mut rest).filter(|&count| count > 0)?;
    let parts = (0..count).map(|_| take_part(&mut rest, &rules)).collect::<Option<_>>()?;
    let catalog = Catalog { rules, parts };
    let goal = catalog.rules.goal;
    Some(Trailer {
        goal,
        layout: Layout::Arrangements(Box::new(catalog)),
        greatest_distance: 0,
        entries_crc,
        blocks: Blocks::Listed(rest.as_chunks().0.into()),
    })
}

fn take_number(rest: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?))
}

fn take_mark(rest: &mut &[u8]) -> Option<Mark> {
    Some(match take_number(rest)? {
        BLANK => Mark::Blank,
        ANY => Mark::Any,
        number => Mark::Tile(number.try_into().ok()?),
    })
}

fn take_part(rest: &mut &[u8], rules: &Rules) -> Option<Part> {
    let size = rules.size();
    let greatest_distance = take_number(rest).filter(|&distance| distance <= u16::MAX.into())?;
    let by_cell = rest.split_off(..size.cells())?;
    let goal = Classes::new(size, rules.goal.blank(), |cell| by_cell[cell]);
    let is_sound =
        goal.arrangements() <= MOST_IN_FILE && rules.classes().refines(&goal, Symmetry::default());
    is_sound.then_some(Part { goal, greatest_distance })
}
