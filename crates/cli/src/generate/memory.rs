//! Refuses a build that would not fit, because Linux kills such a program rather than failing it.

use anyhow::{Result, ensure};
use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

pub fn check(needed: u64) -> Result<()> {
    const WORTH_ASKING: u64 = 128 << 20;
    if needed < WORTH_ASKING {
        return Ok(());
    }
    let available = available();
    ensure!(
        available >= needed,
        "out of memory: this table needs about {} MiB to build, and {} MiB are available",
        needed >> 20,
        available >> 20
    );
    Ok(())
}

/// The machine's free memory, or what is left of the tightest limit of this process's control groups. Unlimited where the
/// system does not say.
fn available() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let limits = sysinfo::get_current_pid().ok().and_then(|own| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[own]),
            false,
            ProcessRefreshKind::nothing(),
        );
        system.process(own)?.cgroup_limits()
    });
    if system.total_memory() == 0 {
        return u64::MAX;
    }
    within_group(system.available_memory() + system.free_swap(), system.total_memory(), limits)
}

/// The machine's swap does not add to a group's limit, since the group may have no right to it. A group
/// with no limit reports all of the machine's memory.
fn within_group(free_with_swap: u64, installed: u64, group: Option<CGroupLimits>) -> u64 {
    match group {
        // Its `free_memory` takes cached files as used, though Linux drops them to make room. `rss` is
        // the memory that the group's processes hold and no file backs.
        Some(group) if group.total_memory < installed => {
            group.total_memory.saturating_sub(group.rss).min(free_with_swap)
        }
        _ => free_with_swap,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A group whose cached files fill all that its processes leave.
    fn group(total_memory: u64, rss: u64) -> Option<CGroupLimits> {
        Some(CGroupLimits { total_memory, rss, ..CGroupLimits::default() })
    }

    #[test]
    fn swap_counts_only_outside_a_limit() {
        assert_eq!(within_group(40, 16, group(1, 0)), 1);
        assert_eq!(within_group(40, 16, group(16, 3)), 40);
        assert_eq!(within_group(2, 16, group(8, 0)), 2);
    }

    #[test]
    fn a_groups_processes_take_from_its_limit_and_its_cache_does_not() {
        assert_eq!(within_group(40, 16, group(8, 5)), 3);
        assert_eq!(within_group(40, 16, group(8, 9)), 0);
    }
}
