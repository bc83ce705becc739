//! Questions about many boards at once. Each is the question about one board in a loop, after the
//! table's bulk path has answered as many as it can.

use super::{setup::Solver, solve::BestMoves};
use crate::{
    puzzle::{Answers, Boards},
    support::{Cancel, in_order, thread_count},
    table::{Error, Exact, Result},
};

const BOARDS_PER_TASK: usize = 1 << 15;
/// So many easy searches may be finished while a hard one before them goes on.
const SEARCHES_AHEAD: usize = 256;

/// Each of these fills its last argument with what the question about one board would give for each
/// in turn. After an error, that holds the answers of the boards before the one that failed.
impl<'t> Solver<'t> {
    /// [`solve`](Self::solve) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn answers(&self, boards: Boards, answers: &mut Answers) -> Result<()> {
        self.share_out(boards, answers, |solver, boards, answers| {
            if let Some(table) = self.bulk_table(boards) {
                table.answer_leading(boards, self.rules(), self.order, answers);
            }
            for index in answers.len()..boards.len() {
                answers.push(solver.solve(&boards.board(index))?.as_deref());
            }
            Ok(())
        })
    }

    /// [`distance`](Self::distance) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn distances(&self, boards: Boards, distances: &mut Vec<Option<u32>>) -> Result<()> {
        self.share_out(boards, distances, |solver, boards, distances| {
            if let Some(table) = self.bulk_table(boards) {
                table.measure_leading(boards, self.rules(), distances);
            }
            for index in distances.len()..boards.len() {
                distances.push(solver.distance(&boards.board(index))?);
            }
            Ok(())
        })
    }

    /// [`hint`](Self::hint) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn best_moves(&self, boards: Boards, best: &mut Vec<Option<BestMoves>>) -> Result<()> {
        self.share_out(boards, best, |solver, boards, best| {
            if let Some(table) = self.bulk_table(boards) {
                table.hint_leading(boards, self.rules(), |found| {
                    best.push(found.map(|(distance, pushes)| BestMoves { distance, pushes }))
                });
            }
            for index in best.len()..boards.len() {
                best.push(solver.best_moves_of(&boards.board(index))?);
            }
            Ok(())
        })
    }

    /// [`count_solutions`](Self::count_solutions) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solution_counts(&self, boards: Boards, counts: &mut Vec<u64>) -> Result<()> {
        self.share_out(boards, counts, |solver, boards, counts| {
            if let Some(table) = self.bulk_table(boards) {
                table.count_leading(boards, self.rules(), counts);
            }
            for index in counts.len()..boards.len() {
                counts.push(solver.count_solutions(&boards.board(index))?);
            }
            Ok(())
        })
    }

    /// What the tables say of each board with no search: never more than its distance, and the distance
    /// itself where a table has them all. It works on one thread; [`ask_each`](Self::ask_each) shares it out.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn lower_bounds(&self, boards: Boards, bounds: &mut Vec<Option<u32>>) -> Result<()> {
        if !self.plan.needs_search() {
            return self.distances(boards, bounds);
        }
        bounds.clear();
        Error::check_size(self.rules().size(), boards.size())?;
        let cancel = Cancel::start(self.limits.untimed());
        let estimate_all = || {
            let method = self.method()?;
            let probe = self.plan.probe(&method);
            let estimate = |board| {
                cancel.check()?;
                self.is_solvable(&board).then(|| probe.estimate(&board)).transpose()
            };
            boards.iter().map(estimate).collect()
        };
        // No bound is given out before the table's file is known not to have changed.
        *bounds = self.plan.watch(estimate_all)?;
        Ok(())
    }

    /// `None` also where looking for the table fails, which the boards then meet one by one.
    fn bulk_table(&self, boards: Boards) -> Option<Exact<'t>> {
        let is_needed =
            self.plan.known().is_some() || boards.iter().any(|board| self.is_solvable(&board));
        is_needed.then(|| self.plan.exact_at_hand(self.limits).ok()?)?
    }

    /// Threads take single boards where those need a search, and otherwise large parts of the block.
    /// `ask` is given an empty list each time.
    fn share_out<L: List>(
        &self,
        boards: Boards,
        list: &mut L,
        ask: impl Fn(&Self, Boards, &mut L) -> Result<()> + Sync,
    ) -> Result<()> {
        list.clear();
        Error::check_size(self.rules().size(), boards.size())?;
        // The files are looked at once for each part, which spares each board two system calls.
        let unwatched = Self { plan: self.plan.unwatched(), ..*self };
        let ask = |boards: Boards, list: &mut L| {
            self.plan.check_files()?;
            let result = ask(&unwatched, boards, list);
            // It may have read a file while it was being written into.
            self.plan.check_files().inspect_err(|_| list.clear()).and(result)
        };
        let is_searched = !self.plan.may_look_up();
        let share = if is_searched { 1 } else { BOARDS_PER_TASK };
        if boards.len() <= share {
            return ask(boards, list);
        }
        let threads = thread_count(self.limits.threads);
        let jobs_per_thread = if is_searched { SEARCHES_AHEAD } else { 2 };
        let mut jobs = Vec::new();
        jobs.resize_with(threads * jobs_per_thread, || (boards, L::default(), None));
        let mut parts = boards.chunks(share);
        in_order(
            threads,
            &mut jobs,
            |(part, ..)| parts.next().map(|next| *part = next).is_some(),
            |(part, filled, error)| {
                filled.clear();
                *error = ask(*part, filled).err().map(Box::new);
            },
            |(_, filled, error)| {
                list.append(filled);
                error.take().map_or(Ok(()), |error| Err(*error))
            },
        )
    }
}

/// What a block question fills.
trait List: Default + Send {
    fn clear(&mut self);
    fn append(&mut self, more: &Self);
}

impl<T: Copy + Send> List for Vec<T> {
    fn clear(&mut self) {
        self.clear();
    }

    fn append(&mut self, more: &Self) {
        self.extend_from_slice(more);
    }
}

impl List for Answers {
    fn clear(&mut self) {
        self.clear();
    }

    fn append(&mut self, more: &Self) {
        self.append(more);
    }
}
