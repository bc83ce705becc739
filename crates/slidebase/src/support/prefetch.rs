//! A hint to the processor's cache.

#![allow(unsafe_code)]

/// Starts to fetch a byte that is about to be read. It takes a fifth off a long 5x5 search.
#[inline]
pub(crate) fn prefetch(byte: &u8) {
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast());
    }
    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    let _ = byte;
}
