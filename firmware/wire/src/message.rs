//! The messages. Their order and fields are the wire format: add variants only at the end.
//!
//! The last ones need the feature `fleets`, so that a small image has no code to read them. A
//! variant's number is its place, so any that follows them needs that feature too.

use serde::{Deserialize, Serialize};

#[cfg(feature = "fleets")]
use crate::Features;
use crate::{Scope, TableChoice};

/// The most bytes in a reply, before framing.
pub const MAX_REPLY: usize = 80;

/// Every board has room for this many robots in one request.
pub const ROBOTS_A_REQUEST: usize = 16;

/// A problem. Nothing in it is trusted until [`Job::new`](crate::Job::new) has checked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Task<'a> {
    /// Sliding tiles.
    Tiles {
        /// Columns.
        width: u8,
        /// Rows.
        height: u8,
        /// Whether the goal has the blank first.
        blank_first: bool,
        /// Row by row, 0 for the blank.
        tiles: &'a [u8],
    },
    /// Ghosts, or as many robots as [`Map::max_robots`](tinyida::grid::Map::max_robots) allows.
    Grid {
        /// Columns.
        width: u16,
        /// Rows.
        height: u16,
        /// Whether a robot may enter a cell that another is leaving.
        following: bool,
        /// One bit a cell, as [`Map::new`](tinyida::grid::Map::new) takes them.
        free: &'a [u8],
        /// For each robot, the start's x and y and the goal's x and y, as little-endian `u16`.
        robots: &'a [u8],
    },
    /// Sliding tiles with any goal.
    TilesWithGoal {
        /// Columns.
        width: u8,
        /// Rows.
        height: u8,
        /// Row by row, 0 for the blank.
        tiles: &'a [u8],
        /// The solved board, in the same form.
        goal: &'a [u8],
    },
    /// Any number of robots, which [`Request::Robots`] has put into the working memory.
    Fleet {
        /// Columns.
        width: u16,
        /// Rows.
        height: u16,
        /// Whether a robot may enter a cell that another is leaving.
        following: bool,
        /// One bit a cell, as [`Map::new`](tinyida::grid::Map::new) takes them.
        free: &'a [u8],
        /// How many robots there are.
        robots: u16,
    },
}

/// When a search may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// 100 asks for a shortest plan; 150 accepts 1.5 times the optimum.
    pub weight_percent: u16,
    /// Give up once this many nodes have been generated.
    pub max_nodes: Option<u64>,
}

impl Limits {
    /// A shortest plan, however long that takes.
    pub const NONE: Self = Self { weight_percent: 100, max_nodes: None };
}

/// What a search for robots is after. Tiles ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    /// Whether costs and bounds are sums of costs, and not makespans.
    pub sum_of_costs: bool,
    /// Seeds the search's random choices.
    pub seed: u32,
}

/// A way to crash on purpose, to see that a board reports it and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Drill {
    /// A Rust panic.
    Panic,
    /// An undefined instruction.
    Fault,
    /// Calls that go deeper until the stack overflows.
    Overflow,
}

/// From the host. Each may be sent twice without harm, and gets one [`Reply`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request<'a> {
    /// Asks for [`Reply::Hello`].
    Hello,
    /// Starts a job in place of any other. If it is the current job, asks for its report.
    Solve {
        /// The host's name for the job.
        job: u32,
        /// The problem.
        #[serde(borrow)]
        task: Task<'a>,
        /// When to stop.
        limits: Limits,
    },
    /// Asks for this job's report.
    Status(u32),
    /// Stops this job, and asks for its report.
    Cancel(u32),
    /// Asks for part of a plan.
    Plan {
        /// The job.
        job: u32,
        /// How many letters to skip.
        offset: u32,
    },
    /// Crashes the board.
    Drill(Drill),
    /// Asks for [`Reply::Scope`].
    Scope,
    /// As [`Solve`](Self::Solve), with [`Options::anytime`](tinyida::Options::anytime): at a limit
    /// or a cancel, the best plan so far is the answer.
    Anytime {
        /// The host's name for the job.
        job: u32,
        /// The problem.
        #[serde(borrow)]
        task: Task<'a>,
        /// When to stop.
        limits: Limits,
    },
    /// Ends the current job, and loads the next part of a [`Task::Fleet`]'s robots.
    Robots {
        /// The job that they are for.
        job: u32,
        /// The index of the first robot in this part.
        first: u16,
        /// The robots, as in [`Task::Grid`].
        robots: &'a [u8],
    },
    /// Asks for [`Reply::Features`].
    #[cfg(feature = "fleets")]
    Features,
    /// Asks for [`Reply::Tables`].
    #[cfg(feature = "fleets")]
    Tables,
    /// As [`Solve`](Self::Solve) or [`Anytime`](Self::Anytime), with an objective and a seed.
    #[cfg(feature = "fleets")]
    Aimed {
        /// The host's name for the job.
        job: u32,
        /// The problem.
        #[serde(borrow)]
        task: Task<'a>,
        /// When to stop.
        limits: Limits,
        /// Whether the best plan so far is the answer at a limit or a cancel.
        anytime: bool,
        /// The objective and the seed.
        aim: Aim,
    },
}

/// What a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello<'a> {
    /// The board's name.
    pub board: &'a str,
    /// The version of tinyida that it runs.
    pub release: &'a str,
    /// The solver's working memory.
    pub memory_bytes: u32,
    /// The read-only tables, or the nearest that a host of release 0.1.1 knows.
    pub tables: TableChoice,
    /// The most cells in a map that it can receive.
    pub map_cells: u32,
    /// The size of the stack.
    pub stack_bytes: u32,
    /// The rate of [`Report::ticks`].
    pub ticks_per_second: u32,
    /// The [`checksum`](crate::checksum) of the image's `.text` section.
    pub code_checksum: u32,
    /// Whether it solved the judges' samples at boot.
    pub self_test_passed: bool,
}

/// Where a job stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// Still searching.
    Running,
    /// A plan is ready.
    Solved {
        /// Its moves or steps, or its sum of costs if that is the [`Aim`].
        cost: u32,
        /// Whether it is proven shortest.
        optimal: bool,
    },
    /// Proven: no plan exists.
    Unsolvable,
    /// Stopped by [`Limits::max_nodes`].
    NodeLimit,
    /// The memory is too small for the problem or its plan.
    MemoryLimit,
    /// Stopped by the host.
    Cancelled,
}

/// The part of a report that is the same on a board and on the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Where the job stands.
    pub outcome: Outcome,
    /// Proven: no plan is shorter.
    pub lower_bound: u32,
    /// Nodes expanded.
    pub expanded: u64,
    /// Nodes generated.
    pub generated: u64,
}

/// A board's account of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The search so far.
    pub progress: Progress,
    /// Time spent on the job, set-up included.
    pub ticks: u64,
    /// The most stack used since boot.
    pub stack_bytes: u32,
}

/// Why a board did not do as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The frame is in another version of the protocol.
    Version,
    /// The frame is longer than the board can hold.
    TooLong,
    /// The frame is whole, but is no request that the board knows.
    UnknownRequest,
    /// The problem or its limits break the rules.
    InvalidProblem,
    /// That is not the current job, or its robots are not loaded; the board may have been reset.
    UnknownJob,
    /// The request is outside the board's [`Scope`].
    OutOfScope,
}

/// From a board, with the request's sequence number, or with 0 if nobody asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// The handshake.
    Hello(#[serde(borrow)] Hello<'a>),
    /// The state of the job asked about. One also comes unasked when a job ends.
    Report(Report),
    /// Letters of a plan, as [`Job::plan`](crate::Job::plan) gives them; none past its end.
    Plan(&'a [u8]),
    /// The request was not carried out.
    Refused(Refusal),
    /// Unasked: part of the defmt stream.
    Log(&'a [u8]),
    /// Unasked: the board has panicked or faulted, and is about to reset.
    Crashed,
    /// What the board takes.
    Scope(Scope),
    /// The robots are in the working memory.
    Loaded,
    /// The image's optional parts.
    #[cfg(feature = "fleets")]
    Features(Features),
    /// Exactly which tables the board carries.
    #[cfg(feature = "fleets")]
    Tables(TableChoice),
}

impl Scope {
    /// Whether the task is of a kind and size that the board takes. It may still be invalid.
    pub const fn takes(&self, task: &Task<'_>) -> bool {
        match *task {
            Task::Tiles { tiles, .. } => tiles.len() <= self.tile_cells as usize,
            Task::TilesWithGoal { tiles, .. } => {
                self.any_goal && tiles.len() <= self.tile_cells as usize
            }
            Task::Grid { .. } => true,
            Task::Fleet { robots, .. } => self.fleet_robots > 0 && robots <= self.fleet_robots,
        }
    }
}
