fn main() -> std::process::ExitCode {
    battleship::main()
}
