//! Which moves the rules allow, and what they lead to.

use super::board::blank_of;
use crate::puzzle::{Board, Boards, Move, Order, Rules, Slide};

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} leaves the board")]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its number, from 1.
    pub number: usize,
    /// Among [`Boards`], the index of its board.
    pub board: usize,
}

impl Rules {
    /// The most tiles that one move can push this way, with the blank in this cell. All the methods
    /// below agree with it.
    #[inline]
    pub(crate) fn reach(&self, blank: usize, way: Move) -> usize {
        self.metric().reach(self.size(), blank, way)
    }

    fn allows(&self, blank: usize, way: Move) -> bool {
        self.reach(blank, way) > 0
    }

    /// Each legal move and where it leads: by `order`, and then fewer tiles first.
    pub(crate) fn successors(&self, board: &Board, order: Order) -> Vec<(Slide, Board)> {
        board.successors(order, |way| self.reach(board.blank(), way))
    }

    /// The legal moves of a board of the rules' size, in the default order.
    pub fn legal_moves(&self, board: &Board) -> impl Iterator<Item = Move> + Clone + use<> {
        let bit = |way: Move| u8::from(self.allows(board.blank(), way)) << way.code();
        Order::default().among(Move::ALL.into_iter().map(bit).sum())
    }

    /// Makes the move in place, if it is legal, and gives the tile that it pushed.
    #[inline]
    pub(crate) fn slide(&self, board: &mut Board, way: Move) -> Option<u8> {
        self.allows(board.blank(), way).then(|| board.slide(way))?
    }

    /// Makes the moves in place up to the first illegal one, and counts them.
    #[inline]
    pub(crate) fn slide_all(&self, board: &mut Board, moves: &[Move]) -> usize {
        // Under every metric, only the edge of the board stops a single step.
        board.slide_all(moves)
    }

    /// A board of the rules' size after these moves.
    ///
    /// # Errors
    /// At the first illegal move.
    pub fn play(&self, board: &Board, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = *board;
        let made = self.slide_all(&mut board, moves);
        if made == moves.len() {
            Ok(board)
        } else {
            Err(IllegalMove { number: made + 1, board: 0 })
        }
    }

    /// The moves up to the first board that meets the goal. `None` where none does.
    pub(crate) fn up_to_goal<'m>(&self, start: &Board, moves: &'m [Move]) -> Option<&'m [Move]> {
        let mut board = *start;
        let mut made = 0;
        while !self.is_met(&board) {
            self.slide(&mut board, *moves.get(made)?)?;
            made += 1;
        }
        Some(&moves[..made])
    }

    /// By the blank's cell, whether each of [`Move::ALL`] is legal.
    fn legal_by_cell(&self) -> Vec<[bool; 4]> {
        (0..self.size().cells()).map(|cell| Move::ALL.map(|way| self.allows(cell, way))).collect()
    }

    /// For each board of the rules' size, whether each of [`Move::ALL`] is legal.
    pub fn legal_masks<'b>(
        &self,
        boards: Boards<'b>,
    ) -> impl ExactSizeIterator<Item = [bool; 4]> + use<'b> {
        let legal = self.legal_by_cell();
        boards.tiles().map(move |tiles| legal[usize::from(blank_of(tiles))])
    }

    /// Writes the tiles of each board after its own moves, which `moves_of` gives for its index.
    ///
    /// # Errors
    /// At the first illegal move.
    ///
    /// # Panics
    /// Where `played` is not as long as [`all_tiles`](Boards::all_tiles).
    pub fn play_each<M: IntoIterator<Item = Move>>(
        &self,
        boards: Boards,
        mut moves_of: impl FnMut(usize) -> M,
        played: &mut [u8],
    ) -> Result<(), IllegalMove> {
        let size = boards.size();
        let legal = self.legal_by_cell();
        played.copy_from_slice(boards.all_tiles());
        for (board, tiles) in played.chunks_exact_mut(size.cells()).enumerate() {
            let mut blank = usize::from(blank_of(tiles));
            for (number, way) in (1..).zip(moves_of(board)) {
                if !legal[blank][way.code()] {
                    return Err(IllegalMove { number, board });
                }
                let next = blank.wrapping_add_signed(size.stride(way));
                tiles.swap(blank, next);
                blank = next;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Metric;

    #[test]
    fn all_moves_at_once_are_each_in_turn() {
        for goal in ["1 2/3 0", "1 0 2/3 4 5", "1 2 3/4 0 5/6 7 8/9 10 11"] {
            let goal: Board = goal.parse().unwrap();
            for metric in [Metric::Single, Metric::Multi] {
                let rules = Rules::new(&goal).with_metric(metric);
                for code in 0..1 << 12 {
                    let moves = [0, 2, 4, 6, 8, 10].map(|shift| Move::ALL[code >> shift & 3]);
                    let (mut quick, mut plain) = (goal, goal);
                    let made = moves.iter().map_while(|&way| rules.slide(&mut plain, way)).count();
                    assert_eq!((rules.slide_all(&mut quick, &moves), quick), (made, plain));
                }
            }
        }
    }
}
