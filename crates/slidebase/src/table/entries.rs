//! A table's entries, of which none is given out before a checksum has vouched for it.

use std::{
    ops::Range,
    path::PathBuf,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use super::{Error, Result};

/// The entries of one table. Every kind of table reads its bytes through this.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'t> {
    bytes: &'t [u8],
    /// Each block's checksum, as the file has it. There are none where it has only the one of all the entries.
    checksums: &'t [[u8; 4]],
    /// `None` where all the entries are known to be sound.
    checks: Option<&'t Checks>,
}

/// What is known so far of a table's checksums.
pub(crate) struct Checks {
    /// The checksum of all the entries.
    whole: u32,
    /// A block has 2 to this power of entries.
    shift: u8,
    /// A bit for each block whose checksum has held.
    held: Box<[AtomicU64]>,
    is_all_sound: AtomicBool,
    /// One thread at a time checks all the entries.
    turn: Mutex<()>,
    /// The first checksum that has failed. From then on, nothing more is vouched for.
    fault: OnceLock<String>,
    /// The file that a fault names. A question may read several tables, and cannot tell which one failed.
    pub(super) path: OnceLock<PathBuf>,
}

impl Checks {
    /// For `count` entries that have not been read yet.
    pub fn new(count: usize, whole: u32, shift: u8) -> Self {
        Self {
            whole,
            shift,
            held: (0..=count >> shift >> 6).map(|_| AtomicU64::new(0)).collect(),
            is_all_sound: AtomicBool::new(false),
            turn: Mutex::new(()),
            fault: OnceLock::new(),
            path: OnceLock::new(),
        }
    }

    #[inline]
    fn vouch_for(&self, index: usize) -> bool {
        let block = index >> self.shift;
        self.is_all_sound.load(Relaxed)
            || self.held[block / 64].load(Relaxed) >> (block % 64) & 1 != 0
    }

    fn compare(&self, what: impl FnOnce() -> String, found: u32, expected: u32) -> bool {
        if found != expected {
            self.fault.get_or_init(|| {
                format!(
                    "the checksum of {} is {found:08x}, but the file says {expected:08x}",
                    what()
                )
            });
        }
        found == expected
    }
}

/// The checksum of each block of these entries, as a file has them.
pub(super) fn block_checksums(bytes: &[u8], shift: u8) -> impl Iterator<Item = [u8; 4]> {
    bytes.chunks(1 << shift).map(|block| crc32fast::hash(block).to_le_bytes())
}

impl<'t> Entries<'t> {
    /// Entries that have just been searched out, or are trusted.
    pub fn sound(bytes: &'t [u8]) -> Self {
        Self { bytes, checksums: &[], checks: None }
    }

    pub fn new(bytes: &'t [u8], checksums: &'t [[u8; 4]], checks: &'t Checks) -> Self {
        let checks = Some(checks).filter(|checks| !checks.is_all_sound.load(Relaxed));
        Self { bytes, checksums, checks }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// An entry, or `None` where its block is damaged. [`fault`](Self::fault) then says how.
    #[inline(always)] // A call for each look-up would take a sixth of a walk.
    pub fn try_get(&self, index: usize) -> Option<u8> {
        self.holds(index).then(|| self.bytes[index])
    }

    #[inline(always)] // As for `try_get`.
    pub fn get(&self, index: usize) -> Result<u8> {
        self.try_get(index).ok_or_else(|| self.damage())
    }

    /// Gets many entries. They are fetched in a loop of their own, so that the cache misses overlap.
    #[inline]
    pub fn fetch(
        &self,
        indices: impl Iterator<Item = usize> + Clone,
        fetched: &mut [u8],
    ) -> Result<()> {
        for (entry, index) in fetched.iter_mut().zip(indices.clone()) {
            *entry = self.bytes[index];
        }
        let is_sound = self.is_all_sound() || indices.into_iter().all(|index| self.holds(index));
        if is_sound { Ok(()) } else { Err(self.damage()) }
    }

    /// All the entries, for work that reads most of them.
    pub fn all(&self) -> Result<&'t [u8]> {
        self.all_until(|| Ok(()))
    }

    /// [`all`](Self::all), for work that may have to stop while they are checked.
    pub fn all_until(&self, stop: impl Fn() -> Result<()>) -> Result<&'t [u8]> {
        let Some(checks) = self.checks.filter(|_| !self.is_all_sound()) else {
            return Ok(self.bytes);
        };
        let _turn = checks.turn.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.is_all_sound() && checks.fault.get().is_none() {
            let mut hasher = crc32fast::Hasher::new();
            for part in self.bytes.chunks(1 << 22) {
                stop()?;
                hasher.update(part);
            }
            let is_sound = checks.compare(|| "its entries".into(), hasher.finalize(), checks.whole);
            checks.is_all_sound.store(is_sound, Relaxed);
        }
        if self.is_all_sound() { Ok(self.bytes) } else { Err(self.damage()) }
    }

    /// Whether an eighth of the blocks has been read. Work that has come so far will read most of the
    /// rest, and to check them all in a row is several times as quick as one by one.
    pub fn is_much_read(&self) -> bool {
        let Some(checks) = self.checks.filter(|_| !self.is_all_sound()) else { return false };
        let read: u32 = checks.held.iter().map(|word| word.load(Relaxed).count_ones()).sum();
        read as usize > self.checksums.len() / 8
    }

    /// Some of the entries, for work that reads most of those and may have to stop while they are checked.
    pub fn part_until(
        &self,
        range: Range<usize>,
        stop: impl Fn() -> Result<()>,
    ) -> Result<&'t [u8]> {
        let Some(checks) = self.checks.filter(|_| !self.checksums.is_empty()) else {
            return Ok(&self.all_until(stop)?[range]);
        };
        for block in range.start >> checks.shift..range.end.div_ceil(1 << checks.shift) {
            if block % 1024 == 0 {
                stop()?;
            }
            self.get(block << checks.shift)?;
        }
        Ok(&self.bytes[range])
    }

    /// Checks all the entries, and then that each block's checksum is theirs.
    pub(super) fn verify(&self) -> Result<()> {
        self.all()?;
        let is_sound =
            |checks| (0..self.checksums.len()).all(|block| self.block_holds(checks, block));
        if self.checks.is_none_or(is_sound) { Ok(()) } else { Err(self.damage()) }
    }

    /// The checksum that has failed, if one has.
    pub fn fault(&self) -> Option<Error> {
        let checks = self.checks?;
        let reason = checks.fault.get()?.clone();
        Some(Error::Damaged { reason, file: checks.path.get().cloned() })
    }

    #[cold]
    fn damage(&self) -> Error {
        self.fault().unwrap_or_else(|| Error::damaged("a checksum has failed"))
    }

    #[inline]
    fn is_all_sound(&self) -> bool {
        self.checks.is_none_or(|checks| checks.is_all_sound.load(Relaxed))
    }

    #[inline(always)] // As for `try_get`.
    fn holds(&self, index: usize) -> bool {
        self.checks.is_none_or(|checks| {
            checks.vouch_for(index) || self.check_block(checks, index >> checks.shift)
        })
    }

    #[cold]
    fn check_block(&self, checks: &Checks, block: usize) -> bool {
        if self.checksums.is_empty() {
            return self.all().is_ok();
        }
        let holds = checks.fault.get().is_none() && self.block_holds(checks, block);
        checks.held[block / 64].fetch_or(u64::from(holds) << (block % 64), Relaxed);
        holds
    }

    fn block_holds(&self, checks: &Checks, block: usize) -> bool {
        let start = block << checks.shift;
        let end = self.bytes.len().min(start + (1 << checks.shift));
        let expected = u32::from_le_bytes(self.checksums[block]);
        let what = || format!("its bytes {start} to {}", end - 1);
        checks.compare(what, crc32fast::hash(&self.bytes[start..end]), expected)
    }
}

#[cfg(test)]
impl Checks {
    /// The first entry of each block that has been read.
    pub fn blocks_read(&self) -> Vec<usize> {
        let blocks = 0..64 * self.held.len();
        let read =
            blocks.filter(|block| self.held[block / 64].load(Relaxed) >> (block % 64) & 1 != 0);
        read.map(|block| block << self.shift).collect()
    }
}
