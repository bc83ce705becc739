//! Answers boards.

fn main() -> std::process::ExitCode {
    slidebase_cli::query::main().into()
}
