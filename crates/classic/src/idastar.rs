//! IDA*: depth-first search under a bound that grows. It holds only the current path.

use std::time::Instant;

use slidebase::Move;

use crate::node::Node;
use crate::{Error, Heuristic, search::Effort};

struct Descent<'a> {
    goal: Node,
    heuristic: Heuristic,
    bound: u32,
    deadline: Option<Instant>,
    path: Vec<Move>,
    effort: &'a mut Effort,
}

pub fn search(
    start: Node,
    goal: Node,
    heuristic: Heuristic,
    deadline: Option<Instant>,
    effort: &mut Effort,
) -> Result<Vec<Move>, Error> {
    let bound = heuristic.of_tiles(start.tiles());
    let mut descent = Descent { goal, heuristic, bound, deadline, path: Vec::new(), effort };
    while !descent.reaches_goal(start)? {
        // A move changes the moves made and the estimate by one each, so their sum by 0 or 2.
        descent.bound += 2;
    }
    Ok(descent.path)
}

impl Descent<'_> {
    fn reaches_goal(&mut self, board: Node) -> Result<bool, Error> {
        if self.path.len() as u32 + self.heuristic.of_tiles(board.tiles()) > self.bound {
            return Ok(false);
        }
        self.effort.holding(self.path.len() + 1);
        if board == self.goal {
            return Ok(true);
        }
        if self.effort.expanded.is_multiple_of(1 << 16)
            && self.deadline.is_some_and(|end| Instant::now() > end)
        {
            return Err(Error::Timeout { lower_bound: self.bound });
        }
        for (way, next) in self.effort.expand(board) {
            if self.path.last() != Some(&way.opposite()) {
                self.path.push(way);
                if self.reaches_goal(next)? {
                    return Ok(true);
                }
                self.path.pop();
            }
        }
        Ok(false)
    }
}
