//! The scan of `plain`, a board to a vector register, where the processor has AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::{
    layout::{Layout, TILES, WINDOW},
    plain,
};

/// A shuffle index that gives 0.
const NONE: u8 = 0x80;

pub fn scan(layout: &Layout, text: &[u8], tiles: &mut [u8]) -> usize {
    if !is_x86_feature_detected!("avx2") {
        return plain::scan(layout, text, tiles);
    }
    // SAFETY: the processor has the instructions, and the function is otherwise safe.
    unsafe {
        match layout.may_repeat {
            true => vector_scan::<true>(layout, text, tiles),
            false => vector_scan::<false>(layout, text, tiles),
        }
    }
}

#[target_feature(enable = "avx2")]
fn vector_scan<const MAY_REPEAT: bool>(layout: &Layout, text: &[u8], tiles: &mut [u8]) -> usize {
    let mut gather = [NONE; WINDOW];
    for (tile, &offset) in layout.offsets.iter().enumerate() {
        gather[usize::from(offset & 16) + tile] = offset & 15;
    }
    let (frame, mask, gather): (__m256i, __m256i, __m256i) =
        (cast(layout.frame), cast(layout.mask), cast(gather));
    let (digits, zero): (__m128i, _) =
        (cast(*b"012345678\0\0\0\0\0\0\0"), _mm_set1_epi8(b'0' as i8));
    let room = tiles.len().saturating_sub(WINDOW - TILES) / TILES;
    let mut count = 0;
    for line in text.windows(WINDOW).step_by(layout.length).take(room) {
        let line: __m256i = pod_read_unaligned(line);
        let halves = _mm256_shuffle_epi8(line, gather);
        let found =
            _mm_or_si128(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves));
        let is_x =
            _mm_cmpeq_epi8(_mm_or_si128(found, _mm_set1_epi8(0x20)), _mm_set1_epi8(b'x' as i8));
        let found = _mm_blendv_epi8(found, zero, is_x);
        let board = _mm_sub_epi8(found, zero);
        let is_board = if MAY_REPEAT {
            let cells = |is_so| _mm_movemask_epi8(is_so) & ((1 << TILES) - 1);
            let numbers = cells(_mm_cmpeq_epi8(_mm_min_epu8(board, _mm_set1_epi8(9)), board));
            numbers.count_ones() == TILES as u32
                && cells(_mm_cmpeq_epi8(found, zero)).count_ones() == 1
        } else {
            // Nine bytes that include all nine digits are a permutation.
            const ABSENT: i32 = _SIDD_CMP_EQUAL_ANY | _SIDD_MASKED_NEGATIVE_POLARITY;
            _mm_cmpistrc::<ABSENT>(found, digits) == 0
        };
        if _mm256_testz_si256(_mm256_xor_si256(line, frame), mask) == 0 || !is_board {
            break;
        }
        tiles[count * TILES..][..16].copy_from_slice(bytemuck::bytes_of(&board));
        count += 1;
    }
    count
}
