//! The `bessie` command, whose code is in `command`.

fn main() -> std::process::ExitCode {
    bessie::run_command()
}
