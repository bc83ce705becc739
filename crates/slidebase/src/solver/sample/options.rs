//! What a sampler is asked for.

use std::ops::RangeInclusive;

use super::split::Split;

/// Which boards a [`Sampler`](crate::Sampler) draws from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Population {
    /// Those that can reach the goal, but for the goal itself.
    #[default]
    Solvable,
    /// Those that cannot reach the goal.
    Unsolvable,
    /// Those whose distance is in the range.
    AtDistance(RangeInclusive<u32>),
    /// Those at each distance in the range in turn, with `count` drawn at each.
    AtEachDistance(RangeInclusive<u32>),
    /// The ends of random walks of so many moves from the goal, up to a million. No move undoes the one
    /// before it, and a walk that comes back to the goal is drawn again. It needs no table or search.
    Walk(u32),
}

/// What a [`Sampler`](crate::Sampler) draws.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SampleOptions {
    /// The boards to draw from.
    pub population: Population,
    /// How many to draw; 1 by default.
    pub count: u64,
    /// Whether no board may come twice. Those that differ only in alike or unnamed tiles count as one.
    pub distinct: bool,
    /// Where there are too few distinct boards, take all there are. See [`Sampler::shortfalls`](crate::Sampler::shortfalls).
    pub up_to: bool,
    /// Draw only from this part of the boards. See [`Rules::split_of`](crate::Rules::split_of).
    pub split: Option<Split>,
    /// A seed gives the same boards on every platform, from every table, and in every later release.
    pub seed: u64,
}

impl Default for SampleOptions {
    fn default() -> Self {
        Self {
            population: Population::default(),
            count: 1,
            distinct: false,
            up_to: false,
            split: None,
            seed: 0,
        }
    }
}
