//! Runs someone's program on one input, as a judge would.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tinyida_host::Source;

use super::verdict::{Rejection, Verdict};
use crate::console::{Failure, Result};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The first argument that makes this command a supervisor. It is no flag for users.
pub const SUPERVISE: &str = "--supervise";
/// A shell's exit codes for a program that it did not start, and what each means.
const NOT_RUN: [(i32, &str); 2] = [(126, "could not be run"), (127, "was not found")];

/// What the supervisor writes to its standard error, as JSON, unless it has an error to tell.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub time: Duration,
    pub peak_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Finished,
    TimedOut,
    /// With the last line of its standard error.
    Crashed {
        status: String,
        code: Option<i32>,
        last_words: String,
    },
}

pub struct Execution {
    /// What it printed, or why there is nothing to judge.
    pub output: std::result::Result<Source, Rejection>,
    pub time: Duration,
    pub peak_bytes: u64,
    /// Why the shell did not start the program, if it did not, as the rest of a sentence about it.
    pub not_run: Option<&'static str>,
}

pub fn run(command: &str, input: &Path, limit: Duration) -> Result<Execution> {
    let (printed, Report { ending, time, peak_bytes }) = supervised(command, input, limit)
        .map_err(|error| Failure::usage(format_args!("cannot run the command: {error}")))?;
    let code = if let Ending::Crashed { code, .. } = ending { code } else { None };
    let not_run = NOT_RUN.into_iter().find(|(it, _)| code == Some(*it)).map(|(_, why)| why);
    let rejected = |verdict, detail| Err(Rejection { verdict, detail });
    let output = match ending {
        _ if printed.len() as u64 > Source::MAX_BYTES => {
            rejected(Verdict::Wrong, "it printed more than 64 MiB".into())
        }
        Ending::Finished => Ok(Source::new("the output".into(), &printed)),
        Ending::TimedOut => rejected(Verdict::TimeOut, format!("stopped after {limit:?}")),
        Ending::Crashed { status, last_words, .. } if last_words.is_empty() => {
            rejected(Verdict::Crash, status)
        }
        Ending::Crashed { status, last_words, .. } => {
            rejected(Verdict::Crash, format!("{status}, after {last_words:?}"))
        }
    };
    Ok(Execution { output, time, peak_bytes, not_run })
}

fn supervised(command: &str, input: &Path, limit: Duration) -> io::Result<(Vec<u8>, Report)> {
    if !cfg!(unix) {
        return Err(io::Error::other("--command needs Linux, macOS or WSL"));
    }
    let mut supervisor = Command::new(std::env::current_exe()?);
    supervisor.args([SUPERVISE, command]).arg(input).arg(limit.as_secs_f64().to_string());
    supervisor.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Ctrl-C goes to our whole group, and the supervisor must outlive us to clean up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut supervisor, 0);
    let mut supervisor = supervisor.spawn()?;
    let mut printed = Vec::new();
    if let Some(output) = supervisor.stdout.take() {
        output.take(Source::MAX_BYTES + 1).read_to_end(&mut printed)?;
    }
    printed.shrink_to_fit();
    // Waiting closes its input, which stops a program that has flooded its output.
    let said = supervisor.wait_with_output()?.stderr;
    let report: std::result::Result<Report, String> = serde_json::from_slice(&said)
        .unwrap_or_else(|_| Err("the process that watched it ended without a report".into()));
    Ok((printed, report.map_err(io::Error::other)?))
}
