//! What differs between a C program and WebAssembly, which has no clock, no files and no `malloc`.

#[cfg(not(target_family = "wasm"))]
pub use native::{seconds, tables};
#[cfg(target_family = "wasm")]
pub use wasm::{seconds, tables};

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::{sync::LazyLock, time::Instant};

    use slidebase::Tablebase;

    pub fn seconds() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    pub fn tables(directory: Option<&str>) -> Tablebase {
        directory.into_iter().fold(Tablebase::new(), Tablebase::with_directory)
    }
}

#[cfg(target_family = "wasm")]
mod wasm {
    use slidebase::Tablebase;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn seconds() -> f64;
    }

    pub fn tables(_: Option<&str>) -> Tablebase {
        Tablebase::new()
    }

    /// Memory for the wrapper's arguments and results, in words of 8 bytes. It lasts until the next call.
    #[unsafe(no_mangle)]
    extern "C" fn sb_scratch(words: usize) -> *mut u64 {
        static SCRATCH: std::sync::Mutex<Vec<u64>> = std::sync::Mutex::new(Vec::new());
        let Ok(mut scratch) = SCRATCH.lock() else { return std::ptr::null_mut() };
        *scratch = Vec::new();
        if scratch.try_reserve_exact(words).is_ok() {
            scratch.as_mut_ptr()
        } else {
            std::ptr::null_mut()
        }
    }
}
