//! What a question that has ended early still gives: its bounds, and a solution with no proof.

use crate::{
    plan::Plan,
    puzzle::Board,
    search::Effort,
    support::{Cancel, Limits},
    table::{Best, Error, Result},
};

/// The beam's shortest solution at any effort up to this one. A wider beam is not always luckier, so
/// the narrower ones have their turn too.
pub(super) fn widen(
    plan: &Plan,
    board: &Board,
    effort: Effort,
    lower_bound: u32,
    cancel: &Cancel,
) -> Result<Best> {
    let beam = |effort| {
        let moves = plan.some_solution(board, effort, cancel)?;
        Ok::<_, Error>(Best::new(moves, plan.rules.metric()))
    };
    let mut best = beam(Effort::ALL[0])?;
    for wider in Effort::ALL.into_iter().skip(1).filter(|&wider| wider <= effort) {
        if best.upper_bound > lower_bound {
            let found = beam(wider).map_err(|error| error.or_best(|| Some(best.clone())))?;
            best = std::cmp::min_by_key(best, found, |best| best.upper_bound);
        }
    }
    Ok(best)
}

/// After a timeout, the beam runs at its default effort for at most as long again. So a search with
/// time enough for that never gives a longer solution than the beam alone would.
#[cold]
pub(super) fn with_fast_solution(
    plan: &Plan,
    limits: Limits,
    mut error: Error,
    board: &Board,
) -> Error {
    if let Error::Timeout { lower_bound, .. } = error {
        let cancel = Cancel::start(Limits { progress: None, ..limits });
        match plan.watch(|| widen(plan, board, Effort::default(), lower_bound, &cancel)) {
            Ok(best) => error = error.or_best(|| Some(best)),
            Err(Error::Timeout { best, .. } | Error::Stopped { best, .. }) => {
                error = error.or_best(|| best)
            }
            Err(fault) => return fault,
        }
    }
    with_some_solution(plan, error, board)
}

/// An error with no solution yet gets one from a beam so narrow that it is not waited for.
#[cold]
pub(super) fn with_some_solution(plan: &Plan, mut error: Error, board: &Board) -> Error {
    if let Error::Timeout { lower_bound, best, .. } | Error::Stopped { lower_bound, best, .. } =
        &mut error
    {
        *lower_bound = plan.lower_bound(board).max(*lower_bound);
        if best.is_none() {
            let without_tables = Plan::new(plan.rules.clone(), None, None);
            let moves = without_tables.some_solution(
                board,
                Effort::LEAST,
                &Cancel::start(Limits::default()),
            );
            *best = moves.ok().map(|moves| Best::new(moves, plan.rules.metric()));
        }
    }
    error
}
