//! The entries' checksum, computed at most once.

use std::sync::OnceLock;

#[derive(Debug)]
pub(crate) struct WrongChecksum {
    pub found: u32,
    pub expected: u32,
}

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

    pub fn check(&self, entries: &[u8]) -> Result<(), WrongChecksum> {
        let found = *self.found.get_or_init(|| crc32fast::hash(entries));
        if found == self.expected {
            Ok(())
        } else {
            Err(WrongChecksum { found, expected: self.expected })
        }
    }
}
