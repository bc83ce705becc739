//! Hands maturin the one-file reader, so that the package's `Table` is that very code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    const READER: &str = "../../data/readers/python/slidebase.py";
    println!("cargo::rerun-if-changed={READER}");
    fs::copy(READER, Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("_reader.py"))
        .map(drop)
}
