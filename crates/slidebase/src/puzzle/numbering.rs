//! Alike tiles can be told apart in several ways. Each such numbering makes a plain puzzle.

use super::marks::Mark;
use crate::puzzle::{Board, FACTORIAL, Rank, Rules};

/// Up to so many numberings are compared one by one.
const FEW: u64 = 720;

impl Rules {
    /// The tiles of each class, rising.
    fn alike_tiles(&self) -> Vec<Vec<u8>> {
        let mut groups = vec![Vec::new(); self.size().cells()];
        for (tile, &class) in self.class_by_tile().iter().enumerate().skip(1) {
            groups[usize::from(class)].push(tile as u8);
        }
        groups.retain(|tiles| tiles.len() > 1);
        groups
    }

    /// A plain goal for each cell where the blank may end.
    pub(crate) fn goals(&self) -> Vec<Board> {
        let with_blank_in = |cell| {
            let mut goal = self.goal;
            goal.pull(cell);
            goal
        };
        self.classes().cells(0).map(with_blank_in).collect()
    }

    /// The number of boards that meet the goal.
    pub(crate) fn numbering_count(&self) -> u64 {
        let orders = self.alike_tiles().into_iter().map(|tiles| orders_of(&tiles));
        orders.fold(self.classes().cells(0).count() as u64, u64::saturating_mul)
    }

    /// The board, with its alike tiles in every order.
    pub(crate) fn numberings(&self, board: &Board) -> impl Iterator<Item = Board> + use<> {
        let groups = self.alike_tiles();
        let count = groups.iter().map(|tiles| orders_of(tiles)).fold(1, u64::saturating_mul);
        let board = *board;
        let cells = board.cells_by_tile();
        (0..count).map(move |mut number| {
            let mut tiles = board.tiles().to_vec();
            for group in &groups {
                let orders = orders_of(group);
                for (&old, new) in group.iter().zip(Rank::new(number % orders).order(group)) {
                    tiles[usize::from(cells[usize::from(old)])] = new;
                }
                number /= orders;
            }
            Board::from_permutation(board.size(), &tiles)
        })
    }

    /// The one numbering that stands for them all: alike tiles rise in reading order.
    pub(crate) fn canonical(&self, board: &Board) -> Board {
        self.renumbered(board, |_, _| true)
    }

    /// [`canonical`](Self::canonical), but tiles that the goal does not name stay as they are.
    pub(crate) fn as_shown(&self, board: &Board) -> Board {
        self.renumbered(board, |mark, _| mark != Mark::Any)
    }

    /// Lays each class's tiles in reading order, once `arrange` has ordered them and given true.
    pub(crate) fn renumbered(
        &self,
        board: &Board,
        mut arrange: impl FnMut(Mark, &mut [u8]) -> bool,
    ) -> Board {
        if self.has_plain_goal() {
            return *board;
        }
        let mut tiles = board.tiles().to_vec();
        for mut group in self.alike_tiles() {
            if arrange(self.mark_of(group[0]), &mut group) {
                let cells = (0..tiles.len()).filter(|&cell| group.contains(&board.tiles()[cell]));
                for (cell, &tile) in cells.zip(&group) {
                    tiles[cell] = tile;
                }
            }
        }
        Board::from_permutation(board.size(), &tiles)
    }

    /// A numbering of a solvable board, and a plain goal that it can reach, with little between them.
    pub(crate) fn near_numbering(&self, board: &Board) -> (Board, Board) {
        let goals = self.goals();
        if self.numbering_count() <= FEW {
            let pairs = goals
                .iter()
                .flat_map(|&goal| self.numberings(board).map(move |start| (start, goal)));
            let solvable = pairs.filter(|(start, goal)| start.can_reach(goal));
            let nearest = solvable.min_by_key(|(start, goal)| start.manhattan(goal));
            return nearest.unwrap_or((*board, self.goal));
        }
        let size = self.size();
        let nearest =
            goals.into_iter().min_by_key(|goal| size.taxicab(goal.blank(), board.blank()));
        let goal = nearest.unwrap_or(self.goal);
        let mut tiles = board.tiles().to_vec();
        let mut neighbours = None;
        for group in self.alike_tiles() {
            let cells_in = |board: &Board| {
                Vec::from_iter(
                    (0..size.cells()).filter(|&cell| group.contains(&board.tiles()[cell])),
                )
            };
            let cells = cells_in(board);
            let homes = cells_in(&goal);
            // The nearest tile and home are matched first.
            let mut pairs = Vec::from_iter(pairs_of(&cells, &homes));
            pairs.sort_by_key(|&(cell, home)| size.taxicab(cell, home));
            let mut is_matched = vec![[false; 2]; size.cells()];
            for (cell, home) in pairs {
                if !is_matched[cell][0] && !is_matched[home][1] {
                    tiles[cell] = goal.tiles()[home];
                    is_matched[cell][0] = true;
                    is_matched[home][1] = true;
                }
            }
            let others = pairs_of(&cells, &cells).filter(|(cell, other)| cell != other);
            neighbours =
                others.chain(neighbours).min_by_key(|&(cell, other)| size.taxicab(cell, other));
        }
        if let Some((cell, other)) = neighbours
            && !Board::from_permutation(size, &tiles).can_reach(&goal)
        {
            tiles.swap(cell, other);
        }
        (Board::from_permutation(size, &tiles), goal)
    }
}

fn orders_of(tiles: &[u8]) -> u64 {
    FACTORIAL.get(tiles.len()).copied().unwrap_or(u64::MAX)
}

fn pairs_of(firsts: &[usize], seconds: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| (first, second)))
}
