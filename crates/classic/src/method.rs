//! The methods' names and limits.

use std::fmt;

use slidebase::Size;

/// A rung of the ladder. It prints as its name, such as `bfs-map`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Method {
    /// Breadth-first search with strings in an ordered map, and paths stored whole.
    BfsMap,
    /// Breadth-first search with visited marks and parent moves in arrays by Cantor rank.
    BfsRank,
    /// One backward search, then look-ups.
    Table,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A* counting misplaced tiles, with a binary heap.
    AstarMisplaced,
    /// A* with Manhattan distance and a plain open list.
    AstarManhattan,
    /// A* with Manhattan distance and a binary heap.
    AstarHeap,
    /// IDA* with Manhattan distance.
    Idastar,
}

impl Method {
    /// The methods, in the order in which they are taught.
    pub const ALL: &[Self] = &[
        Self::BfsMap,
        Self::BfsRank,
        Self::Table,
        Self::Bidirectional,
        Self::AstarMisplaced,
        Self::AstarManhattan,
        Self::AstarHeap,
        Self::Idastar,
    ];

    /// The name that `query compare --method` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BfsMap => "bfs-map",
            Self::BfsRank => "bfs-rank",
            Self::Table => "table",
            Self::Bidirectional => "bidirectional",
            Self::AstarMisplaced => "astar-misplaced",
            Self::AstarManhattan => "astar-manhattan",
            Self::AstarHeap => "astar-heap",
            Self::Idastar => "idastar",
        }
    }

    /// Whether the method takes boards of this size.
    pub const fn fits(self, size: Size) -> bool {
        size.cells() <= self.most_cells()
    }

    pub(crate) const fn most_cells(self) -> usize {
        match self {
            // At ten cells the first needs gigabytes, and the second scans its list for minutes.
            Self::BfsMap | Self::AstarManhattan => 9,
            // It holds only one path, so time alone limits it.
            Self::Idastar => 16,
            _ => 10,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
