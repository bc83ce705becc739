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

    /// As [`check`](Self::check), for work that may have to stop meanwhile.
    pub fn check_until<E: From<WrongChecksum>>(
        &self,
        entries: &[u8],
        stop: impl Fn() -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.is_computed() {
            let mut hasher = crc32fast::Hasher::new();
            for part in entries.chunks(1 << 22) {
                stop()?;
                hasher.update(part);
            }
            self.found.get_or_init(|| hasher.finalize());
        }
        Ok(self.check(entries)?)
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

/// A checksum for each block of a large table, so that a question reads only the blocks that it needs.
#[derive(Clone, Debug)]
pub(crate) struct BlockChecksums(Vec<Checksum>);

impl BlockChecksums {
    const BLOCK: usize = 1 << 17;

    pub fn count(entries: u64) -> u64 {
        entries.div_ceil(Self::BLOCK as u64)
    }

    pub fn compute(entries: &[u8]) -> Vec<u32> {
        entries.chunks(Self::BLOCK).map(crc32fast::hash).collect()
    }

    pub fn unchecked(expected: &[u32]) -> Self {
        Self(expected.iter().copied().map(Checksum::unchecked).collect())
    }

    #[inline]
    pub fn check_block_of(&self, entries: &[u8], index: usize) -> Result<(), WrongChecksum> {
        let checksum = &self.0[index / Self::BLOCK];
        if checksum.is_known_good() {
            return Ok(());
        }
        let start = index - index % Self::BLOCK;
        checksum.check(&entries[start..entries.len().min(start + Self::BLOCK)])
    }
}
