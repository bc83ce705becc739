//! Room beside a table for what a long stream works out from it. `bulk` fills it.

use std::sync::atomic::AtomicU64;

use crate::table::memo::{ByOrder, Memo};

#[derive(Default)]
pub(super) struct Memos {
    /// Each arrangement's answer, as a word or a link.
    pub answers: ByOrder<Box<[AtomicU64]>>,
    /// Each arrangement's number of shortest solutions.
    pub counts: Memo<Box<[AtomicU64]>>,
}

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}
