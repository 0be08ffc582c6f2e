fn main() -> std::process::ExitCode {
    gridloom::command_line()
}
