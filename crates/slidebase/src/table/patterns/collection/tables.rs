//! A collection as a search reads it.

use std::{ops::Range, sync::OnceLock};

use super::{bit_index::BitIndex, choice::Collection, pool::Pool};
use crate::puzzle::Board;

/// What is needed to find a board in a collection's bits.
#[derive(Clone, Copy)]
pub(crate) struct CollectionTables<'t> {
    pub goal: &'t Board,
    pub collection: &'t Collection,
    /// Where its bits start among the table's entries.
    pub start: usize,
    /// It is made on first use, since only a long search needs it.
    pub bit_index: &'t OnceLock<Box<BitIndex>>,
}

impl<'t> CollectionTables<'t> {
    fn bit_index(&self) -> &'t BitIndex {
        let tiles = self.collection.patterns[0].len();
        self.bit_index.get_or_init(|| Box::new(BitIndex::new(self.goal.size(), tiles)))
    }

    /// The table's entries that belong to the first so many patterns, or to all where there are fewer.
    pub fn range(&self, patterns: usize) -> Range<usize> {
        let patterns = patterns.min(self.collection.patterns.len());
        self.start..self.start + patterns * self.bit_index().table_length()
    }

    /// The pool of the patterns whose entries these are. They come from a [`range`](Self::range).
    pub fn pool(&self, bits: &'t [u8]) -> Pool<'t> {
        let patterns = &self.collection.patterns[..bits.len() / self.bit_index().table_length()];
        Pool::new(self.goal, patterns, self.bit_index(), bits)
    }
}
