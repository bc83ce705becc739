//! Asks for memory ahead of its use, so that the wait overlaps with other work.

/// Only a hint. It does nothing on other processors, or where the index is out of range.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    let address = bytes.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the processor has SSE, and a prefetch of any address reads nothing and never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
