//! `cargo xtask`: sets up what each task needs, and then does it.

mod checks;
mod dist;
mod fuzz;
mod server;
mod shell;
mod site;
mod tools;

use std::process::ExitCode;

use anyhow::{Result, bail};
use server::Server;
use shell::Shell;

const USAGE: &str = "usage: cargo xtask TASK

  serve [PORT]   build the page and serve it on this computer (port 8080)
  build          build the page into dist/
  dist           build it, with its archive and the single gridloom.html
  test [SUITE]   run every test, or one suite: native, wasm, browser or peers
  lint           check formatting, and run the linters
  fuzz [FORMAT]  fuzz each reader, or one, for ten minutes
  bench [WORD]   measure the speed targets, or those whose name has WORD
  bench page     measure the page against native code";

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let shell = Shell::new()?;
    match arguments.as_slice() {
        ["serve"] => serve(&shell, 8080),
        ["serve", port] => serve(&shell, port.parse()?),
        ["build"] => site::build(&shell).map(drop),
        ["dist"] => dist::dist(&shell).map(drop),
        ["bench", "page"] => checks::in_browser(&shell, checks::Purpose::Bench, &[]),
        ["test"] => checks::SUITES.iter().try_for_each(|suite| checks::test(&shell, suite, &[])),
        ["test", suite, rest @ ..] => checks::test(&shell, suite, rest),
        ["fuzz", words @ ..] => fuzz::fuzz(&shell, words),
        ["lint"] => checks::lint(&shell),
        ["bench", words @ ..] => shell
            .command("cargo bench -p gridloom --bench targets --")?
            .args(words)
            .env("GRIDLOOM_PEERS", tools::rivals(&shell)?)
            .run(),
        _ => bail!(USAGE),
    }
}

fn serve(shell: &Shell, port: u16) -> Result<()> {
    let server = Server::bind(site::build(shell)?, port, "/")?;
    println!("Gridloom is at {} (Ctrl-C stops it)", server.url);
    server.run();
    Ok(())
}
