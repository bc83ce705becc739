//! Writes the man pages into a folder, for `cargo xtask dist`.

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| anyhow::anyhow!("name a folder"))?;
    std::fs::create_dir_all(&folder)?;
    for command in [slidebase_cli::generate::command(), slidebase_cli::query::command()] {
        clap_mangen::generate_to(command, &folder)?;
    }
    Ok(())
}
