//! Tables for alike tiles, open cells and multi-tile moves: one byte for each arrangement. Start with
//! `walk`.
//!
//! Where the rules have too many arrangements, the file holds the tables of some coarser goals, and
//! each of those is a `guide` for a search.

mod build;
mod bulk;
mod catalog;
mod coarser;
mod guide;
mod memos;
mod packed;
mod ranking;
mod tables;
mod walk;

pub(super) use build::{build_entries, rebuild};
pub(super) use catalog::{Catalog, Part};
pub(crate) use catalog::{MOST_IN_FILE, MOST_IN_MEMORY};
pub(super) use coarser::{goals_for_fifteen, goals_for_memory};
pub(crate) use guide::Guide;
pub(crate) use tables::ArrangementTables;
pub(super) use tables::Prepared;
pub(crate) use walk::ArrangementTable;
