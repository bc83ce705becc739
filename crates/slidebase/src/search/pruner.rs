//! A state machine that refuses a sequence of moves where an earlier one has the same effect.
//!
//! A sequence is earlier if it is shorter, or as long and sorts first. It counts only if its blank stays
//! within the refused one's bounding box, so that it is legal wherever that is. The first of the shortest
//! solutions therefore holds no refused sequence, and the answer does not change.

use std::{
    collections::{HashMap, VecDeque},
    sync::OnceLock,
};

use crate::{
    puzzle::{Move, Order},
    support::{Cancel, Cancelled},
};

/// The state after a move that is refused.
pub(crate) const PRUNED: u16 = u16::MAX;

/// For each tier of pruner, the longest sequences that it compares. Those of 14 moves would have more
/// states than a `u16` can number.
const TIERS: [usize; 4] = [2, 8, 10, 12];

/// The next state, by state and then by the move's code. A search starts in state 0.
pub(crate) struct Pruner(Vec<[u16; 4]>);

impl Pruner {
    /// The strongest pruner that `nodes` have paid for, where `due` has the price of each tier after
    /// the first. A stronger one that another question has built is taken too, unless the count of
    /// nodes must be `repeatable`.
    pub fn worth_having(
        order: Order,
        nodes: u64,
        due: &[u64; TIERS.len() - 1],
        repeatable: bool,
        cancel: &Cancel,
    ) -> Result<&'static Self, Cancelled> {
        static BUILT: [[OnceLock<Pruner>; TIERS.len()]; 64] =
            [const { [const { OnceLock::new() }; TIERS.len()] }; 64];
        let built = &BUILT[order.index()];
        let paid_for = due.partition_point(|&due| due <= nodes);
        let at_hand = built.iter().rposition(|pruner| pruner.get().is_some()).unwrap_or(0);
        let tier = if repeatable { paid_for } else { paid_for.max(at_hand) };
        if let Some(pruner) = built[tier].get() {
            return Ok(pruner);
        }
        // It is built outside the cell, or a process that forked meanwhile would wait for it forever.
        let pruner = Self::matching(&refused(order, TIERS[tier], cancel)?);
        Ok(built[tier].get_or_init(|| pruner))
    }

    /// The pruner for multi-tile moves. Two pushes in a row along one line would make one, so the axes
    /// take turns.
    pub fn alternating() -> &'static Self {
        static BUILT: OnceLock<Pruner> = OnceLock::new();
        BUILT.get_or_init(|| {
            Self(vec![[1, 1, 2, 2], [PRUNED, PRUNED, 2, 2], [1, 1, PRUNED, PRUNED]])
        })
    }

    #[inline]
    pub fn after(&self, state: u16, way: Move) -> u16 {
        self.0[usize::from(state)][way.code()]
    }

    /// Aho and Corasick's machine, for sequences of which none holds another.
    fn matching(sequences: &[Sequence]) -> Self {
        let mut states = vec![[0; 4]];
        for sequence in sequences {
            let mut state = 0;
            for (left, way) in (0..sequence.length).rev().zip(sequence.moves()) {
                if left == 0 {
                    states[state][way.code()] = PRUNED;
                } else if states[state][way.code()] == 0 {
                    states[state][way.code()] =
                        u16::try_from(states.len()).expect("the tiers have few states");
                    states.push([0; 4]);
                }
                state = states[state][way.code()].into();
            }
        }
        // Each state waits with the state of its longest proper suffix.
        let mut waiting: VecDeque<(u16, u16)> = states[0].iter().map(|&first| (first, 0)).collect();
        while let Some((state, suffix)) = waiting.pop_front() {
            for (code, fallback) in states[usize::from(suffix)].into_iter().enumerate() {
                match states[usize::from(state)][code] {
                    0 => states[usize::from(state)][code] = fallback,
                    PRUNED => {}
                    next => waiting.push_back((next, fallback)),
                }
            }
        }
        Self(states)
    }
}

/// A sequence of moves. Each takes two bits of `codes`, and the first is highest.
#[derive(Clone, Copy)]
struct Sequence {
    codes: u32,
    length: u8,
}

/// Sequences are played from the middle of a board so wide that none reaches an edge.
const SIDE: u16 = 32;
const MIDDLE: u16 = SIDE * (SIDE + 1) / 2;

/// The tiles that end away from their cells, as `cell << 16 | tile`, sorted, then zeros.
type Effect = [u32; 16];

impl Sequence {
    fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.length).rev().map(move |age| Move::of_code((self.codes >> (2 * age)) as usize))
    }

    /// The blank's cells, from the first.
    fn track(self) -> impl Iterator<Item = u16> {
        let steps = [SIDE.wrapping_neg(), SIDE, u16::MAX, 1];
        let later = self.moves().scan(MIDDLE, move |cell, way| {
            *cell = cell.wrapping_add(steps[way.code()]);
            Some(*cell)
        });
        [MIDDLE].into_iter().chain(later)
    }

    /// A bit for each row and each column of the bounding box.
    fn reach(self) -> u64 {
        self.track().fold(0, |reach, cell| reach | 1 << (cell / SIDE) | 1 << (SIDE + cell % SIDE))
    }

    /// Plays the sequence on `tiles`, in which each cell has its own number, and restores them.
    fn effect(self, tiles: &mut [u16]) -> Effect {
        for (blank, next) in self.track().zip(self.track().skip(1)) {
            tiles.swap(blank.into(), next.into());
        }
        let mut effect = [0; 16];
        let mut count = 0;
        for cell in self.track() {
            let tile = std::mem::replace(&mut tiles[usize::from(cell)], cell);
            effect[count] = u32::from(cell) << 16 | u32::from(tile);
            count += usize::from(tile != cell);
        }
        effect[count] = 0;
        effect[..count].sort_unstable();
        effect
    }
}

/// The shortest sequences to refuse, by a breadth-first search in `order`.
fn refused(order: Order, longest: usize, cancel: &Cancel) -> Result<Vec<Sequence>, Cancelled> {
    let fingerprint = |effect: &Effect| {
        effect.iter().fold(0u64, |hash, &part| {
            (hash.rotate_left(23) ^ u64::from(part)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    };
    let mut tiles = Vec::from_iter(0..SIDE * SIDE);
    let empty = Sequence { codes: 0, length: 0 };
    let mut first_with = HashMap::from([(fingerprint(&[0; 16]), empty)]);
    let mut level = vec![empty];
    let mut is_kept = vec![1u64];
    let mut refused = Vec::new();
    for length in 1..=longest {
        let mut keeps = vec![0; (1usize << (2 * length)).div_ceil(64)];
        for (count, shorter) in (1..).zip(std::mem::take(&mut level)) {
            if count % 4096 == 0 {
                cancel.check()?;
            }
            for way in order.moves() {
                let sequence = Sequence {
                    codes: shorter.codes << 2 | way.code() as u32,
                    length: length as u8,
                };
                let suffix = sequence.codes as usize & ((1 << (2 * length - 2)) - 1);
                if is_kept[suffix / 64] >> (suffix % 64) & 1 == 0 {
                    continue;
                }
                let effect = sequence.effect(&mut tiles);
                let first = *first_with.entry(fingerprint(&effect)).or_insert(sequence);
                let is_other = (first.codes, first.length) != (sequence.codes, sequence.length);
                if is_other
                    && first.reach() & !sequence.reach() == 0
                    && first.effect(&mut tiles) == effect
                {
                    refused.push(sequence);
                } else {
                    keeps[sequence.codes as usize / 64] |= 1 << (sequence.codes % 64);
                    level.push(sequence);
                }
            }
        }
        is_kept = keeps;
    }
    Ok(refused)
}

#[test]
fn a_long_build_can_be_stopped() {
    let limits = crate::support::Limits { stop: Some(&|| true), ..Default::default() };
    assert!(refused(Order::default(), 12, &Cancel::start(limits)).is_err());
}

#[test]
fn every_first_shortest_solution_passes() {
    for (goal, order) in [("1 2 3/4 5 6/7 8 0", "udlr"), ("1 2 3 4/5 0 6 7", "rdul")] {
        let (goal, order): (crate::Board, Order) = (goal.parse().unwrap(), order.parse().unwrap());
        let table = crate::Table::build(&goal).unwrap();
        let cancel = Cancel::start(Default::default());
        let pruner = Pruner::worth_having(order, 0, &[0; 3], false, &cancel).unwrap();
        let solver = table.solver().with_order(order);
        let passes = |moves: &[Move]| {
            moves
                .iter()
                .try_fold(0, |state, &way| {
                    Some(pruner.after(state, way)).filter(|&next| next != PRUNED)
                })
                .is_some()
        };
        let mut others_refused = 0;
        for board in
            (0..).step_by(5).map_while(|rank| crate::puzzle::Rank::new(rank).board(goal.size()))
        {
            let mut solutions = solver.solutions(&board).unwrap().flatten();
            assert!(solutions.next().is_none_or(|first| passes(&first)), "{board}");
            others_refused += solutions.filter(|moves| !passes(moves)).count();
        }
        assert!(others_refused > 1000);
    }
}
