//! Chooses the coarser goals that guide a search.

use crate::puzzle::{Classes, Rules, Symmetry};

/// For 4x4 in multi-tile moves, with the blank in the last cell. They were chosen by the nodes that they
/// leave to search on random boards, and the one that cuts off most comes first.
const FIFTEEN: &[&[u8; 16]] =
    &[b"aabbccbbccddcdd.", b"aaaabbbbccccddd.", b"aabbaabbccddccd.", b"aaababbbccddccd."];

/// Tables that are built for one search have at most so many arrangements.
const MOST_IN_GUIDE: u64 = 1 << 24;

/// The goals of the file for 4x4 in multi-tile moves.
pub(crate) fn goals_for_fifteen(rules: &Rules) -> Vec<Classes> {
    let size = rules.size();
    let blank = rules.goal.blank();
    let symmetry =
        Symmetry::all().max_by_key(|symmetry| symmetry.cell(size, blank)).unwrap_or_default();
    let goal = |colours: &&[u8; 16]| {
        let mut colours = **colours;
        colours.swap(symmetry.cell(size, blank), 15);
        Classes::new(size, blank, |cell| colours[symmetry.cell(size, cell)])
    };
    FIFTEEN.iter().map(goal).collect()
}

/// Some small goals, from sweeping the board in several directions.
pub(crate) fn goals_for_memory(rules: &Rules) -> Vec<Classes> {
    type Sweep = fn(i32, i32) -> (i32, i32);
    let sweeps: [Sweep; 4] = [
        |row, col| (row, col),
        |row, col| (col, row),
        |row, col| (-row - col, row),
        |row, col| (row - col, row),
    ];
    let classes = rules.classes();
    let most = MOST_IN_GUIDE.min(rules.arrangements() / 8);
    let mut goals: Vec<Classes> = Vec::new();
    for sweep in sweeps {
        let mut named = Vec::from_iter(1..classes.counts().len());
        named.sort_by_key(|&class| {
            let places = classes.cells(class).map(|cell| classes.size.place(cell));
            places.map(|[row, col]| sweep(row.into(), col.into())).min()
        });
        let Some(goal) = coarsened(rules, classes, &named, most) else { continue };
        // A table serves for its mirror images too.
        let is_image = |known: &Classes, symmetry| {
            classes.refines(known, symmetry) && goal.refines(known, symmetry)
        };
        if !goals.iter().any(|known| Symmetry::all().any(|symmetry| is_image(known, symmetry))) {
            goals.push(goal);
        }
    }
    goals
}

/// Paints the classes in as many colours as fit, in turn. Where that is under three, it keeps as many
/// of the first as fit, and lets the rest be any tile.
fn coarsened(rules: &Rules, classes: &Classes, named: &[usize], most: u64) -> Option<Classes> {
    let blank = rules.goal.blank();
    let is_blank_free = classes.counts()[0] > 0;
    // The tiles behind a `?` are the last to deserve a colour.
    let is_unnamed =
        |&class: &usize| classes.cells(class).any(|cell| rules.cells().nth(cell) == Some(None));
    let named = Vec::from_iter(named.iter().copied().filter(|class| !is_unnamed(class)));
    let painted = |colour_of: &dyn Fn(usize) -> Option<usize>| {
        Classes::new(classes.size, blank, |cell| {
            let place = named.iter().position(|&class| class == usize::from(classes.by_cell[cell]));
            (cell == blank && !is_blank_free, place.and_then(colour_of))
        })
    };
    let fits = |goal: &Classes| goal.arrangements() <= most;
    let coloured =
        (3..named.len()).map(|colours| painted(&|place| Some(place * colours / named.len())));
    let kept = (1..=named.len()).map(|kept| painted(&|place| (place < kept).then_some(place)));
    coloured.take_while(fits).last().or_else(|| kept.take_while(fits).last())
}
