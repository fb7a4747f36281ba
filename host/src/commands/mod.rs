//! One file a command, and `answer` for what two of them print.

mod answer;
mod bench;
mod check;
mod device;
mod dispatch;
mod generate;
mod show;
mod simulate;
mod solve;
mod stress;
mod tables;
mod test;

use clap::CommandFactory;

use crate::arguments::{Cli, Command};
use crate::console::{Exit, Result, print};

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Gen(recipe) => generate::run(&recipe),
        Command::Stress(args) => stress::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Dispatch(args) => dispatch::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Device(args) => device::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tinyida", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Exit::Answered)
        }
    }
}
