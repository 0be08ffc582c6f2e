//! `cargo xtask`: sets up what each task needs, and then does it.

mod checks;
mod dist;
mod fuzz;
mod layers;
mod long_lines;
mod manual;
mod papers;
mod python_package;
mod server;
mod shell;
mod site;
mod sources;
mod tools;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use server::Server;
use shell::Shell;

const USAGE: &str = "usage: cargo xtask TASK

  serve [PORT]   build the page and serve it on this computer (port 8080)
  build          build the page into dist/
  dist           build it, with its archive and the single gridloom.html
  test [SUITE]   run every test, or one suite: native, python, wasm, browser or peers
  test other-browsers
                 try the page in Firefox and in WebKit
  lint [KIND]    run every linter, or those for workflows, javascript, python or rust
  fuzz [FORMAT]  fuzz each reader, or one, for ten minutes
  papers [DIR]   run the papers at full size into DIR, and write their verdicts in docs/papers.md
  bench [WORD]   measure the speed targets, or those whose name has WORD
  bench page     measure the page against native code
  bench python   measure the Python package";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let shell = Shell::from_environment()?;
    match arguments.as_slice() {
        ["serve"] => serve(&shell, 8080),
        ["serve", port] => serve(&shell, port.parse().context("the port must be a number")?),
        ["build"] => site::build(&shell).map(drop),
        ["dist"] => dist::dist(&shell).map(drop),
        ["test"] => checks::SUITES.iter().try_for_each(|suite| checks::test(&shell, suite, &[])),
        ["test", suite, filters @ ..] => checks::test(&shell, suite, filters),
        ["lint"] => checks::LINTERS.iter().try_for_each(|kind| checks::lint(&shell, kind)),
        ["lint", kind] => checks::lint(&shell, kind),
        ["fuzz", words @ ..] => fuzz::fuzz(&shell, words),
        ["papers"] => papers::update(&shell, &shell.target_folder().join("papers")),
        ["papers", folder] => papers::update(&shell, &std::path::absolute(folder)?),
        ["bench", "page"] => checks::in_browser(&shell, checks::Purpose::Bench, &[]),
        ["bench", "python"] => python_package::bench(&shell),
        ["bench", words @ ..] => checks::bench(&shell, words),
        _ => bail!(USAGE),
    }
}

fn serve(shell: &Shell, port: u16) -> Result<()> {
    let server = Server::bind(site::build(shell)?, port, "/")?;
    println!("Gridloom is at {} (Ctrl-C stops it)", server.url);
    server.run();
    Ok(())
}
