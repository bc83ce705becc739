//! Large allocations, which fail with an error and not an abort.

#[derive(Debug)]
pub(crate) struct OutOfMemory {
    pub bytes: u64,
}

impl OutOfMemory {
    pub fn for_items<T>(items: usize) -> Self {
        Self { bytes: (items as u64).saturating_mul(size_of::<T>() as u64) }
    }
}

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| OutOfMemory::for_items::<T>(capacity))?;
    Ok(items)
}

pub(crate) fn zeroed<T: Clone + Default>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = reserved(count)?;
    items.resize(count, T::default());
    Ok(items)
}
