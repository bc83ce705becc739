//! Chooses the partitions that a search follows. Different boards are best served by different ones.

use super::{
    lanes::{PATTERNS, SIDES, View},
    pool::Pool,
    slack::Partitions,
    survey::Finding,
};

/// Following one more pattern adds about this share to the time of each node.
const COST_OF_A_LANE: f32 = 0.015;

/// Takes, again and again, the partition that cuts off the most of the remaining nodes for the lanes
/// that it adds. The first is taken whatever the findings are, since any one gives the right answer.
pub(super) fn select(pool: &Pool, mut findings: Vec<Finding>) -> Vec<Vec<View>> {
    let mut chosen: Vec<Vec<View>> = Vec::new();
    let mut followed: Vec<View> = Vec::new();
    while chosen.len() < Partitions::BITS as usize {
        let mut best = None;
        for (number, share) in shares_cut(pool, &findings).into_iter().enumerate() {
            let views = pool.partitions[number].iter().map(|&view| pool.views[view]);
            let added = Vec::from_iter(views.filter(|view| !followed.contains(view)));
            let pays = share > COST_OF_A_LANE * added.len() as f32 && have_room(&followed, &added);
            let merit = share / (1 + added.len()) as f32;
            if (pays || chosen.is_empty()) && best.as_ref().is_none_or(|(_, most, _)| merit > *most)
            {
                best = Some((number, merit, added));
            }
        }
        let Some((number, _, added)) = best else { break };
        followed.extend(added);
        chosen.push(pool.partitions[number].iter().map(|&view| pool.views[view]).collect());
        findings.retain(|finding| !finding.is_cut_by[number]);
    }
    chosen
}

/// For each partition, the share of these nodes that it cuts off.
fn shares_cut(pool: &Pool, findings: &[Finding]) -> Vec<f32> {
    let total: f32 = findings.iter().map(|finding| finding.weight).sum();
    let mut shares = vec![0.0; pool.partitions.len()];
    for Finding { weight, is_cut_by } in findings {
        let part = weight / total;
        for (share, &is_cut) in shares.iter_mut().zip(is_cut_by) {
            *share += if is_cut { part } else { 0.0 };
        }
    }
    shares
}

fn have_room(followed: &[View], added: &[View]) -> bool {
    (0..SIDES).all(|side| {
        followed.iter().chain(added).filter(|view| view.side == side).count() <= PATTERNS
    })
}
