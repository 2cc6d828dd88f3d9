//! The `noughts` command.

fn main() -> std::process::ExitCode {
    noughts::cli::main()
}
