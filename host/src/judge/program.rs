//! Runs someone's program on one input, as a judge would.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::lifeline;
use crate::source::MAX_BYTES;

/// How much of the end of standard error is kept, to explain a crash.
const ERROR_TAIL: usize = 4096;

pub enum Ending {
    Printed(Vec<u8>),
    TimedOut,
    Flooded,
    /// With the last line of its standard error.
    Crashed(ExitStatus, String),
}

pub struct Execution {
    pub ending: Ending,
    pub time: Duration,
    pub peak_bytes: u64,
}

fn last_line(mut errors: impl Read) -> String {
    let mut tail = Vec::new();
    while errors.by_ref().take(ERROR_TAIL as u64).read_to_end(&mut tail).is_ok_and(|it| it > 0) {
        tail.drain(..tail.len().saturating_sub(ERROR_TAIL));
    }
    String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default().into()
}

pub fn run(command: &str, input: &Path, limit: Duration) -> io::Result<Execution> {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", command])
        .stdin(File::open(input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let (mut child, lifeline) = lifeline::spawn(&mut shell)?;
    let start = Instant::now();
    let (out, errors) =
        child.stdout.take().zip(child.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let (printed, complaint, ended) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = out.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        printed.0.send(bytes)
    });
    std::thread::spawn(move || complaint.0.send(last_line(errors)));
    std::thread::spawn(move || ended.0.send(child.wait4()));
    let in_time = ended.1.recv_timeout(limit).ok();
    let (time, timed_out) = (start.elapsed(), in_time.is_none());
    // Whatever it left running goes too, which closes its pipes.
    drop(lifeline);
    let usage = in_time.map_or_else(|| ended.1.recv().map_err(io::Error::other), Ok)??;
    // A process that left the group could hold the pipes open for ever.
    let grace = Duration::from_secs(2);
    let ending = match printed.1.recv_timeout(grace) {
        Ok(bytes) if bytes.len() as u64 > MAX_BYTES => Ending::Flooded,
        Ok(bytes) if !timed_out && usage.status.success() => Ending::Printed(bytes),
        Ok(_) if !timed_out => {
            Ending::Crashed(usage.status, complaint.1.recv_timeout(grace).unwrap_or_default())
        }
        _ => Ending::TimedOut,
    };
    Ok(Execution { ending, time, peak_bytes: usage.rusage.maxrss })
}
