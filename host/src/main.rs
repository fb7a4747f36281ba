//! The `tinyida` command.

mod advice;
mod batch;
mod boards;
mod cli;
mod commands;
mod device;
mod draw;
mod failure;
mod flags;
mod formats;
mod generate;
mod input;
mod judge;
mod memory;
mod monitor;
mod output;
mod plan;
mod puzzle;
mod recipe;
mod record;
mod replay;
mod search;
mod settings;
mod solution;
mod solver;
mod source;
mod tables;

use std::process::ExitCode;

use clap::Parser;

use crate::failure::Exit;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(exit) = judge::supervisor::run_if_asked() {
        return exit;
    }
    let ending = match cli::Cli::try_parse() {
        Ok(cli) => commands::run(cli.command),
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, clap would not mind if the help could not be written.
        Err(help) => output::written(help.print()).map(|()| Exit::Answered),
    };
    let ending = ending.and_then(|exit| output::flush().map(|()| exit));
    ExitCode::from(ending.unwrap_or_else(output::report) as u8)
}
