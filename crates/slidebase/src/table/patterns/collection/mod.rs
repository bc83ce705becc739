//! A collection: overlapping patterns, which make up many partitions. A long 5x5 search takes the
//! greatest of their sums. It cannot afford them all, so it makes a `survey` of its board's tree, and
//! `select`s from the `pool` those that it will `track`.
//!
//! Its entries also know the blank's region. A move then changes a pattern's distance by exactly one,
//! so one bit of it tells which way, as in a compact table.

mod bit_index;
mod build;
mod choice;
mod lanes;
mod placings;
mod pool;
mod select;
mod slack;
mod survey;
mod tables;
mod track;
mod walk;

pub(crate) use bit_index::BitIndex;
pub(crate) use build::append_entries;
pub(crate) use choice::Collection;
pub(crate) use tables::CollectionTables;
pub(crate) use track::{Lookups, Preview, Tracked, Tracker};
pub(crate) use walk::KnownDistances;
