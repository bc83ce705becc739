//! Hints that always reach the goal. A fresh short search after each move need not lead any nearer,
//! so one solution is followed, and is replaced only by a shorter one.

use super::setup::Solver;
use crate::{
    puzzle::{Board, Move, Moves, Rules, Slide},
    search::Effort,
    support::ParseError,
    table::{Best, Error, Result},
};

/// A board in play, with one solution that is kept up to date.
///
/// The move that [`hint`](Self::hint) gives shortens the solution by one. Any other move lengthens
/// it by one at most. Lengths are in the metric of the rules.
///
/// ```
/// use slidebase::{Board, Effort, Move, Tablebase, raw::Follower};
///
/// let tablebase = Tablebase::new();
/// let solver = tablebase.solver(&"1 2 3/4 5 0".parse::<Board>()?);
/// let board = "1 2 3/0 4 5".parse()?;
/// let mut follower = Follower::new(&solver, &board, Effort::default())?.expect("it is solvable");
/// follower.play(&solver, &[Move::Up])?;
/// assert_eq!(follower.moves().to_string(), "drr");
/// while let Some(slide) = follower.hint() {
///     follower.play(&solver, &Vec::from_iter(slide.moves()))?;
/// }
/// assert_eq!(*follower.board(), solver.goal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    rules: Rules,
    effort: Effort,
    board: Board,
    /// They end at the first board that meets the goal, and none of them undoes the one before.
    moves: Moves,
    /// The board that was last searched has no shorter solution than this.
    searched_bound: u32,
    /// The way from that board to this one. A move that is taken back leaves it, so a proof survives an undo.
    since_search: Vec<Move>,
}

impl Follower {
    /// Follows what [`Solver::solve_fast`] gives at this effort. `None` where the board cannot reach the goal.
    ///
    /// # Errors
    /// As [`Solver::solve_fast`].
    pub fn new(solver: &Solver, board: &Board, effort: Effort) -> Result<Option<Self>> {
        let Some(found) = solver.solve_fast(board, effort)? else {
            return Ok(None);
        };
        let mut follower = Self::along(solver, board, &found.moves, effort)?;
        follower.searched_bound = found.lower_bound;
        Ok(Some(follower))
    }

    /// Follows a solution that is already known, such as that of a saved game. It makes no search.
    ///
    /// # Errors
    /// [`Error::Invalid`], where the moves do not solve the board.
    pub fn along(solver: &Solver, board: &Board, moves: &[Move], effort: Effort) -> Result<Self> {
        let rules = solver.rules().clone();
        Error::check_size(rules.size(), board.size())?;
        if !rules.is_met(&played(&rules, board, moves)?) {
            return Err(ParseError::new("the solution does not end at the goal").into());
        }
        Ok(Self {
            moves: direct(&rules, board, moves.iter().copied()),
            searched_bound: solver.plan.lower_bound(board),
            since_search: Vec::new(),
            board: *board,
            rules,
            effort,
        })
    }

    /// The board as it stands now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the board is to become, and how moves are counted.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The moves that are left. There are none at the goal.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The length of the moves that are left.
    pub fn length(&self) -> u32 {
        self.length_of(&self.moves)
    }

    /// The next move, or `None` at the goal.
    pub fn hint(&self) -> Option<Slide> {
        self.rules.metric().slides(&self.moves).next()
    }

    /// No solution of the board is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        let kept = self.searched_bound.saturating_sub(self.length_of(&self.since_search));
        kept.max(u32::from(!self.moves.is_empty()))
    }

    /// Whether the moves that are left are proved to be a shortest solution. Where they are not, they still may be one.
    pub fn is_shortest(&self) -> bool {
        self.length() == self.lower_bound()
    }

    /// Makes the player's moves. If they leave the solution, it is mended: by the way back to it,
    /// or by a new search if that finds a shorter one.
    ///
    /// # Errors
    /// [`Error::Invalid`] for an illegal move or a solver with other rules,
    /// and those of [`Solver::solve_fast`]. After any error, no move has been made.
    pub fn play(&mut self, solver: &Solver, moves: &[Move]) -> Result<()> {
        self.check_rules(solver)?;
        let mut next = self.clone();
        next.play_without_search(moves)?;
        if !self.moves.starts_with(moves) {
            next.improve(solver)?;
        }
        *self = next;
        Ok(())
    }

    /// Makes the player's moves at once. If they leave the solution, it now starts with the way back.
    ///
    /// # Errors
    /// [`Error::Invalid`] for an illegal move. Then no move has been made.
    pub fn play_without_search(&mut self, moves: &[Move]) -> Result<()> {
        self.board = played(&self.rules, &self.board, moves)?;
        let back = moves.iter().rev().map(|way| way.opposite());
        self.moves = direct(&self.rules, &self.board, back.chain(self.moves.iter().copied()));
        self.since_search = without_undoing(self.since_search.iter().chain(moves).copied());
        Ok(())
    }

    /// Makes a short search from the board, and takes its solution if that is shorter.
    ///
    /// # Errors
    /// Those of [`Solver::solve_fast`], or a solver with other rules. The follower is then unchanged.
    pub fn improve(&mut self, solver: &Solver) -> Result<()> {
        self.check_rules(solver)?;
        if !self.is_shortest()
            && let Some(found) = solver.solve_fast(&self.board, self.effort)?
        {
            self.learn(&found.moves, found.lower_bound);
        }
        Ok(())
    }

    /// Makes sure that the moves are a shortest solution. On a large board, give the solver a timeout.
    ///
    /// # Errors
    /// Those of [`Solver::solve`], or a solver with other rules. The follower is then unchanged.
    pub fn prove(&mut self, solver: &Solver) -> Result<()> {
        self.check_rules(solver)?;
        if !self.is_shortest()
            && let Some(shortest) =
                solver.solve(&self.board).map_err(|error| self.with_own_best(error))?
        {
            self.learn(&shortest, self.length_of(&shortest));
        }
        Ok(())
    }

    /// A search that has ended early may have found nothing as short as the moves that are followed.
    fn with_own_best(&self, error: Error) -> Error {
        error.or_best(|| Some(Best::new(self.moves.to_vec(), self.rules.metric())))
    }

    /// A solution of the same length is not taken, so that steps which a player has seen stay as they are.
    fn learn(&mut self, moves: &[Move], lower_bound: u32) {
        self.searched_bound = lower_bound.max(self.lower_bound());
        self.since_search.clear();
        if self.length_of(moves) < self.length() {
            self.moves = direct(&self.rules, &self.board, moves.iter().copied());
        }
    }

    fn length_of(&self, moves: &[Move]) -> u32 {
        self.rules.metric().length(moves.iter().copied())
    }

    fn check_rules(&self, solver: &Solver) -> Result<()> {
        if *solver.rules() == self.rules {
            return Ok(());
        }
        let cause =
            format!("the follower has {:?}, but the solver {:?}", self.rules, solver.rules());
        Err(ParseError::new(cause).into())
    }
}

fn played(rules: &Rules, board: &Board, moves: &[Move]) -> Result<Board> {
    rules.play(board, moves).map_err(|illegal| ParseError::new(illegal.to_string()).into())
}

/// A solution, without moves that undo each other and without any after the goal is first met.
fn direct(rules: &Rules, board: &Board, solution: impl Iterator<Item = Move>) -> Moves {
    let moves = without_undoing(solution);
    rules.up_to_goal(board, &moves).unwrap_or(&moves).to_vec().into()
}

fn without_undoing(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut kept = Vec::new();
    for way in moves {
        if kept.last() == Some(&way.opposite()) {
            kept.pop();
        } else {
            kept.push(way);
        }
    }
    kept
}
