//! Where tables are kept.

use std::{env, path::PathBuf};

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

/// `$SLIDEBASE_DIR`, else `slidebase` in the platform's data directory.
pub fn table_directory() -> Option<PathBuf> {
    match env::var_os("SLIDEBASE_DIR") {
        Some(directory) if !directory.is_empty() => Some(directory.into()),
        _ => Some(choose_native_strategy().ok()?.data_dir().join("slidebase")),
    }
}
