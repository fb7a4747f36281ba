//! Runs jobs on a board, through resets.

use std::time::{Duration, Instant};

use tinyida_host::solve::{Order, Solution};
use tinyida_wire::{
    Drill, Features, Hello, Outcome, Progress, Refusal, Reply, Report, Request, Scope,
};

use super::image::Image;
use super::link::Link;
use crate::console::{Failure, Result, tell};

const POLL: Duration = Duration::from_millis(200);
/// No set-up takes this long, even at 16 MHz.
const STALL: Duration = Duration::from_secs(30);
const STARTS: u32 = 3;
/// A move takes two bits at least, which bounds the plan that a board can hold.
const LETTERS_A_BYTE: usize = 4;

/// What the board found, and what that took.
pub struct Remote {
    pub solution: Solution,
    /// Whether the host stopped the search, at a place that no other run would repeat.
    pub cancelled: bool,
    pub ticks: u64,
    pub stack_bytes: u32,
}

pub struct Session<'a> {
    link: Link<'a>,
    pub board: String,
    pub release: String,
    /// The rest of the handshake, with exactly the board's tables if it runs this release.
    pub hello: Hello<'static>,
    pub scope: Scope,
    pub features: Features,
}

impl<'a> Session<'a> {
    pub fn start(mut link: Link<'a>, image: Option<&Image>) -> Result<Self> {
        let (board, release, hello) = link.ask(&Request::Hello, |reply| match reply {
            Reply::Hello(hello) => {
                let [board, release] =
                    [hello.board, hello.release].map(|it| it.escape_debug().to_string());
                Some((board, release, Hello { board: "", release: "", ..hello }))
            }
            _ => None,
        })?;
        if let Some(image) = image.filter(|image| image.code_checksum != hello.code_checksum) {
            return Err(Failure::device(
                format_args!("the {board} is not running {}", image.path.display()),
                "flash that image, or give --elf the one that is on the board",
            ));
        }
        if !hello.self_test_passed {
            tell("warning: the board failed its self-test");
        }
        let scope = link.ask(&Request::Scope, |reply| match reply {
            Reply::Scope(scope) => Some(scope),
            Reply::Refused(Refusal::UnknownRequest) => Some(Scope::FIRST_RELEASE),
            _ => None,
        })?;
        let features = link.ask(&Request::Features, |reply| match reply {
            Reply::Features(features) => Some(features),
            Reply::Refused(Refusal::UnknownRequest) => Some(Features::NONE),
            _ => None,
        })?;
        let mut session = Self { link, board, release, hello, scope, features };
        // A later release may carry tables that this one could not even name.
        if session.is_this_release() && features != Features::NONE {
            session.hello.tables = session.link.ask(&Request::Tables, |reply| match reply {
                Reply::Tables(tables) => Some(tables),
                _ => None,
            })?;
        }
        Ok(session)
    }

    /// Node counts may differ from one release to the next.
    pub fn is_this_release(&self) -> bool {
        self.release == env!("CARGO_PKG_VERSION")
    }

    /// Crashes the board, and waits for its report and its return.
    pub fn drill(&mut self, drill: Drill) -> Result<()> {
        for _ in 0..STARTS {
            let asked = self.link.send(&Request::Drill(drill))?;
            let crashed = |sequence, reply: Reply<'_>| match reply {
                Reply::Crashed => Some(true),
                Reply::Refused(Refusal::UnknownRequest) if sequence == asked => Some(false),
                _ => None,
            };
            match self.link.listen(10 * POLL, crashed)? {
                Some(true) => {
                    // It is known to be there, so a slow start gets a second round of tries.
                    let mut greet = || self.link.ask(&Request::Hello, |_| Some(()));
                    return greet().or_else(|_| greet());
                }
                Some(false) => {
                    let cause = format!("tinyida {} does not know this drill", self.release);
                    return Err(Failure::device(cause, "flash the firmware of this release"));
                }
                None => {}
            }
        }
        Err(Failure::device("the board did not report the crash", "flash it again"))
    }

    /// Solves a puzzle. `keep_going` sees each report of progress, and may cancel the job.
    pub fn solve(
        &mut self,
        order: &Order<'_>,
        mut keep_going: impl FnMut(Progress) -> bool,
    ) -> Result<Remote> {
        for _ in 0..STARTS {
            if let Some(remote) = self.attempt(order, &mut keep_going)? {
                return Ok(remote);
            }
            tell("warning: the board was reset, and has lost the problem");
        }
        Err(Failure::device(
            format_args!("the board was reset {STARTS} times during one problem"),
            "check its power; with --elf, its log tells of any crash",
        ))
    }

    /// `None` if the board forgot the job.
    fn attempt(
        &mut self,
        order: &Order<'_>,
        keep_going: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Option<Remote>> {
        let job = fastrand::u32(..);
        for load in order.loads(job) {
            if self.ask(&load, |reply| (reply == Reply::Loaded).then_some(()))?.is_none() {
                return Ok(None);
            }
        }
        let mut request = order.start(job);
        let stall_ticks = STALL.as_secs() * u64::from(self.hello.ticks_per_second);
        // The count of nodes when it last grew, and the time then by each clock.
        let (mut nodes, mut grew_at, mut grew_at_ticks) = (0, Instant::now(), 0);
        let Report { progress, ticks, stack_bytes } = loop {
            let Some(report) = self.report(&request)? else { return Ok(None) };
            if report.progress.outcome != Outcome::Running {
                break report;
            }
            if report.progress.generated != nodes {
                (nodes, grew_at, grew_at_ticks) =
                    (report.progress.generated, Instant::now(), report.ticks);
            }
            // An emulated board's clock may run far slower than ours, or faster.
            let has_stalled = grew_at.elapsed() > STALL
                && report.ticks.saturating_sub(grew_at_ticks) > stall_ticks;
            if has_stalled || request == Request::Cancel(job) {
                return Err(Failure::device("the board is stuck in its search", "reset it"));
            }
            request = if keep_going(report.progress) {
                // An unasked report only says that it is worth asking now.
                self.link
                    .listen(POLL, |_, reply| matches!(reply, Reply::Report(_)).then_some(()))?;
                Request::Status(job)
            } else {
                Request::Cancel(job)
            };
        };
        let Some(letters) = self.letters(job, order.letters_in_plan(progress))? else {
            return Ok(None);
        };
        let solution = order.solution(progress, &letters);
        let cancelled = request == Request::Cancel(job);
        Ok(Some(Remote { solution, cancelled, ticks, stack_bytes }))
    }

    /// Asks about a job. `None` if the board does not know it.
    fn ask<T>(
        &mut self,
        request: &Request<'_>,
        read: impl Fn(Reply<'_>) -> Option<T>,
    ) -> Result<Option<T>> {
        let refused =
            |why| Failure::device(format_args!("the board refuses {why}"), "flash it again");
        self.link.ask(request, |reply| match reply {
            Reply::Refused(Refusal::UnknownJob) => Some(Ok(None)),
            Reply::Refused(Refusal::InvalidProblem) => Some(Err(refused("the problem as invalid"))),
            Reply::Refused(Refusal::OutOfScope) => Some(Err(refused("what it said that it takes"))),
            reply => read(reply).map(|answer| Ok(Some(answer))),
        })?
    }

    fn report(&mut self, request: &Request<'_>) -> Result<Option<Report>> {
        self.ask(request, |reply| match reply {
            Reply::Report(report) => Some(report),
            _ => None,
        })
    }

    fn letters(&mut self, job: u32, count: usize) -> Result<Option<Vec<u8>>> {
        let mut letters = Vec::new();
        while letters.len() < count.min(LETTERS_A_BYTE * self.hello.memory_bytes as usize) {
            let request = Request::Plan { job, offset: letters.len() as u32 };
            let part = self.ask(&request, |reply| match reply {
                Reply::Plan(part) => Some(part.to_vec()),
                _ => None,
            })?;
            match part {
                Some(part) if part.is_empty() => break,
                Some(part) => letters.extend(part),
                None => return Ok(None),
            }
        }
        Ok(Some(letters))
    }
}
