//! Tables for alike tiles, open cells and multi-tile moves: one byte for each arrangement. Start with
//! `walk`.
//!
//! Where the rules have too many arrangements, the file holds the tables of some coarser goals, and
//! each of those is a `guide` for a search.

mod build;
mod catalog;
mod coarser;
mod guide;
mod links;
mod packed;
mod ranking;
mod walk;

pub(super) use build::build_entries;
pub(crate) use catalog::{ArrangementTables, MOST_IN_MEMORY};
pub(super) use catalog::{Catalog, MOST_IN_FILE, Part, Prepared};
pub(super) use coarser::{goals_for_file, goals_for_memory, has_coarse_file};
pub(crate) use guide::Guide;
pub(crate) use walk::ArrangementTable;
