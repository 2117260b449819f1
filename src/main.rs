fn main() -> std::process::ExitCode {
    labyrinth::cli::main()
}
