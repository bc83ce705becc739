//! The loops of `plain`, a board to a vector register, where the processor has AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::plain::{self, NO_SOLUTION, TILES, WINDOW, line_length};
use crate::puzzle::{GoalMap, UNSOLVABLE};

fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("lzcnt")
}

pub fn ranks(tiles: &[u8], map: &GoalMap, by_rank: &[u64], ranks: &mut [u32]) {
    // SAFETY: the processor has the instructions, and the function is otherwise safe.
    let done = if is_supported() { unsafe { vector_ranks(tiles, map, by_rank, ranks) } } else { 0 };
    plain::ranks(&tiles[done * TILES..], map, by_rank, &mut ranks[done..]);
}

pub fn print(words: &[u64], text: &mut [u8], start: usize, ends: &mut [usize]) {
    if !is_supported() {
        return plain::print(words, text, start, ends);
    }
    // SAFETY: as in `ranks`.
    unsafe { vector_print(words, text, start, ends) }
}

/// A shuffle index that gives 0.
const NONE: u8 = 0x80;
const WEIGHTS: [i32; 8] = [40320, 5040, 720, 120, 24, 6, 2, 1];

/// The 28 pairs of places among the first eight, as the earlier places, the later ones, and the later
/// one's weight. Each two bytes share their later place; where that leaves one over, it compares 0 with 0.
const PAIRS: ([u8; 32], [u8; 32], [i16; 16]) = {
    let mut earlier = [NONE; 32];
    let mut later = [NONE; 32];
    let mut weights = [0; 16];
    let mut place = 1;
    let mut byte = 0;
    while place < 8 {
        let mut before = 0;
        while before < place {
            earlier[byte] = before as u8;
            later[byte] = place as u8;
            weights[byte / 2] = WEIGHTS[place] as i16;
            before = before + 1;
            byte = byte + 1;
        }
        place = place + 1;
        byte = byte + byte % 2;
    }
    (earlier, later, weights)
};

/// A tile's digit in the rank is the tile less the smaller tiles before it. So the rank is a weighted
/// sum of the tiles, less a weighted sum of 28 comparisons. It counts the boards that it could load.
#[target_feature(enable = "avx2")]
fn vector_ranks(tiles: &[u8], map: &GoalMap, by_rank: &[u64], ranks: &mut [u32]) -> usize {
    let twice = |bytes: &[u8]| _mm256_broadcastsi128_si256(pod_read_unaligned(&bytes[..16]));
    let sources = twice(&map.sources);
    let names = twice(&map.names);
    // Each weight is a product of two, since the first does not fit 16 bits.
    let small_factors =
        _mm256_zextsi128_si256(cast([8u8, 1, 6, 1, 4, 1, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0]));
    let large_factors = _mm256_zextsi128_si256(cast([5040i16, 120, 6, 1, 0, 0, 0, 0]));
    let mut count = 0;
    for (board, rank) in tiles.windows(16).step_by(TILES).zip(ranks) {
        let tiles = _mm256_shuffle_epi8(names, _mm256_shuffle_epi8(twice(board), sources));
        let rising = _mm256_cmpgt_epi8(
            _mm256_shuffle_epi8(tiles, cast(PAIRS.1)),
            _mm256_shuffle_epi8(tiles, cast(PAIRS.0)),
        );
        let sums = _mm256_add_epi32(
            _mm256_madd_epi16(_mm256_maddubs_epi16(tiles, small_factors), large_factors),
            _mm256_madd_epi16(_mm256_maddubs_epi16(_mm256_set1_epi8(1), rising), cast(PAIRS.2)),
        );
        let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
        *rank = _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_epi64::<32>(sums))) as u32;
        _mm_prefetch::<_MM_HINT_T0>(by_rank.as_ptr().wrapping_add(*rank as usize).cast());
        count += 1;
    }
    count
}

/// It has no branch on the answer, since a random board is as likely unsolvable as not.
#[target_feature(enable = "avx2,lzcnt")]
fn vector_print(words: &[u64], text: &mut [u8], mut start: usize, ends: &mut [usize]) {
    let spread: __m256i = cast(std::array::from_fn::<u8, WINDOW, _>(|letter| letter as u8 / 4));
    let own_bits = _mm256_set1_epi32(i32::from_le_bytes([0x03, 0x0C, 0x30, 0xC0]));
    // A move's two bits end up in the low or the high half of a nibble.
    let alphabet = _mm256_broadcastsi128_si256(cast(*b"udlrd...l...r..."));
    let mut unsolvable = [0; WINDOW];
    unsolvable[..UNSOLVABLE.len()].copy_from_slice(UNSOLVABLE);
    for (&word, end) in words.iter().zip(ends) {
        let copies = _mm256_set1_epi64x(word as i64);
        let bits = _mm256_and_si256(_mm256_shuffle_epi8(copies, spread), own_bits);
        let nibbles = _mm256_and_si256(
            _mm256_or_si256(bits, _mm256_srli_epi16::<4>(bits)),
            _mm256_set1_epi8(15),
        );
        let is_unsolvable = _mm256_cmpeq_epi64(copies, _mm256_set1_epi64x(NO_SOLUTION as i64));
        let letters = _mm256_blendv_epi8(
            _mm256_shuffle_epi8(alphabet, nibbles),
            cast(unsolvable),
            is_unsolvable,
        );
        let line = &mut text[start..][..WINDOW];
        line.copy_from_slice(bytemuck::bytes_of(&letters));
        line[line_length(word)] = b'\n';
        start += line_length(word) + 1;
        *end = start;
    }
}
