//! Many walks at once, a step each in turn, so that their cache misses overlap.

use std::hint::select_unpredictable;

use super::{entry::Entry, spot::Spot, walk::FullTable};
use crate::{Answers, Boards, Move, Order, error::Result, symmetry::GoalMap};

const LANES: usize = 64;
/// An entry holds no greater distance.
const LONGEST: usize = 128;

#[derive(Clone, Copy, Default)]
struct Lane {
    spot: Spot,
    /// The neighbour whose entry is being fetched.
    next: Spot,
    distance: u8,
    made: u8,
    /// A bit for each move that may yet prove to be the parent move.
    untried: u8,
}

impl FullTable<'_> {
    /// Appends what [`walk`](Self::walk) gives for each board, its first error included: a walk that
    /// meets anything amiss is left to that.
    pub fn walk_in_lockstep(
        &self,
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        let first_of: [Move; 16] = std::array::from_fn(|moves| order.first_among(moves as u8));
        let is_default = order == Order::default();
        let candidates = |spot: &Spot, entry: Entry| {
            self.frame.allowed(spot) & if is_default { 1 << entry.parent_move().code() } else { 15 }
        };
        let mut paths = [[Move::Up; LONGEST]; LANES];
        for boards in boards.chunks(LANES) {
            let (mut lanes, mut fetched) = ([Lane::default(); LANES], [Entry::GOAL; LANES]);
            let (mut walking, mut count) = ([0u8; LANES], 0);
            for (lane, tiles) in lanes.iter_mut().zip(boards.tiles()) {
                lane.spot = self.frame.spot(tiles, map);
            }
            for (index, lane) in lanes[..boards.len()].iter_mut().enumerate() {
                let entry = self.entry(&lane.spot);
                lane.distance = self.distance_in(entry, &lane.spot).unwrap_or_default() as u8;
                lane.untried = candidates(&lane.spot, entry);
                walking[count] = index as u8;
                count +=
                    usize::from(lane.spot.is_solvable & (lane.distance > 0) & (lane.untried != 0));
            }
            let starts = lanes.map(|lane| lane.spot);
            while count > 0 {
                for &index in &walking[..count] {
                    let lane = &mut lanes[usize::from(index) % LANES];
                    let way = first_of[usize::from(lane.untried & 15)];
                    lane.next = self.frame.slide(&lane.spot, way);
                }
                for (entry, &index) in fetched.iter_mut().zip(&walking[..count]) {
                    *entry = self.entry(&lanes[usize::from(index) % LANES].next);
                }
                for place in 0..std::mem::take(&mut count) {
                    let (index, entry) = (usize::from(walking[place]) % LANES, fetched[place]);
                    let lane = &mut lanes[index];
                    let (way, left) = (
                        first_of[usize::from(lane.untried & 15)],
                        u32::from(lane.distance - lane.made),
                    );
                    let claimed = self.distance_in(entry, &lane.next).unwrap_or(u32::MAX);
                    let is_nearer = claimed == left - 1;
                    paths[index][usize::from(lane.made) % LONGEST] = map.way_back(way);
                    let onward = candidates(&lane.next, entry) & !(1 << way.opposite().code());
                    lane.untried =
                        select_unpredictable(is_nearer, onward, lane.untried & !(1 << way.code()));
                    if is_default {
                        lane.spot = lane.next;
                    } else {
                        lane.spot = *select_unpredictable(is_nearer, &lane.next, &lane.spot);
                    }
                    lane.made += u8::from(is_nearer);
                    walking[count] = index as u8;
                    count += usize::from(
                        (claimed.abs_diff(left) == 1)
                            & (lane.made < lane.distance)
                            & (lane.untried != 0),
                    );
                }
            }
            for ((lane, start), path) in lanes.iter().zip(starts).zip(&paths).take(boards.len()) {
                if lane.distance > 0 && lane.made == lane.distance {
                    answers.push(Some(&path[..lane.made.into()]));
                } else {
                    self.push_answer(start, map, order, answers)?;
                }
            }
        }
        Ok(())
    }

    /// Appends one board's walk.
    pub fn push_answer(
        &self,
        start: Spot,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        let (mut path, mut made) = ([Move::Up; LONGEST], 0);
        let is_solvable = start.is_solvable;
        if is_solvable {
            self.walk(start, order, |way| {
                (path[made % LONGEST], made) = (map.way_back(way), made + 1)
            })?;
        }
        answers.push(is_solvable.then_some(&path[..made]));
        Ok(())
    }
}
