//! A solution as one self-contained animated picture. It holds only numbers, never users' text.

use slidebase::{Board, raw::Labels};

const CELL: usize = 64;
const MARGIN: usize = 8;
/// Time is counted in ticks. A move is two of sliding and one of rest.
const TICK_SECONDS: f64 = 0.15;
const TICKS_PER_MOVE: usize = 3;
const TICKS_AT_EACH_END: usize = 8;

/// `steps` is the start and the board after each move. The animation repeats.
pub fn animate(steps: &[Board], labels: &Labels) -> String {
    let start = &steps[0];
    let numbers = labels.write(start);
    let moves = steps.len() - 1;
    let width = start.size().cols() * CELL + 2 * MARGIN;
    let height = start.size().rows() * CELL + 2 * MARGIN;
    let tiles: String = (1..=(start.size().cells() - 1) as u8)
        .map(|tile| animate_tile(tile, labels.of(tile), steps))
        .collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="28" font-weight="bold" text-anchor="middle">
<title>{numbers}, in {moves} moves</title>
<rect width="{width}" height="{height}" rx="12" fill="#263445"/>
{tiles}</svg>
"##
    )
}

fn animate_tile(tile: u8, label: u16, steps: &[Board]) -> String {
    let place = |board: &Board| {
        let cell = board.tiles().iter().position(|&found| found == tile).unwrap_or_default();
        format!(
            "{} {}",
            MARGIN + cell % board.size().cols() * CELL,
            MARGIN + cell / board.size().cols() * CELL
        )
    };
    let first = place(&steps[0]);
    let last = place(&steps[steps.len() - 1]);
    let total = 2 * TICKS_AT_EACH_END + (steps.len() - 1) * TICKS_PER_MOVE;
    let mut frames = vec![(0, first.clone())];
    for (tick, pair) in (TICKS_AT_EACH_END..).step_by(TICKS_PER_MOVE).zip(steps.windows(2)) {
        let from = place(&pair[0]);
        let to = place(&pair[1]);
        if from != to {
            frames.extend([(tick, from), (tick + TICKS_PER_MOVE - 1, to)]);
        }
    }
    frames.push((total, last));
    let (times, places): (Vec<_>, Vec<_>) = frames
        .into_iter()
        .map(|(tick, place)| (format!("{:.5}", tick as f64 / total as f64), place))
        .unzip();
    format!(
        r##"<g transform="translate({first})"><rect x="3" y="3" width="{side}" height="{side}" rx="8" fill="#f4e3c1"/><text x="{middle}" y="{baseline}" fill="#263445">{label}</text>
<animateTransform attributeName="transform" type="translate" dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{places}"/></g>
"##,
        side = CELL - 6,
        middle = CELL / 2,
        baseline = CELL / 2 + 10,
        seconds = total as f64 * TICK_SECONDS,
        times = times.join(";"),
        places = places.join(";"),
    )
}
