//! What a search reports.

/// Where a search stands. Every status but `Running` is final, until you ask for something else.
///
/// A search that cannot go on ends with one of two limits. A plan may then still exist.
///
/// | Solver | [`OutOfDepth`](Self::OutOfDepth) | [`OutOfMemory`](Self::OutOfMemory) |
/// |---|---|---|
/// | [`Planner`](crate::Planner), [`AnytimePlanner`](crate::AnytimePlanner) | Every plan costs `u32::MAX` or more | The buffer holds neither the frontier and the plan, nor the longest path that must be tried |
/// | [`Search`](crate::Search) | A path that must be tried is longer than the depth, or than the buffer has frames for; or it costs `u32::MAX - 1` or more | Never |
/// | [`tiles::Solver`](crate::tiles::Solver) | A path that must be tried is longer than the buffer has frames for | Never |
/// | [`grid::Solver`](crate::grid::Solver) | The joint search's frames are too few, or a plan needs more than 65,000 steps | The buffer cannot hold the problem's data or its plan |
///
/// So a path that does not fit is `OutOfMemory` in the planners, and `OutOfDepth` in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Status {
    /// Call `step` again.
    Running,
    /// A plan is ready.
    Solved {
        /// The sum of the plan's move costs.
        cost: u32,
        /// Whether the cost meets the lower bound. It always does, unless the search has a weight,
        /// is anytime, or has been asked for its [`next_plan`](crate::Planner::next_plan).
        optimal: bool,
    },
    /// Proven: no plan exists, or after [`next_plan`](crate::Planner::next_plan) no other.
    Unsolvable,
    /// A limit on the length or the cost of a path ended the search.
    OutOfDepth,
    /// The buffer is too small.
    OutOfMemory,
}

/// Work done so far, over all iterations.
///
/// The counts are the same on every target and for every slice size. They may change between
/// releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose moves were tried.
    pub expanded: u64,
    /// Successors looked at, within the bound or not.
    pub generated: u64,
    /// Iterations that have ended. For a fleet, each new bound, plan or turn counts as one.
    pub iterations: u32,
    /// Look-ups that found their state in the table.
    pub table_hits: u64,
    /// Table entries overwritten by another state.
    pub table_evictions: u64,
    /// The most memory that has been in use, in bytes.
    pub memory_bytes: u64,
}

impl Stats {
    /// The total of two searches that ran one after the other in the same memory.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            expanded: self.expanded + next.expanded,
            generated: self.generated + next.generated,
            iterations: self.iterations.saturating_add(next.iterations),
            table_hits: self.table_hits + next.table_hits,
            table_evictions: self.table_evictions + next.table_evictions,
            memory_bytes: self.memory_bytes.max(next.memory_bytes),
        }
    }
}
