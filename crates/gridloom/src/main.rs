//! The `gridloom` program.

fn main() -> std::process::ExitCode {
    gridloom::command_line()
}
