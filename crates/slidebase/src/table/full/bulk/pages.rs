//! Zeroed words for a memo, which is read all over.

cfg_select! {
    all(feature = "mmap", target_os = "linux") => {
        /// Two huge pages take two faults and two TLB entries, where small ones take 700 of each.
        pub(super) struct Pages(memmap2::MmapMut, std::ops::Range<usize>);

        impl Pages {
            pub fn zeroed(words: usize) -> Option<Self> {
                const HUGE_PAGE: usize = 2 << 20;
                let bytes = words * size_of::<u64>();
                let length = bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE;
                let memory = memmap2::MmapMut::map_anon(length).ok()?;
                let _ = memory.advise(memmap2::Advice::HugePage);
                let start = memory.as_ptr().align_offset(HUGE_PAGE);
                Some(Self(memory, start..start + bytes))
            }

            pub fn get(&self) -> &[u64] {
                bytemuck::cast_slice(&self.0[self.1.clone()])
            }

            pub fn get_mut(&mut self) -> &mut [u64] {
                bytemuck::cast_slice_mut(&mut self.0[self.1.clone()])
            }
        }
    }
    _ => {
        pub(super) struct Pages(Vec<u64>);

        impl Pages {
            pub fn zeroed(words: usize) -> Option<Self> {
                crate::table::zeroed_words(words).ok().map(Self)
            }

            pub fn get(&self) -> &[u64] {
                &self.0
            }

            pub fn get_mut(&mut self) -> &mut [u64] {
                &mut self.0
            }
        }
    }
}
