//! Room beside a table for what a long stream works out from it.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::puzzle::Order;

/// A memo is made once one board in so many of the table's has been asked for.
const WORTHY_SHARE: usize = 128;

/// A value for each of a table's entries.
pub(super) struct Memo<V> {
    boards_asked: AtomicUsize,
    values: OnceLock<Option<V>>,
}

/// A memo for each order of the moves.
pub(super) struct ByOrder<V>(OnceLock<Box<[Memo<V>; 64]>>);

impl<V> Memo<V> {
    /// The thread whose boards pass the mark fills it. The others go without meanwhile.
    pub fn get(&self, boards: usize, ranks: usize, fill: impl FnOnce() -> Option<V>) -> Option<&V> {
        if let Some(values) = self.values.get() {
            return values.as_ref();
        }
        let asked = self.boards_asked.fetch_add(boards, Relaxed);
        if !(asked..asked + boards).contains(&mark(ranks)) {
            return None;
        }
        self.values.get_or_init(fill).as_ref()
    }

    /// As [`get`](Self::get), where going without would take longer than to wait.
    pub fn get_or_wait(
        &self,
        boards: usize,
        ranks: usize,
        fill: impl FnOnce() -> Option<V>,
    ) -> Option<&V> {
        let asked = self.boards_asked.fetch_add(boards, Relaxed) + boards;
        if asked <= mark(ranks) {
            return None;
        }
        self.values.get_or_init(fill).as_ref()
    }
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { boards_asked: AtomicUsize::new(0), values: OnceLock::new() }
    }
}

impl<V> ByOrder<V> {
    pub fn of(&self, order: Order) -> &Memo<V> {
        &self.0.get_or_init(|| Box::new(std::array::from_fn(|_| Memo::default())))[order.index()]
    }
}

impl<V> Default for ByOrder<V> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

fn mark(ranks: usize) -> usize {
    (ranks / WORTHY_SHARE).saturating_sub(1)
}
