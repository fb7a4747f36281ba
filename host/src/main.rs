//! The `tinyida` command.

mod batch;
mod cli;
mod commands;
mod device;
mod draw;
mod failure;
mod formats;
mod input;
mod judge;
mod lifeline;
mod plan;
mod puzzle;
mod record;
mod replay;
mod search;
mod solution;
mod solver;
mod source;
mod tables;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = commands::run(cli::Cli::parse().command).unwrap_or_else(failure::Failure::report);
    ExitCode::from(exit as u8)
}
