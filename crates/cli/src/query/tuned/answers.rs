//! Every board's answer in one word, by Cantor rank.

use memmap2::MmapMut;
use slidebase::{Board, Order};

pub const BOARDS: usize = 362_880;
const HUGE_PAGE: usize = 2 << 20;
const BYTES: usize = BOARDS * size_of::<u64>();

/// A word has two bits a move, the first lowest, under a stop bit; 0 is an unsolvable board.
pub struct Answers {
    memory: MmapMut,
    start: usize,
}

impl Answers {
    /// One search fills them all in less time than walking a few thousand boards takes.
    pub fn new(goal: &Board, order: Order) -> Option<Self> {
        // Two huge pages take two faults and two TLB entries, where small ones take 700 of each.
        let mut memory = MmapMut::map_anon(BYTES.next_multiple_of(HUGE_PAGE) + HUGE_PAGE).ok()?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        slidebase::pack_answers(
            goal,
            order,
            bytemuck::cast_slice_mut(&mut memory[start..][..BYTES]),
        )
        .ok()?;
        Some(Self { memory, start })
    }

    pub fn by_rank(&self) -> &[u64] {
        bytemuck::cast_slice(&self.memory[self.start..][..BYTES])
    }
}

/// The number of moves in a solvable board's word.
#[inline]
pub fn length(answer: u64) -> usize {
    (answer | 1).ilog2() as usize / 2
}
