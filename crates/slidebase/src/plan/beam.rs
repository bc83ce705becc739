//! A short solution under any rules, from the beam search that knows only distinct tiles.

use crate::{
    puzzle::{Board, Mark, Move, Order, Rules},
    search::{Effort, beam},
    support::Cancel,
    table::{Error, Kind, Result},
};

/// Some solution, which has been replayed. `table_for` gives the table at hand for a goal of distinct tiles.
pub(super) fn solve<'t>(
    rules: &Rules,
    board: &Board,
    table_for: impl FnOnce(Rules) -> Result<Option<Kind<'t>>>,
    effort: Effort,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    let (start, goal) = rules.near_numbering(board);
    // Where the goal names few tiles, the others must not distract from them.
    let is_named = |cell: &usize| matches!(rules.mark_of(goal.tiles()[*cell]), Mark::Tile(_));
    let named = Vec::from_iter((0..goal.size().cells()).filter(is_named));
    if named.len() < goal.size().cells() - 2 {
        moves = beam::gather(&start, &goal, &named, effort, cancel)?;
    }
    if let Some(reached) = board.play(&moves).filter(|reached| !rules.is_met(reached)) {
        let (start, goal) = rules.near_numbering(&reached);
        let table = table_for(Rules::new(&goal))?;
        moves.extend(solve_numbered(&start, &goal, table, effort, cancel)?);
    }
    let replayed = rules.up_to_goal(board, &moves);
    Ok(replayed.ok_or_else(|| Error::damaged("a solution failed its replay"))?.into())
}

fn solve_numbered(
    board: &Board,
    goal: &Board,
    table: Option<Kind>,
    effort: Effort,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    match table {
        Some(Kind::Exact(table)) => {
            let mut moves = Vec::new();
            table.walk(board, &Rules::new(goal), Order::default(), |way| moves.push(way))?;
            Ok(moves)
        }
        Some(Kind::Patterns(tables, map)) => {
            let moves =
                beam::solve(&map.board(board), &tables.indexer.goal, Some(tables), effort, cancel)?;
            Ok(moves.into_iter().map(|way| map.way_back(way)).collect())
        }
        Some(Kind::Guides(_)) | None => beam::solve(board, goal, None, effort, cancel),
    }
}
