//! Raises the bound until a solution fits, and shares each long round among the idle threads.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{
    heuristic::{Descent, Heuristic},
    pruner::{PRUNED, Pruner},
};
use crate::{
    puzzle::{Board, Move, Order, Size},
    support::{Cancel, in_order, thread_count},
    table::{Error, Result},
};

/// A shorter search is over before it could be split.
const NODES_BEFORE_SPLITTING: u64 = if cfg!(test) { 100 } else { 300_000 };
const SUBTREES_PER_THREAD: usize = 256;

/// The threads of this process that are searching. It decides how many help, never what is found.
static BUSY: AtomicUsize = AtomicUsize::new(0);

struct Busy(usize);

impl Busy {
    fn add(threads: usize) -> Self {
        BUSY.fetch_add(threads, Relaxed);
        Self(threads)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.0, Relaxed);
    }
}

/// The searches that one question needs. It is asked only about boards that can reach the goal.
pub(crate) struct Search<'t> {
    heuristic: Box<dyn Heuristic + 't>,
    cancel: Cancel<'t>,
    nodes: AtomicU64,
    /// Whether the distance of the question's own board is known.
    is_settled: AtomicBool,
}

struct Subtree {
    path: Vec<Move>,
    board: Board,
    state: u16,
}

/// No board is farther from any goal. On 4x4, it is 80 to a goal with its blank in a corner, and two
/// moves from there; elsewhere, placing the tiles one by one takes fewer.
fn farthest(size: Size) -> u32 {
    if size == Size::FIFTEEN_PUZZLE {
        82
    } else {
        (8 * size.cells() * (size.rows() + size.cols())) as u32
    }
}

impl<'t> Search<'t> {
    pub fn new(heuristic: Box<dyn Heuristic + 't>, cancel: Cancel<'t>) -> Self {
        Self { heuristic, cancel, nodes: AtomicU64::new(0), is_settled: AtomicBool::new(false) }
    }

    /// The shortest solution that sorts first.
    pub fn answer(&self, board: &Board, order: Order) -> Result<Vec<Move>> {
        // Every solution's length has the parity of the estimate.
        for bound in (self.heuristic.estimate(board)?..=farthest(board.size())).step_by(2) {
            if !self.is_settled.load(Relaxed) {
                self.cancel.lower_bound.store(bound, Relaxed);
            }
            if let Some(moves) = self.within(board, bound, order)? {
                self.is_settled.store(true, Relaxed);
                return Ok(moves);
            }
        }
        Err(Error::damaged("its estimates rule out every solution"))
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer. Pruning keeps the
    /// first shortest solution from `next`, so it hides none of the moves that lead nearer.
    pub fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        Ok(self.heuristic.estimate(next)? < distance
            && self.within(next, distance - 1, Order::default())?.is_some())
    }

    /// The first solution of `bound` moves, given that there is none shorter.
    fn within(&self, board: &Board, bound: u32, order: Order) -> Result<Option<Vec<Move>>> {
        self.cancel.check()?;
        let (nodes, _busy) = (self.nodes.load(Relaxed), Busy::add(1));
        let descent = Descent {
            order,
            pruner: Pruner::worth_having(order, nodes),
            cancel: &self.cancel,
            nodes: &self.nodes,
            subtree: 0,
            earliest_end: &AtomicUsize::new(usize::MAX),
        };
        let threads = if nodes < NODES_BEFORE_SPLITTING {
            1
        } else {
            thread_count(self.cancel.limits.threads)
        };
        let subtrees =
            self.subtrees(board, bound, &descent, (threads - 1) * SUBTREES_PER_THREAD)?;
        let search = |number: usize| -> Result<Option<Vec<Move>>> {
            let Subtree { path, board, state } = &subtrees[number];
            let descent = Descent { subtree: number, ..descent };
            let rest = self.heuristic.descend(board, *state, bound - path.len() as u32, &descent);
            if !matches!(rest, Ok(None)) {
                descent.earliest_end.fetch_min(number, Relaxed);
            }
            Ok(rest?.map(|rest| [&path[..], &rest].concat()))
        };
        let mut numbers = 0..subtrees.len();
        while !numbers.is_empty() {
            // While other boards keep the threads busy, this one takes a subtree at a time.
            let helpers = Busy::add(threads.saturating_sub(BUSY.load(Relaxed)));
            let count = if helpers.0 == 0 { 1 } else { numbers.len() };
            let mut taken = numbers
                .by_ref()
                .take(count)
                .take_while(|&number| number < descent.earliest_end.load(Relaxed));
            let ended = in_order(
                1 + helpers.0,
                &mut Vec::from_iter((0..count).map(|_| (0, None))),
                |(number, _)| taken.next().map(|next| *number = next).is_some(),
                |(number, end)| *end = search(*number).map_err(Box::new).transpose(),
                |(_, end)| end.take().map_or(Ok(()), Err),
            );
            match ended {
                Ok(()) => {}
                Err(Ok(moves)) if moves.len() as u32 == bound => return Ok(Some(moves)),
                Err(Ok(_)) => return Err(Error::damaged("an estimate is too high")),
                Err(Err(error)) => return Err(*error),
            }
        }
        Ok(None)
    }

    /// The nodes of the first level that has `least` of them, in order.
    fn subtrees(
        &self,
        board: &Board,
        bound: u32,
        descent: &Descent,
        least: usize,
    ) -> Result<Vec<Subtree>> {
        let mut level = vec![Subtree { path: Vec::new(), board: *board, state: 0 }];
        for depth in 1..bound / 2 {
            if level.len() >= least {
                break;
            }
            for parent in std::mem::take(&mut level) {
                for way in descent.order.moves() {
                    let state = descent.pruner.after(parent.state, way);
                    if let Some(board) = parent.board.step(way)
                        && state != PRUNED
                        && depth + self.heuristic.estimate(&board)? <= bound
                    {
                        level.push(Subtree {
                            path: [&parent.path[..], &[way]].concat(),
                            board,
                            state,
                        });
                    }
                }
            }
        }
        Ok(level)
    }
}
