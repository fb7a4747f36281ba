//! The `tinyida` command: flags, files, terminals, processes and ports around `tinyida_host`.

mod arguments;
mod commands;
mod console;
mod device;
mod player;
mod programs;
mod solving;

use std::process::ExitCode;

use clap::Parser;

use crate::console::{Exit, flush, report, written};

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(exit) = programs::supervisor::run_if_asked() {
        return exit;
    }
    tinyida_host::solve::tables::set_store(solving::cache::open);
    let ending = match arguments::Cli::try_parse() {
        Ok(cli) => commands::run(cli.command),
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, clap would not mind if the help could not be written.
        Err(help) => written(help.print()).map(|()| Exit::Answered),
    };
    let ending = ending.and_then(|exit| flush().map(|()| exit));
    ExitCode::from(ending.unwrap_or_else(report) as u8)
}
