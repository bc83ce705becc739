//! Checks on the shape of every crate's source.

mod graph;
mod imports;
mod modules;
mod names;
mod orphans;
mod workspace;
