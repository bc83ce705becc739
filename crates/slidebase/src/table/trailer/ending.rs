//! The last bytes of a trailer, which are alike in every format version.

pub(super) const MAGIC: [u8; 8] = *b"SLIDETBL";
/// The ending gives the trailer's length in two bytes.
pub(crate) const LONGEST_TRAILER: usize = u16::MAX as usize;

pub(crate) fn has_magic(file: &[u8]) -> bool {
    file.ends_with(&MAGIC)
}

/// The bytes that every version ends with: a checksum, the length, the version and the magic.
pub(super) const ENDING: usize = 16;

/// Appends the ending to a trailer's fields.
pub(super) fn sealed(mut fields: Vec<u8>, version: u16) -> Vec<u8> {
    let crc_place = fields.len();
    fields.extend([0; 4]);
    fields.extend(((crc_place + ENDING) as u16).to_le_bytes());
    fields.extend(version.to_le_bytes());
    fields.extend(MAGIC);
    let crc = crc32fast::hash(&fields);
    fields[crc_place..][..4].copy_from_slice(&crc.to_le_bytes());
    fields
}

/// The trailer's bytes, where they match their checksum.
pub(super) fn checked_tail(file: &[u8]) -> Option<&[u8]> {
    let ending: &[u8; ENDING] = file.last_chunk()?;
    let length = usize::from(u16::from_le_bytes([ending[4], ending[5]]));
    let version = u16::from_le_bytes([ending[6], ending[7]]);
    let tail = &file[file.len().checked_sub(length)?..];
    let fields = &tail[..length.checked_sub(ENDING)?];
    (sealed(fields.into(), version) == tail).then_some(tail)
}
