//! `slidebase._engine`: the library on text and bytes. The Python beside it turns lists and arrays into those.

#![cfg(feature = "extension")]

// The very code by which `query` and `gen` find their tables.
#[path = "../../cli/src/directory.rs"]
mod directory;
mod questions;
mod running;
