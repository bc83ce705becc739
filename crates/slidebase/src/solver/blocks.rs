//! Questions about many boards at once.

use super::ask::{Solver, Source};
use crate::{
    puzzle::{Answers, Board, Boards, GoalMap, Move, Order},
    support::{in_order, thread_count},
    table::{FullTable, Memos, Result, View, recall_distances},
};

/// Fewer boards have too few cache misses to overlap.
const FEWEST_IN_LOCKSTEP: usize = 8;
const BOARDS_PER_TASK: usize = 1 << 15;

/// A board's distance, and the moves that keep to a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMoves {
    distance: u32,
    moves: u8,
}

impl BestMoves {
    /// The moves left.
    pub fn distance(self) -> u32 {
        self.distance
    }

    /// Whether this move is one of the best.
    pub fn contains(self, way: Move) -> bool {
        self.moves >> way.code() & 1 != 0
    }

    /// The best moves, sorted by `order`. There are none at the goal.
    pub fn in_order(self, order: Order) -> impl Iterator<Item = Move> + Clone {
        order.among(self.moves)
    }
}

/// What a block question fills.
trait Sink: Default + Send {
    fn clear(&mut self);
    fn append(&mut self, more: &Self);
}

impl<T: Copy + Send> Sink for Vec<T> {
    fn clear(&mut self) {
        self.clear();
    }

    fn append(&mut self, more: &Self) {
        self.extend_from_slice(more);
    }
}

impl Sink for Answers {
    fn clear(&mut self) {
        self.clear();
    }

    fn append(&mut self, more: &Self) {
        self.append(more);
    }
}

/// A full table that serves the goal, with its memos and the map to its own goal.
type Exact<'t> = (FullTable<'t>, &'t Memos, GoalMap);

/// Each of these fills its last argument with what the question about one board would give for each
/// in turn. After an error, that holds the answers of the boards before the one that failed.
impl<'t> Solver<'t> {
    /// [`solve`](Self::solve) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn answers(&self, boards: Boards, answers: &mut Answers) -> Result<()> {
        self.share_out(boards, answers, |boards, answers| self.push_answers(boards, answers))
    }

    fn push_answers(&self, boards: Boards, answers: &mut Answers) -> Result<()> {
        let Some((table, memos, map)) = self.exact_for(boards) else {
            return boards.iter().try_for_each(|board| {
                self.solve(&board).map(|moves| answers.push(moves.as_deref()))
            });
        };
        let order = map.order(self.order);
        match table.answer_memo(memos, boards, order) {
            Some(memo) => table.recall_answers(memo, boards, &map, order, answers),
            None if boards.len() >= FEWEST_IN_LOCKSTEP => {
                table.walk_in_lockstep(boards, &map, order, answers)
            }
            None => boards.tiles().try_for_each(|tiles| {
                table.push_answer(table.ranking.cursor(tiles, &map), &map, order, answers)
            }),
        }
    }

    /// [`distance`](Self::distance) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn distances(&self, boards: Boards, distances: &mut Vec<Option<u32>>) -> Result<()> {
        self.share_out(boards, distances, |boards, distances| {
            self.push_distances(boards, distances)
        })
    }

    fn push_distances(&self, boards: Boards, distances: &mut Vec<Option<u32>>) -> Result<()> {
        let Some((table, memos, map)) = self.exact_for(boards) else {
            return boards.iter().try_for_each(|board| {
                self.distance(&board).map(|distance| distances.push(distance))
            });
        };
        if !table.is_vouched_for() {
            let mut answers = Answers::default();
            let result = table.walk_in_lockstep(boards, &map, Order::default(), &mut answers);
            distances.extend(answers.iter().map(|answer| Some(answer?.letters().len() as u32)));
            return result;
        }
        let recalled = table
            .answer_memo(memos, boards, Order::default())
            .map_or(0, |memo| recall_distances(memo, boards, &map, distances));
        for tiles in boards.tiles().skip(recalled) {
            distances.push(table.distance_if_solvable(&table.ranking.cursor(tiles, &map))?);
        }
        Ok(())
    }

    /// [`hint`](Self::hint) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn best_moves(&self, boards: Boards, best: &mut Vec<Option<BestMoves>>) -> Result<()> {
        self.share_out(boards, best, |boards, best| {
            let Some((table, _, map)) =
                self.exact_for(boards).filter(|(table, ..)| table.is_vouched_for())
            else {
                for board in boards.iter() {
                    best.push(
                        self.oracle_for(&board)?
                            .map(|oracle| {
                                let distance = oracle.distance(&board)?;
                                Result::<_>::Ok(BestMoves {
                                    distance,
                                    moves: oracle.nearer_moves(&board, distance)?,
                                })
                            })
                            .transpose()?,
                    );
                }
                return Ok(());
            };
            for cursor in boards.tiles().map(|tiles| table.ranking.cursor(tiles, &map)) {
                best.push(match table.distance_if_solvable(&cursor)? {
                    Some(distance) => Some(BestMoves {
                        distance,
                        moves: map.moves_back(table.nearer_moves(&cursor, distance)?),
                    }),
                    None => None,
                });
            }
            Ok(())
        })
    }

    /// [`count_solutions`](Self::count_solutions) for each board.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solution_counts(&self, boards: Boards, counts: &mut Vec<u64>) -> Result<()> {
        self.share_out(boards, counts, |boards, counts| {
            let remembered = self.exact_for(boards).and_then(|(table, memos, map)| {
                Some((table, table.count_memo(memos, boards)?, map))
            });
            for tiles in boards.tiles() {
                let recalled = remembered.as_ref().and_then(|(table, memo, map)| {
                    match table.ranking.cursor(tiles, map) {
                        cursor if cursor.is_solvable => {
                            Some(memo[cursor.rank as usize]).filter(|&count| count > 0)
                        }
                        _ => Some(0),
                    }
                });
                counts.push(match recalled {
                    Some(count) => count,
                    None => self.count_solutions(&Board::from_permutation(boards.size(), tiles))?,
                });
            }
            Ok(())
        })
    }

    /// `None` also where looking for the table fails, which the boards then meet one by one.
    #[inline]
    fn exact_for(&self, boards: Boards) -> Option<Exact<'t>> {
        let is_needed = matches!(self.source, Source::Table(_))
            || boards.iter().any(|board| board.can_reach(&self.goal));
        let served = is_needed.then(|| self.served().ok())???;
        match served.table.view() {
            View::Full(table) => Some((table, &served.table.facts.memos, served.map)),
            _ => None,
        }
    }

    /// Threads take whole boards where those need a search, and otherwise large parts of the block.
    fn share_out<S: Sink>(
        &self,
        boards: Boards,
        sink: &mut S,
        ask: impl Fn(Boards, &mut S) -> Result<()> + Sync,
    ) -> Result<()> {
        sink.clear();
        self.check_size(boards.size())?;
        let (share, ahead) =
            if boards.size().has_full_table() { (BOARDS_PER_TASK, 2) } else { (1, 256) };
        if boards.len() <= share {
            return ask(boards, sink);
        }
        let (threads, mut parts) = (thread_count(self.limits.threads), boards.chunks(share));
        in_order(
            threads,
            &mut Vec::from_iter((0..threads * ahead).map(|_| (boards, S::default(), Ok(())))),
            |(part, ..)| parts.next().map(|next| *part = next).is_some(),
            |(part, filled, result)| {
                filled.clear();
                *result = ask(*part, filled);
            },
            |(_, filled, result)| {
                sink.append(filled);
                std::mem::replace(result, Ok(()))
            },
        )
    }
}
