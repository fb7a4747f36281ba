//! Nodes against memory, for one instance of a puzzle.

use std::fmt;

use tinyida::{Options, Planner, Puzzle, Stats, Status};

/// One search of a [`Profile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The memory that it was lent.
    pub bytes: usize,
    /// How it ended: `Running` if it met the limit on nodes.
    pub status: Status,
    /// No plan costs less.
    pub lower_bound: u32,
    /// Its work, which is the same on every target.
    pub stats: Stats,
}

/// What [`profile`] measured. It prints as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// One run for each size, in the order given.
    pub runs: Vec<Run>,
}

/// Solves one instance in each of these sizes of memory, giving up on each after `max_nodes` nodes.
///
/// ```
/// # use tinyida::Puzzle;
/// # struct Countdown;
/// # impl Puzzle for Countdown {
/// #     type State = u32;
/// #     type Move = ();
/// #     fn successors(&self, left: u32, _: Option<()>, mut add: impl FnMut((), u32, u32)) {
/// #         add((), left - 1, 1);
/// #     }
/// #     fn is_goal(&self, left: u32) -> bool { left == 0 }
/// # }
/// let profile = tinyida_check::profile(&Countdown, 50, [128, 256, 1024], 1_000_000);
/// println!("{profile}");
/// assert_eq!(profile.runs[0].status, tinyida::Status::OutOfMemory);
/// assert_eq!(profile.runs[2].stats.generated, 100);
/// ```
pub fn profile<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    bytes: impl IntoIterator<Item = usize>,
    max_nodes: u64,
) -> Profile {
    let run = |bytes: usize| {
        let mut memory = vec![0; bytes / size_of::<u32>()];
        let mut planner = Planner::new(puzzle, start, &mut memory, Options::new());
        while planner.status() == Status::Running && planner.stats().generated < max_nodes {
            planner.step((max_nodes - planner.stats().generated).try_into().unwrap_or(u32::MAX));
        }
        let (status, lower_bound) = (planner.status(), planner.lower_bound());
        Run { bytes, status, lower_bound, stats: planner.stats() }
    };
    Profile { runs: bytes.into_iter().map(run).collect() }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>10}{:>12}  {:24}result", "bytes", "nodes", "method")?;
        for Run { bytes, status, lower_bound, stats } in &self.runs {
            let method = match (stats.iterations, stats.table_evictions) {
                // Depth-first search shows only once one of its iterations has ended.
                (0, _) if !matches!(status, Status::Solved { .. } | Status::Unsolvable) => "-",
                (0, 0) => "best-first",
                (0, _) => "best-first, forgetting",
                _ => "depth-first",
            };
            write!(f, "\n{bytes:>10}{:>12}  {method:24}", stats.generated)?;
            match status {
                Status::Solved { cost, .. } => write!(f, "cost {cost}"),
                Status::Unsolvable => write!(f, "unsolvable"),
                Status::Running => write!(f, "unfinished; at least {lower_bound}"),
                Status::OutOfMemory => write!(f, "out of memory; at least {lower_bound}"),
                _ => write!(f, "too dear to count"),
            }?;
        }
        Ok(())
    }
}
