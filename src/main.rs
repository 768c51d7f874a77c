fn main() -> std::process::ExitCode {
    dedale::internals::cli::main()
}
