//! Refuses a build that would not fit, because Linux kills such a program rather than failing it.

use std::fs;

use anyhow::{Result, ensure};

/// A build peaks at about 5/4 of its file for a full table, and 7/4 for pattern tables.
pub fn check(file_length: u64, is_full_table: bool) -> Result<()> {
    const WORTH_ASKING: u64 = 100 << 20;
    if file_length < WORTH_ASKING {
        return Ok(());
    }
    let needed = file_length * if is_full_table { 5 } else { 7 } / 4;
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let available = available(&read("/proc/meminfo"), &read("/sys/fs/cgroup/memory.max"));
    ensure!(
        available >= needed,
        "out of memory: this table needs about {} MiB to build, and {} MiB are available",
        needed >> 20,
        available >> 20
    );
    Ok(())
}

/// Unlimited where the system does not say.
fn available(meminfo: &str, container_limit: &str) -> u64 {
    let kibibytes = |name: &str| {
        let value = meminfo.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse::<u64>().ok()
    };
    let machine = kibibytes("MemAvailable:")
        .map_or(u64::MAX, |free| (free + kibibytes("SwapFree:").unwrap_or(0)) << 10);
    machine.min(container_limit.trim().parse().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::available;

    #[test]
    fn the_tighter_limit_counts() {
        let meminfo = "MemTotal: 9000 kB\nMemAvailable:   2000 kB\nSwapFree: 48 kB\n";
        assert_eq!(available(meminfo, "max\n"), 2 << 20);
        assert_eq!(available(meminfo, "4096\n"), 4096);
        assert_eq!(available("", ""), u64::MAX);
    }
}
