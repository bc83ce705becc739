//! A collection as a search reads it.

use std::sync::OnceLock;

use super::{choice::Collection, track::Tracker};
use crate::puzzle::Board;

/// What is needed to find a board in a collection's bits.
#[derive(Clone, Copy)]
pub(crate) struct CollectionTables<'t> {
    pub goal: &'t Board,
    pub collection: &'t Collection,
    /// Where its bits start among the table's entries.
    pub start: usize,
    /// It is made on first use, since only a long search needs it.
    pub tracker: &'t OnceLock<Box<Tracker>>,
}

impl<'t> CollectionTables<'t> {
    pub fn tracker(&self) -> &'t Tracker {
        self.tracker.get_or_init(|| Box::new(Tracker::new(self.goal, self.collection)))
    }
}
