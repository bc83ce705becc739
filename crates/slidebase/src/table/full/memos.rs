//! What a long stream keeps beside a full table. `bulk` fills it.

use std::sync::OnceLock;

use super::words::Words;
use crate::table::memo::{ByOrder, Memo};

#[derive(Default)]
pub(crate) struct Memos {
    /// Each 3x3 board's answer, as one of the kernels' words.
    pub(super) answers: ByOrder<Words>,
    /// Each board's number of shortest solutions.
    pub(super) counts: Memo<Words>,
    pub histogram: OnceLock<Vec<u64>>,
}

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}
