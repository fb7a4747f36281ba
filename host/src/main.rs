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
mod input;
mod judge;
mod lifeline;
mod monitor;
mod plan;
mod puzzle;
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

fn main() -> ExitCode {
    let exit = commands::run(cli::Cli::parse().command).unwrap_or_else(failure::Failure::report);
    ExitCode::from(exit as u8)
}
