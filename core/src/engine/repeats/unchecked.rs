//! [`Repeats::Unchecked`](crate::Repeats::Unchecked): plain tree search.

use super::{Arrival, History, Policy, closes_free_cycle};
use crate::engine::path::Path;
use crate::{Domain, Limit};

pub(in crate::engine) struct Unchecked;

impl Policy for Unchecked {
    const USES_TABLE: bool = false;

    #[inline]
    fn skips<D: Domain>(
        _: &mut History,
        _: &mut [u32],
        path: &Path<'_, D>,
        arrival: Arrival<D::Key>,
        _: &mut Limit,
    ) -> bool {
        closes_free_cycle(path, arrival)
    }
}
