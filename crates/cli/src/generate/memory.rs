//! Refuses a build that would not fit, because Linux kills such a program rather than failing it.

use anyhow::{Result, ensure};
use slidebase::Rules;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// A build peaks at about 5/4 of its file for a full table, 7/4 for pattern tables, and with eight threads 9/4
/// for arrangements.
pub fn check(file_length: u64, rules: &Rules) -> Result<()> {
    const WORTH_ASKING: u64 = 100 << 20;
    if file_length < WORTH_ASKING {
        return Ok(());
    }
    let quarters = match rules.is_plain() {
        true if rules.size().has_full_table() => 5,
        true => 7,
        false => 9,
    };
    let needed = file_length * quarters / 4;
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
    let machine =
        Some(system.available_memory() + system.free_swap()).filter(|_| system.total_memory() > 0);
    machine
        .into_iter()
        .chain(limits.map(|limits| limits.total_memory + limits.free_swap))
        .min()
        .unwrap_or(u64::MAX)
}
