fn main() -> std::process::ExitCode {
    dedale::cli::main()
}
