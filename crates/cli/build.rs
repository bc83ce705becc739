//! Searches the 3x3 table that is compiled into `query`.

use std::{env, error::Error, fs::File, path::Path};

use slidebase::{ExportFormat, Goal, Size, Table};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let table = Table::build(&Goal::BlankLast.board(Size::EIGHT_PUZZLE)?)?;
    let file =
        File::create(Path::new(&env::var_os("OUT_DIR").ok_or("no OUT_DIR")?).join("3x3.sbt"))?;
    Ok(table.export(ExportFormat::Table, file)?)
}
