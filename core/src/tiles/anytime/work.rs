//! The improver's share of the statistics.

/// Nodes that the improver has made.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub expanded: u64,
    pub generated: u64,
}
