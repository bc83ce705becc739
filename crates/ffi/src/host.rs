//! What differs between a C program and WebAssembly, which has no clock and no files.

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
}
