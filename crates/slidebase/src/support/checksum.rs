//! The entries' checksum, computed at most once.

use std::sync::OnceLock;

use crate::table::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Checksum {
    expected: u32,
    found: OnceLock<u32>,
}

impl Checksum {
    pub fn unchecked(expected: u32) -> Self {
        Self { expected, found: OnceLock::new() }
    }

    pub fn trusted(expected: u32) -> Self {
        Self { expected, found: expected.into() }
    }

    pub fn is_known_good(&self) -> bool {
        self.found.get() == Some(&self.expected)
    }

    pub fn is_computed(&self) -> bool {
        self.found.get().is_some()
    }

    pub fn check(&self, entries: &[u8]) -> Result<()> {
        let (expected, found) =
            (self.expected, *self.found.get_or_init(|| crc32fast::hash(entries)));
        if found == expected {
            return Ok(());
        }
        Err(Error::damaged(format!(
            "the entries' checksum is {found:08x}, but the trailer says {expected:08x}"
        )))
    }
}
