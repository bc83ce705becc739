//! Zeroed memory for a memo, which is read all over.

use std::ops::{Deref, DerefMut};

cfg_select! {
    all(feature = "mmap", target_os = "linux") => {
        /// In huge pages: two faults where small pages take 700. Without them, short streams are a fifth slower.
        pub(super) struct Words(memmap2::MmapMut, usize);

        impl Words {
            pub fn zeroed(count: usize) -> Option<Self> {
                const HUGE_PAGE: usize = 2 << 20;
                let length = (count * size_of::<u64>()).next_multiple_of(HUGE_PAGE);
                let memory = memmap2::MmapMut::map_anon(length).ok()?;
                // Small pages will do where there are no others.
                let _ = memory.advise(memmap2::Advice::HugePage);
                Some(Self(memory, count))
            }
        }
    }
    _ => {
        pub(super) struct Words(Vec<u64>, usize);

        impl Words {
            pub fn zeroed(count: usize) -> Option<Self> {
                Some(Self(crate::support::zeroed(count).ok()?, count))
            }
        }
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.0)[..self.1]
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..self.1]
    }
}
