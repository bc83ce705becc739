//! Room beside a table for what a long stream works out from it. `bulk` fills it.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::words::Words;

/// A memo is filled once one board in so many of the table's has been asked for.
const WORTHY_SHARE: usize = 128;

#[derive(Default)]
pub(super) struct Memo {
    boards_asked: AtomicUsize,
    values: OnceLock<Option<Words>>,
}

#[derive(Default)]
pub(crate) struct Memos {
    /// For each order, each 3x3 board's answer as one of the kernels' words.
    pub(super) answers: OnceLock<Box<[Memo; 64]>>,
    /// Each board's number of shortest solutions.
    pub(super) counts: Memo,
    pub histogram: OnceLock<Vec<u64>>,
}

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Memo {
    /// The thread whose boards pass the mark fills it. The others go without meanwhile.
    pub fn get(
        &self,
        boards: usize,
        ranks: usize,
        fill: impl FnOnce() -> Option<Words>,
    ) -> Option<&[u64]> {
        if let Some(values) = self.values.get() {
            return values.as_deref();
        }
        let asked = self.boards_asked.fetch_add(boards, Relaxed);
        if !(asked..asked + boards).contains(&mark(ranks)) {
            return None;
        }
        self.values.get_or_init(fill).as_deref()
    }

    /// As [`get`](Self::get), where going without would take longer than to wait.
    pub fn get_or_wait(
        &self,
        boards: usize,
        ranks: usize,
        fill: impl FnOnce() -> Option<Words>,
    ) -> Option<&[u64]> {
        let asked = self.boards_asked.fetch_add(boards, Relaxed) + boards;
        if asked <= mark(ranks) {
            return None;
        }
        self.values.get_or_init(fill).as_deref()
    }
}

fn mark(ranks: usize) -> usize {
    (ranks / WORTHY_SHARE).saturating_sub(1)
}
