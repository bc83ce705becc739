//! For each partition, how many more moves away from the goal the bound allows.

/// A set of partitions, with a bit for each.
pub(super) type Partitions = u32;

/// A counter for each partition. Word `i` has bit `i` of them all, so that they count down together.
#[derive(Clone, Copy)]
pub(super) struct Slack([Partitions; 8]);

impl Slack {
    /// Every counter is full, so those that stand for no partition never run out.
    pub const AMPLE: Self = Self([Partitions::MAX; _]);

    pub fn set(&mut self, partition: usize, moves: u8) {
        for (place, word) in self.0.iter_mut().enumerate() {
            *word &= !(Partitions::from(!moves >> place & 1) << partition);
        }
    }

    /// The partitions whose counters are below `2^place`.
    #[inline]
    pub fn below(&self, place: usize) -> Partitions {
        !self.0[place..].iter().fold(0, |any, word| any | word)
    }

    /// Takes one from each of these counters.
    #[inline]
    pub fn spend(&mut self, partitions: Partitions) {
        let mut borrow = partitions;
        for word in &mut self.0 {
            *word ^= borrow;
            borrow &= *word;
        }
    }
}
