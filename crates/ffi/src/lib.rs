//! The library behind a C interface. The doc comments here are the header's.

#![allow(unsafe_code, non_camel_case_types)]
// The header's preamble states the one rule for every pointer.
#![allow(clippy::missing_safety_doc)]

mod follower;
mod host;
mod notation;
mod pointers;
mod puzzle;
mod questions;
#[cfg(target_family = "wasm")]
mod script;
mod solver;
mod status;
