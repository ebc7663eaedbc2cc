//! The `tileproof` command.

fn main() -> std::process::ExitCode {
    tileproof::main()
}
