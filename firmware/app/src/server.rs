//! The main loop: answer what has arrived, search one slice, and again.

use embedded_hal::digital::OutputPin;
use tinyida::Options;
use tinyida::tiles::Tables;
#[cfg(feature = "fleets")]
use tinyida_wire::{Aim, Features, TableChoice};
use tinyida_wire::{
    BoardSpec, Deframer, FrameError, Hello, Job, Packet, Refusal, Reply, Report, Request, Scope,
    Task, checksum, load_robots,
};

use crate::lamp::Lamp;
use crate::platform::{CHUNK, SLICE};
use crate::{Buffers, Platform, self_test, send, send_logs};

struct Current<'a, 'm> {
    id: u32,
    job: &'a mut Job<'m>,
    running: bool,
    ticks: u64,
}

struct Server<'a, P, L> {
    platform: &'a mut P,
    lamp: Lamp<L>,
    hello: Hello<'static>,
    scope: Scope,
    #[cfg(feature = "fleets")]
    tables: TableChoice,
    /// The job whose robots are at the start of the working memory, and how many of them.
    loaded: Option<(u32, u16)>,
}

/// Tests itself, then serves the host.
///
/// `tables` is the set that `spec` names; if it does not open, the self-test fails.
pub fn run(
    platform: &mut impl Platform,
    led: impl OutputPin,
    spec: &BoardSpec,
    tables: &[u8],
    buffers: Buffers<'_>,
) -> ! {
    let Buffers { memory, requests } = buffers;
    let opened = Tables::new(tables);
    let tables = opened.unwrap_or(Tables::NONE);
    let healthy = opened.is_ok() && self_test::passes(tables, memory);
    log!(info, "{=str} is up; self-test passed: {=bool}", spec.name, healthy);
    let hello = Hello {
        board: spec.name,
        release: env!("CARGO_PKG_VERSION"),
        memory_bytes: size_of_val(memory) as u32,
        tables: spec.tables.in_hello(),
        map_cells: spec.map_cells as u32,
        stack_bytes: platform.stack().1,
        ticks_per_second: platform.ticks_per_second(),
        code_checksum: checksum(platform.code()),
        self_test_passed: healthy,
    };
    let (lamp, scope) = (Lamp { led, healthy }, Scope::of(spec));
    let mut server = Server {
        platform,
        lamp,
        hello,
        scope,
        #[cfg(feature = "fleets")]
        tables: spec.tables,
        loaded: None,
    };
    let (inbox, problem) = requests.split_at_mut(requests.len() / 2);
    let mut deframer = Deframer::new(inbox);
    server.serve(&mut deframer, None);
    loop {
        // The problem gets a copy of its own, since more frames will arrive while it is solved.
        let packet = deframer.last().and_then(|packet| packet.copy_to(problem));
        server.solve(packet, &mut deframer, tables, memory);
    }
}

impl<P: Platform, L: OutputPin> Server<'_, P, L> {
    /// Does what the packet asks of the working memory, and serves until that is asked for again.
    #[inline(never)]
    fn solve(
        &mut self,
        packet: Option<Packet<'_>>,
        deframer: &mut Deframer<'_>,
        tables: Tables<'_>,
        memory: &mut [u32],
    ) {
        let request = packet.and_then(|it| Some((it.sequence(), it.message()?)));
        #[cfg(feature = "fleets")]
        let mut aim = Aim::default();
        let (sequence, id, task, limits, anytime) = match request {
            Some((sequence, Request::Solve { job, task, limits })) => {
                (sequence, job, task, limits, false)
            }
            Some((sequence, Request::Anytime { job, task, limits })) => {
                (sequence, job, task, limits, true)
            }
            #[cfg(feature = "fleets")]
            Some((sequence, Request::Aimed { job, task, limits, anytime, aim: asked })) => {
                if asked.sum_of_costs && !Features::HERE.has(Features::SUMS) {
                    return self.refuse(sequence, Refusal::OutOfScope, deframer);
                }
                aim = asked;
                (sequence, job, task, limits, anytime)
            }
            Some((sequence, Request::Robots { job, first, robots })) => {
                let reply = self.load(job, first, robots, memory);
                self.send(sequence, &reply);
                return self.serve(deframer, None);
            }
            _ => return self.serve(deframer, None),
        };
        if !self.scope.takes(&task) || (anytime && !self.scope.anytime) {
            return self.refuse(sequence, Refusal::OutOfScope, deframer);
        }
        // Any job overwrites the working memory, so what was loaded serves only once.
        let loaded = self.loaded.take();
        if matches!(task, Task::Fleet { robots, .. } if loaded != Some((id, robots))) {
            return self.refuse(sequence, Refusal::UnknownJob, deframer);
        }
        let start = self.platform.ticks();
        let mut job = Job::new(task, limits, Options::new().anytime(anytime), tables, memory);
        #[cfg(feature = "fleets")]
        if let Some(job) = &mut job {
            job.aim(aim);
        }
        let ticks = self.platform.ticks().wrapping_sub(start).into();
        let Some(job) = &mut job else {
            log!(warn, "job {=u32} is not a valid problem", id);
            return self.refuse(sequence, Refusal::InvalidProblem, deframer);
        };
        log!(info, "job {=u32} started", id);
        let current = Current { id, job, running: true, ticks };
        self.report(sequence, &current);
        self.serve(deframer, Some(current));
    }

    fn refuse(&mut self, sequence: u32, refusal: Refusal, deframer: &mut Deframer<'_>) {
        self.send(sequence, &Reply::Refused(refusal));
        self.serve(deframer, None);
    }

    /// Takes the next part of a fleet's robots, or one that it has had already.
    fn load(&mut self, job: u32, first: u16, robots: &[u8], memory: &mut [u32]) -> Reply<'static> {
        if self.scope.fleet_robots == 0 {
            return Reply::Refused(Refusal::OutOfScope);
        }
        let had = self.loaded.filter(|&(id, _)| id == job).map_or(0, |(_, count)| count);
        if first > had {
            return Reply::Refused(Refusal::UnknownJob);
        }
        self.loaded = load_robots(memory, first, robots).map(|end| (job, end.max(had)));
        self.loaded.map_or(Reply::Refused(Refusal::InvalidProblem), |_| Reply::Loaded)
    }

    /// Returns when the deframer's last packet needs the working memory.
    #[inline(never)]
    fn serve(&mut self, deframer: &mut Deframer<'_>, mut current: Option<Current>) {
        loop {
            while let Some(byte) = self.platform.receive() {
                if deframer.push(byte).is_some_and(|frame| self.answer(frame, current.as_mut())) {
                    return;
                }
            }
            send_logs(self.platform, P::next_log_byte, P::transmit);
            let start = self.platform.ticks();
            let running = current.as_mut().filter(|current| current.running);
            self.lamp.show(running.is_some(), start, self.hello.ticks_per_second);
            if let Some(current) = running {
                current.running = current.job.step(SLICE);
                current.ticks += u64::from(self.platform.ticks().wrapping_sub(start));
                if !current.running {
                    log!(info, "job {=u32} ended after {=u64} ticks", current.id, current.ticks);
                    self.report(0, current);
                }
            } else {
                self.platform.idle(self.lamp.healthy);
            }
        }
    }

    /// Replies to a frame, unless it needs the working memory: then it says so.
    #[inline(never)]
    fn answer(&mut self, frame: Result<Packet, FrameError>, current: Option<&mut Current>) -> bool {
        let (sequence, request) = match frame {
            Ok(packet) => (packet.sequence(), packet.message().ok_or(Refusal::UnknownRequest)),
            Err(FrameError::Version(_)) => (0, Err(Refusal::Version)),
            Err(FrameError::TooLong) => (0, Err(Refusal::TooLong)),
            // The host sends again when it gets no reply.
            Err(_) => return false,
        };
        let mut letters = [0; CHUNK];
        let reply = match (request, current) {
            (Err(refusal), _) => Reply::Refused(refusal),
            (Ok(Request::Hello), _) => Reply::Hello(self.hello),
            (Ok(Request::Scope), _) => Reply::Scope(self.scope),
            #[cfg(feature = "fleets")]
            (Ok(Request::Features), _) => Reply::Features(Features::HERE),
            #[cfg(feature = "fleets")]
            (Ok(Request::Tables), _) => Reply::Tables(self.tables),
            #[cfg(feature = "fleets")]
            (Ok(Request::Aimed { job, .. }), current) => match current {
                Some(it) if it.id == job => Reply::Report(self.account(it)),
                _ => return true,
            },
            (
                Ok(
                    Request::Solve { job, .. }
                    | Request::Anytime { job, .. }
                    | Request::Status(job),
                ),
                Some(it),
            ) if it.id == job => Reply::Report(self.account(it)),
            // A late copy of a part must not end the job that it was for.
            (Ok(Request::Robots { job, .. }), Some(it)) if it.id == job => Reply::Loaded,
            (Ok(Request::Solve { .. } | Request::Anytime { .. } | Request::Robots { .. }), _) => {
                return true;
            }
            (Ok(Request::Cancel(job)), Some(it)) if it.id == job => {
                it.job.cancel();
                Reply::Report(self.account(it))
            }
            (Ok(Request::Plan { job, offset }), Some(it)) if it.id == job => {
                Reply::Plan(it.job.plan(offset as usize, &mut letters))
            }
            (Ok(Request::Drill(drill)), _) => {
                self.platform.crash(drill);
                return false;
            }
            _ => Reply::Refused(Refusal::UnknownJob),
        };
        self.send(sequence, &reply);
        false
    }

    fn account(&self, current: &Current) -> Report {
        let stack_bytes = self.platform.stack().0;
        Report { progress: current.job.progress(), ticks: current.ticks, stack_bytes }
    }

    #[inline(never)]
    fn report(&mut self, sequence: u32, current: &Current) {
        self.send(sequence, &Reply::Report(self.account(current)));
    }

    fn send(&mut self, sequence: u32, reply: &Reply<'_>) {
        send(sequence, reply, &mut |frame| self.platform.transmit(frame));
    }
}
