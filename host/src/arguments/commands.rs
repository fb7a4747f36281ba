//! The commands and their arguments.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::board::Board;
use super::flags::{Aim, Limits, Machine, Output, Proof, Rules, Search, count, ram, seconds};
use super::floor::{Dispatch, Simulate};
use super::input::Input;
use super::recipe::Recipe;

/// Provably shortest solutions in fixed memory: sliding tiles, ghosts and robots.
#[derive(Parser)]
#[command(
    name = "tinyida",
    version,
    after_help = "\
Examples:
  echo 1 3 0 4 2 5 7 8 6 | tinyida solve --plan
  tinyida solve ghosts.in --ram 16K
  tinyida test samples --command ./a.out
  tinyida stress halloween --command ./a.out
  tinyida show ghosts.in --problem 2

Exit codes:
  0 every problem answered    1 a wrong answer or a mismatch    2 bad input or usage
  3 a limit stopped a problem    4 the board or its port failed"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve every problem in a file, and print what its judge expects
    #[command(after_help = "\
Examples:
  tinyida solve ghosts.in
  tinyida solve boards.txt --size 5x3 --jobs 2 --json
  tinyida solve hard.txt --board microbit --weight 1.5
  tinyida solve 10x10.txt --goal spiral --anytime --timeout 2
  tinyida solve room.map --scen room.scen --robots 4 --no-following --plan
  tinyida solve room.map --scen room.scen --minimize sum-of-costs --anytime --timeout 5")]
    Solve(Solve),
    /// Run each X.in of a folder against X.out or X.ans
    #[command(after_help = "\
Examples:
  tinyida test samples
  tinyida test samples --board microbit
  tinyida test samples --command 'python3 mine.py' --timeout 2")]
    Test(Test),
    /// Judge an answer by replaying it
    #[command(after_help = "\
Examples:
  tinyida check board.in mine.txt --optimal
  tinyida check room.map lacam-result.txt --scen room.scen --robots 100
  oj test -c ./a.out --judge-command 'tinyida check'")]
    Check(Check),
    /// Print an input that keeps a judge's promises
    #[command(after_help = "\
Examples:
  tinyida gen halloween --seed 7 --count 10
  tinyida gen alds1 --size 3x3
  tinyida gen movingai room.map --count 100 > room.scen")]
    Gen(Recipe),
    /// Try a program on generated inputs, and shrink, explain and save the first that it fails
    #[command(after_help = "\
An input has up to --count problems: by default 10 for halloween, uva10181 and uva652, and otherwise 1.

Examples:
  tinyida stress halloween --command ./a.out
  tinyida stress alds1 --command 'python3 mine.py' --runs 300 --timeout 3 --save cases")]
    Stress(Stress),
    /// Play a plan in the terminal, or write it as an animated SVG
    #[command(after_help = "\
Keys: space pauses, the arrows step, r restarts, z zooms in on a large map, q quits.

Examples:
  tinyida show ghosts.in --problem 3
  tinyida show board.in --svg board.svg")]
    Show(Show),
    /// Run a floor: answer each line of JSON with every robot's next cell
    #[command(after_help = r#"A request, in which every key is optional, and its reply:
  {"goals": {"0": [4, 7], "1": null}, "late": [1], "block": [[5, 5]], "unblock": [[9, 1]]}
  {"next": [[1, 0], [2, 2]], "arrived": [], "unreachable": []}

Example:
  tinyida dispatch floor.map --scen floor.scen --no-following --timeout 0.05"#)]
    Dispatch(Dispatch),
    /// Run a floor with random jobs, and count what its robots get done
    #[command(after_help = "\
Examples:
  tinyida simulate floor.map --robots 10,20,40,80
  tinyida simulate floor.map --robots 20 --no-following --late 10 --ticks 200 --svg run.svg")]
    Simulate(Simulate),
    /// Measure nodes, time and memory
    #[command(after_help = "\
Examples:
  tinyida bench
  tinyida bench ghosts.in --ram 8K,16K,32K,96K --svg chart.svg
  tinyida bench room.map --scen room.scen --minimize sum-of-costs --anytime --svg time.svg
  tinyida bench board.in --iterations --json")]
    Bench(Bench),
    /// Solve on a board and on this machine, and compare
    #[command(after_help = "\
Examples:
  tinyida device
  tinyida device --port /dev/ttyACM0 --elf tinyida-pico ghosts.in
  tinyida device --emulate stm32f4 --elf tinyida-stm32f4 board.in --json")]
    Device(Device),
    /// Write the tables for sliding tiles to a file, for a C program to link
    #[command(after_help = "Example:\n  tinyida tables small tables.c")]
    Tables(WriteTables),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(tinyida completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    /// The problems; standard input if absent or -
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
    /// Threads: problems are solved side by side, and fewer tile boards than this are shared among them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(256))]
    pub jobs: usize,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Test {
    /// The folder of cases, or one .in file
    pub dir: PathBuf,
    /// Judge this shell command instead of tinyida; it has 10 s unless --timeout is given
    #[arg(long, value_name = "CMD", conflicts_with_all = ["board", "weight", "anytime"])]
    pub command: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    /// Problems of one case that tinyida solves side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(256))]
    pub jobs: usize,
    /// Print one JSON object a case
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Check {
    /// The problems
    #[arg(value_name = "INPUT")]
    pub file: PathBuf,
    /// The answers to judge; standard input if -
    pub given: PathBuf,
    /// The right answers; tinyida finds its own if absent
    pub expected: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub search: Proof,
}

#[derive(Args)]
pub struct Stress {
    /// The shell command to judge; it reads standard input
    #[arg(long, value_name = "CMD")]
    pub command: String,
    /// How many inputs to try, from the smallest to the judge's largest
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count(u32::MAX.into()))]
    pub runs: usize,
    /// The folder in which to save a failing input and its answers
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub save: PathBuf,
    /// The program's time for one input [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Skip an input if tinyida needs more generated nodes than this for one of its problems
    #[arg(long, value_name = "N", default_value_t = 50_000_000)]
    pub max_nodes: u64,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub recipe: Recipe,
    #[command(flatten)]
    pub aim: Aim,
}

#[derive(Args)]
pub struct Show {
    /// The problems; standard input if absent or -
    pub file: Option<PathBuf>,
    /// Write an animation to this file instead of playing
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    /// Which problem of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = count(u32::MAX.into()))]
    pub problem: Option<usize>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Bench {
    /// The problems, or - for standard input; seeded ones of tinyida's own if absent
    pub file: Option<PathBuf>,
    /// The sizes of working memory to compare
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', value_parser = ram, conflicts_with = "board")]
    pub ram: Vec<usize>,
    /// Report every iteration of every problem too
    #[arg(long)]
    pub iterations: bool,
    /// Switch off these strategies of the robot solver; their names may change in any release
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = PossibleValuesParser::new(tinyida::grid::strategies()))]
    pub without: Vec<String>,
    /// Print one JSON object a row
    #[arg(long)]
    pub json: bool,
    /// Write a chart to this file: work against memory with --ram, or else cost and bound against time
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub machine: Machine,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Device {
    /// The problems; standard input if absent or -
    pub file: Option<PathBuf>,
    /// The board's serial port; without this or --emulate, the likely ones are listed
    #[arg(long, value_name = "PATH", group = "link")]
    pub port: Option<String>,
    /// Run the image in QEMU instead, if QEMU has that board
    #[arg(long, value_name = "BOARD", group = "link", requires = "elf")]
    pub emulate: Option<Board>,
    /// The image on the board; it is checked against the board, and decodes its logs
    #[arg(long)]
    pub elf: Option<PathBuf>,
    /// Show all of the board's log, not only its warnings and errors
    #[arg(long)]
    pub logs: bool,
    /// First crash the board, to see that it reports that and comes back
    #[arg(long, value_name = "KIND")]
    pub drill: Option<Drill>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct WriteTables {
    /// Which tables, by the read-only memory that they need
    pub set: Stored,
    /// Where to write them: as C source if the name ends in .c, and otherwise as bare bytes
    pub file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Stored {
    /// For a chip with 256 KiB of flash
    Small,
    /// For a chip with 1 MiB of flash
    Medium,
    /// For a chip with 2 MiB of flash
    Ample,
    /// The command's own, of about 9 MiB
    Default,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Drill {
    Panic,
    /// An undefined instruction
    Fault,
    /// A stack overflow
    Overflow,
}
