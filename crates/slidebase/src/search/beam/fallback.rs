//! The method that cannot fail: one tile at a time, each by a breadth-first search of its own moves.
//!
//! The cells that are still free always form a grid with no dead end that matters, so the blank can get
//! round a tile to any of its sides. A line's last two tiles are the exception. They are brought into the
//! window of six cells at its end, where with the blank they can take any places.

use std::collections::VecDeque;

use super::region::{Line, Region};
use crate::puzzle::Move;

/// Places the line.
pub(super) fn place(region: &mut Region, line: Line, path: &mut Vec<Move>) {
    let cells = Vec::from_iter(line.cells());
    let mut is_fixed = vec![false; region.size.cells()];
    let [ref earlier @ .., last_but_one, last] = cells[..] else { return };
    for &cell in earlier {
        bring(region, [cell], &is_fixed, |_| true, |at| at == [cell], path);
        is_fixed[cell] = true;
    }
    let size = region.size;
    let inwards = |cell| {
        std::iter::successors(Some(cell), |&cell| size.neighbour(cell, line.inwards)).take(3)
    };
    let window = Vec::from_iter(inwards(last_but_one).chain(inwards(last)));
    let is_inside = |cell| window.contains(&cell);
    let is_placed = [last_but_one, last].map(|tile| region.cell_of(tile) == tile) == [true; 2];
    if !is_placed
        && ![region.blank, region.cell_of(last_but_one), region.cell_of(last)]
            .into_iter()
            .all(is_inside)
    {
        bring(region, [last_but_one], &is_fixed, |_| true, |at| at == [last], path);
        is_fixed[last] = true;
        bring(region, [last], &is_fixed, |_| true, |[at]| is_inside(at), path);
        is_fixed[last] = false;
    }
    bring(
        region,
        [last_but_one, last],
        &is_fixed,
        is_inside,
        |at| at == [last_but_one, last],
        path,
    );
}

/// Solves 2x2.
pub(super) fn finish(region: &mut Region, path: &mut Vec<Move>) {
    bring(region, [0, 1, 2, 3], &[false; 4], |_| true, |at| at == [0, 1, 2, 3], path);
}

/// Makes the fewest moves that bring the tiles to where `is_done`, over cells that they `may_enter`.
fn bring<const N: usize>(
    region: &mut Region,
    tiles: [usize; N],
    is_fixed: &[bool],
    may_enter: impl Fn(usize) -> bool,
    is_done: impl Fn([usize; N]) -> bool,
    path: &mut Vec<Move>,
) {
    let start = (region.blank, tiles.map(|tile| region.cell_of(tile)));
    let step = |(blank, at): (usize, [usize; N]), way| {
        let next = region
            .size
            .neighbour(blank, way)
            .filter(|&next| !is_fixed[next] && (may_enter(blank) || !at.contains(&next)))?;
        Some((
            next,
            at.map(|cell| {
                if cell == next {
                    blank
                } else if cell == blank {
                    next
                } else {
                    cell
                }
            }),
        ))
    };
    // States are numbered by the blank's cell, and each tile's place among the cells that it may enter.
    let place_of = Vec::from_iter(
        (0..=region.size.cells())
            .map(|cell| (0..cell).filter(|&earlier| may_enter(earlier)).count()),
    );
    let cells = region.size.cells();
    let places = place_of[region.size.cells()];
    let number = |(blank, at): (usize, [usize; N])| {
        at.iter().fold(blank, |number, &cell| number * places + place_of[cell])
    };
    let mut reached_by = vec![None; cells * places.pow(N as u32)];
    let mut waiting = VecDeque::from([start]);
    while let Some(mut state) = waiting.pop_front() {
        if is_done(state.1) {
            let mut moves = Vec::new();
            while let Some(way) = reached_by[number(state)] {
                moves.push(way);
                state = step(state, Move::opposite(way)).unwrap_or(start);
            }
            moves.reverse();
            return region.play(&moves, path);
        }
        for (next, way) in Move::ALL.into_iter().filter_map(|way| Some((step(state, way)?, way))) {
            if next != start && reached_by[number(next)].is_none() {
                reached_by[number(next)] = Some(way);
                waiting.push_back(next);
            }
        }
    }
}

#[test]
fn it_solves_every_shape_with_no_help() {
    use crate::{SampleOptions, Sampler, Size, Tablebase};
    let tables = Tablebase::new();
    let shapes = (2..=6).flat_map(|rows| (2..=6).map(move |cols| (rows, cols, 40))).chain([
        (2, 40, 1),
        (40, 2, 1),
        (11, 9, 1),
    ]);
    for (rows, cols, count) in shapes {
        let draw = |goal: &crate::Board, seed, count| {
            Sampler::new(
                &tables.solver(goal),
                &SampleOptions { count, seed, ..SampleOptions::default() },
            )
            .unwrap()
            .flatten()
        };
        for (seed, goal) in (0..).zip(draw(
            &crate::Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap(),
            99,
            count,
        )) {
            let board = draw(&goal, seed, 1).next().unwrap();
            let mut region = Region::new(&board, &goal);
            let mut path = Vec::new();
            while let Some(line) = region.outer_line() {
                place(&mut region, line, &mut path);
                region = region.without(line).unwrap();
            }
            finish(&mut region, &mut path);
            assert_eq!(board.play(&path), Some(goal), "{board}");
        }
    }
}
