//! Runs jobs on a board, through resets.

use std::time::{Duration, Instant};

use tinyida_wire::{Drill, Hello, Limits, Outcome, Progress, Refusal, Reply, Report, Request};

use super::image::Image;
use super::link::Link;
use super::translate::{self, Order};
use crate::failure::{Failure, Result, tell};
use crate::puzzle::Puzzle;
use crate::solution::Solution;

const POLL: Duration = Duration::from_millis(200);
/// No set-up takes this long, even at 16 MHz.
const STALL: Duration = Duration::from_secs(30);
const STARTS: u32 = 3;

/// What the board found, and what that took.
pub struct Remote {
    pub solution: Solution,
    pub ticks: u64,
    pub stack_bytes: u32,
}

pub struct Session<'a> {
    link: Link<'a>,
    pub board: String,
    pub release: String,
    /// The rest of the handshake.
    pub hello: Hello<'static>,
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
        Ok(Self { link, board, release, hello })
    }

    /// Crashes the board, and waits for its report and its return.
    pub fn drill(&mut self, drill: Drill) -> Result<()> {
        for _ in 0..STARTS {
            self.link.send(&Request::Drill(drill))?;
            let crashed = |_, reply: Reply<'_>| (reply == Reply::Crashed).then_some(());
            if self.link.listen(10 * POLL, crashed)?.is_some() {
                return self.link.ask(&Request::Hello, |_| Some(()));
            }
        }
        Err(Failure::device("the board did not report the crash", "flash it again"))
    }

    /// Solves a puzzle. `keep_going` sees each report of progress, and may cancel the job.
    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        limits: Limits,
        mut keep_going: impl FnMut(Progress) -> bool,
    ) -> Result<Remote> {
        for _ in 0..STARTS {
            if let Some(remote) = self.attempt(puzzle, limits, &mut keep_going)? {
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
        puzzle: &Puzzle,
        limits: Limits,
        keep_going: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Option<Remote>> {
        let job = fastrand::u32(..);
        let order = Order::new(puzzle);
        let mut request = Request::Solve { job, task: order.task(), limits };
        let mut moved = (0, Instant::now());
        let Report { progress, ticks, stack_bytes } = loop {
            let Some(report) = self.report(&request)? else { return Ok(None) };
            if report.progress.outcome != Outcome::Running {
                break report;
            }
            if report.progress.generated != moved.0 {
                moved = (report.progress.generated, Instant::now());
            }
            if moved.1.elapsed() > STALL || request == Request::Cancel(job) {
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
        let Some(letters) = self.letters(job, translate::letters_in_plan(puzzle, progress))? else {
            return Ok(None);
        };
        let solution = translate::solution(puzzle, progress, &letters);
        Ok(Some(Remote { solution, ticks, stack_bytes }))
    }

    fn report(&mut self, request: &Request<'_>) -> Result<Option<Report>> {
        self.link.ask(request, |reply| match reply {
            Reply::Report(report) => Some(Ok(Some(report))),
            Reply::Refused(Refusal::UnknownJob) => Some(Ok(None)),
            Reply::Refused(Refusal::InvalidProblem) => Some(Err(Failure::device(
                "the board refuses the problem as invalid",
                "flash it again",
            ))),
            _ => None,
        })?
    }

    fn letters(&mut self, job: u32, count: usize) -> Result<Option<Vec<u8>>> {
        let mut letters = Vec::new();
        while letters.len() < count.min(self.hello.memory_bytes as usize) {
            let request = Request::Plan { job, offset: letters.len() as u32 };
            let part = self.link.ask(&request, |reply| match reply {
                Reply::Plan(part) => Some(Some(part.to_vec())),
                Reply::Refused(Refusal::UnknownJob) => Some(None),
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
