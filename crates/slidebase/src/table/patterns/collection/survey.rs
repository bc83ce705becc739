//! A sample of one round's tree, which shows the partitions that would cut off most of it.
//!
//! The tree is grown level by level, and each level is thinned to a few nodes. A node that stays also
//! counts for those that were dropped, so its weight estimates a number of nodes in the whole tree.

use super::{pool::Pool, walk::KnownDistances};
use crate::{
    puzzle::{Board, Move},
    support::Cancel,
    table::Result,
};

/// Each spare move makes a subtree about so many times as large.
const GROWTH: f32 = 2.5;
/// The survey ends at a level that has so small a share of the fullest one's nodes.
const LEAST_SHARE: f32 = 0.1;

/// A node of the sample.
pub(super) struct Finding {
    /// The number of nodes that it stands for.
    pub weight: f32,
    /// Whether each of the pool's partitions cuts it off.
    pub is_cut_by: Vec<bool>,
}

struct Node {
    board: Board,
    last: Option<Move>,
    /// One for each of the pool's views.
    distances: Vec<u8>,
    weight: f32,
}

/// Samples the tree of a search for `bound` moves, with `width` nodes on each level.
pub(super) fn survey(
    pool: &Pool,
    board: &Board,
    bound: u32,
    width: usize,
    known: &KnownDistances,
    cancel: &Cancel,
) -> Result<Vec<Finding>> {
    let seen = pool.seen(board);
    let distances =
        pool.views.iter().map(|&view| pool.distance(view, &seen, known)).collect::<Result<_>>()?;
    let mut level = vec![Node { board: *board, last: None, distances, weight: 1.0 }];
    let mut findings = Vec::new();
    let mut fullest = 0f32;
    for left in (0..bound).rev() {
        cancel.check()?;
        level = thinned(
            pool,
            level.iter().flat_map(|node| children(pool, node)).collect(),
            left,
            width,
        );
        let mut likely = 0.0;
        for Node { distances, weight, .. } in &level {
            let is_cut_by =
                Vec::from_iter(estimates(pool, distances).map(|estimate| estimate > left));
            // A node that many partitions cut off is in few searches' trees.
            likely += weight / (1 + is_cut_by.iter().filter(|&&is_cut| is_cut).count()) as f32;
            findings.push(Finding { weight: *weight, is_cut_by });
        }
        fullest = fullest.max(likely);
        if likely <= fullest * LEAST_SHARE {
            break;
        }
    }
    Ok(findings)
}

fn children(pool: &Pool, parent: &Node) -> impl Iterator<Item = Node> {
    let ways = Move::ALL.into_iter().filter(|way| parent.last != Some(way.opposite()));
    ways.filter_map(|way| {
        let board = parent.board.step(way)?;
        let mut distances = parent.distances.clone();
        pool.follow(&mut distances, board.tiles()[parent.board.blank()], &board);
        Some(Node { board, last: Some(way), distances, weight: parent.weight })
    })
}

/// Each partition's sum.
fn estimates(pool: &Pool, distances: &[u8]) -> impl Iterator<Item = u32> {
    pool.partitions.iter().map(|views| views.iter().map(|&view| u32::from(distances[view])).sum())
}

/// Keeps about `width` nodes. Each has a chance that goes by its weight and by the size of its subtree.
fn thinned(pool: &Pool, mut level: Vec<Node>, left: u32, width: usize) -> Vec<Node> {
    level.retain(|node| estimates(pool, &node.distances).any(|estimate| estimate <= left));
    let powers: [f32; 64] = std::array::from_fn(|spare| GROWTH.powi(-(spare as i32)));
    // The highest estimates have the most say in a subtree's size.
    let worth = |node: &Node| {
        let spares =
            estimates(pool, &node.distances).map(|estimate| (left + 16).saturating_sub(estimate));
        node.weight / spares.map(|spare| powers[spare.min(63) as usize]).sum::<f32>()
    };
    let worths = Vec::from_iter(level.iter().map(worth));
    let fair_share = worths.iter().sum::<f32>() / width as f32;
    // The chances add up, and a node stays each time that they pass 1. So it needs no random numbers.
    let mut owed = 0.5;
    let mut kept = Vec::new();
    for (node, worth) in level.into_iter().zip(worths) {
        let chance = (worth / fair_share).min(1.0);
        owed += chance;
        if owed >= 1.0 {
            owed -= 1.0;
            kept.push(Node { weight: node.weight / chance, ..node });
        }
    }
    kept
}
