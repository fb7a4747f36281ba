//! The process that stands between the judge and a judged program.
//!
//! It is this same command, started afresh, for three reasons. A child's peak memory starts at its
//! parent's, so the parent must be small. On Linux it adopts every orphan that the program leaves,
//! so none can escape. And it is still there to clean up if the judge is killed.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getegid};
use tinyida_host::Source;

use super::program::{Ending, Report, SUPERVISE};

/// How much of the end of standard error is kept, to explain a crash.
const ERROR_TAIL: usize = 4096;
/// How often it looks whether the judge still wants the result.
const POLL: Duration = Duration::from_millis(20);
/// How long it waits for processes to die and pipes to close. Only an escaped process takes as long.
const GRACE: Duration = Duration::from_secs(2);
/// The unit of `ru_maxrss`, in bytes.
const RESIDENT_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Does the supervisor's job, if that is what this process was started for.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == SUPERVISE)?;
    let (command, input, seconds) = (arguments.next()?, arguments.next()?, arguments.next()?);
    let limit = Duration::try_from_secs_f64(seconds.to_str()?.parse().ok()?).ok()?;
    let report = run(&command, Path::new(&input), limit).map_err(|error| error.to_string());
    Some(
        serde_json::to_writer(io::stderr(), &report)
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    )
}

/// Runs the command and copies its output to ours. It gives up when our own input is closed.
fn run(command: &OsStr, input: &Path, limit: Duration) -> io::Result<Report> {
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let abandoned = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&abandoned))?;
    }
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell.stdin(File::open(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Naming a group needs a real fork. `posix_spawn` would lend the child our memory until its
    // exec, and the child's peak would count all of that.
    shell.gid(getegid().as_raw());

    let start = Instant::now();
    let mut child = shell.spawn()?;
    let leader = Pid::from_raw(child.id().cast_signed());
    let (output, errors) =
        child.stdout.take().zip(child.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let ended = in_background(move || (child.wait(), start.elapsed()));
    let relayed = in_background(move || {
        io::copy(&mut output.take(Source::MAX_BYTES + 1), &mut io::stdout())?;
        io::stdout().flush()
    });
    let complaint = in_background(move || last_line(errors));
    let flag = Arc::clone(&abandoned);
    in_background(move || {
        let _ = io::stdin().read(&mut [0]);
        flag.store(true, Ordering::Relaxed);
    });

    let mut end = None;
    while end.is_none() && start.elapsed() < limit && !abandoned.load(Ordering::Relaxed) {
        end = ended.recv_timeout(limit.saturating_sub(start.elapsed()).min(POLL)).ok();
    }
    let time = end.as_ref().map_or(start.elapsed(), |(_, time)| *time);
    end_all(leader);
    let _ = relayed.recv_timeout(GRACE);
    let ending = match end.map(|(status, _)| status).transpose()? {
        Some(_) if time > limit => Ending::TimedOut,
        Some(status) if status.success() => Ending::Finished,
        Some(status) => Ending::Crashed {
            status: status.to_string(),
            code: status.code(),
            last_words: complaint.recv_timeout(GRACE).unwrap_or_default(),
        },
        None => Ending::TimedOut,
    };
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss();
    Ok(Report { ending, time, peak_bytes: peak as u64 * RESIDENT_UNIT })
}

fn in_background<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(job()));
    receiver
}

fn last_line(mut errors: impl Read) -> String {
    let mut tail = Vec::new();
    while errors.by_ref().take(ERROR_TAIL as u64).read_to_end(&mut tail).is_ok_and(|it| it > 0) {
        tail.drain(..tail.len().saturating_sub(ERROR_TAIL));
    }
    String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default().into()
}

/// Kills the program's process group, then our children until none is left. The children of each
/// become ours as it dies, whatever group or session they have moved to.
fn end_all(leader: Pid) {
    let _ = killpg(leader, Signal::SIGKILL);
    let start = Instant::now();
    while start.elapsed() < GRACE {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Err(Errno::ECHILD) => break,
            Ok(WaitStatus::StillAlive) => {
                for child in children() {
                    let _ = killpg(child, Signal::SIGKILL);
                    let _ = kill(child, Signal::SIGKILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            _ => {}
        }
    }
}

/// Our children, as Linux lists them. Other systems give us no orphans to look for.
fn children() -> impl Iterator<Item = Pid> {
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(|process| {
        let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?);
        // The line is `pid (name) state parent ...`, and the name may hold any bytes.
        let line = std::fs::read(process.path().join("stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        let parent = line.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (parent.parse() == Ok(std::process::id())).then_some(pid)
    })
}
