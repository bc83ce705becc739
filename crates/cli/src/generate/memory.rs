//! Refuses a build that would not fit, because Linux kills such a program rather than failing it.

use anyhow::{Result, ensure};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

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

/// The machine's free memory, or the tightest limit of this process's control groups. Unlimited where the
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
    let group = limits.map(|limits| limits.total_memory);
    within_group(system.available_memory() + system.free_swap(), system.total_memory(), group)
}

/// The machine's swap does not add to a group's limit, since the group may have no right to it. A group
/// with no limit reports all of the machine's memory.
fn within_group(free_with_swap: u64, installed: u64, group: Option<u64>) -> u64 {
    group
        .filter(|&limit| limit < installed)
        .map_or(free_with_swap, |limit| limit.min(free_with_swap))
}

#[test]
fn swap_counts_only_outside_a_limit() {
    assert_eq!(within_group(40, 16, Some(1)), 1);
    assert_eq!(within_group(40, 16, Some(16)), 40);
    assert_eq!(within_group(2, 16, Some(8)), 2);
}
