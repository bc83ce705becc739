//! The eight classic ways to solve the 8-puzzle, from plain breadth-first search to IDA*.
//!
//! They are written to be read and compared. To just solve boards, use the `slidebase` crate.
//!
//! ```
//! use slidebase::{Board, Goal};
//! use slidebase_classic::{Ladder, Method};
//!
//! let board: Board = "2 3 4 1 5 x 7 6 8".parse()?;
//! let goal = Goal::BlankLast.board(board.size())?;
//! let mut ladder = Ladder::new();
//! let blind = ladder.solve(Method::BfsRank, &board, &goal)?;
//! let guided = ladder.solve(Method::AstarHeap, &board, &goal)?;
//! assert_eq!(guided.moves.map(|moves| moves.len()), Some(19));
//! assert!(guided.expanded < blind.expanded / 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod astar;
mod bfs;
mod bidirectional;
mod error;
mod heuristic;
mod idastar;
mod ladder;
mod method;
mod node;
mod search;

pub use error::Error;
pub use heuristic::Heuristic;
pub use ladder::{Building, Ladder, Outcome};
pub use method::Method;
