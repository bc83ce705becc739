//! Writes a table.

fn main() -> std::process::ExitCode {
    slidebase_cli::generate::main().into()
}
