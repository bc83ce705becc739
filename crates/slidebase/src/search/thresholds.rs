//! When a search turns to the aids that only a long one can repay.

/// Each is a number of nodes that a question has generated. They change its cost, never its answer.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    /// A thread reports its nodes, and asks whether to go on, each time that it has made so many.
    pub between_checks: u64,
    /// Rounds are shared among threads. A shorter search is over before it could be split.
    pub threads: u64,
    /// Each stronger pruner is built.
    pub pruners: [u64; 3],
    /// The beam runs at each effort. The nodes before a turn take many times as long as the turn.
    pub beams: [u64; 4],
    /// The tables of coarser goals are built.
    pub guides: u64,
    /// A 5x5 table's collection is used, which first costs a checksum for each pattern. Each time as
    /// many nodes pay for as many patterns again.
    pub collection: u64,
    /// All of a pattern table is checked at once, which spares each later look-up its own check.
    pub checksum: u64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            between_checks: 1 << 15,
            threads: 600_000,
            pruners: [20_000, 800_000, 16_000_000],
            beams: [8 << 20, 64 << 20, 512 << 20, 8 << 30],
            guides: 1 << 20,
            collection: 1 << 22,
            checksum: 1 << 25,
        }
    }
}
