//! The variables. One says that a robot is on a cell at a time, and exists only if the robot can be
//! there by then and still get home by its deadline (Surynek et al. 2016).
//!
//! For one robot and one cell those times are a *window*, whose variables are numbered in a row.

use bytemuck::{Pod, Zeroable};

use super::clauses::Variable;
use crate::grid::common::index::index_type;
use crate::grid::problem::Cell;

index_type! {
    /// A window, by its place in the list of all. Each robot's are in a row, from its start's.
    WindowId(u32)
}

impl WindowId {
    /// A window of no times, which stands for a wall or a cell out of reach.
    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Window {
    /// The variable of its first time.
    pub first: Variable,
    pub opens: u16,
    pub times: u16,
    /// By direction: the same robot's window on the next cell.
    pub beside: [WindowId; 4],
    /// The windows of all the robots on one cell are a ring, and this is the next.
    pub rival: WindowId,
    pub cell: Cell,
}

impl Window {
    #[inline]
    pub fn at(&self, time: u32) -> Option<Variable> {
        let offset = time.wrapping_sub(self.opens.into());
        (offset < self.times.into()).then(|| Variable(self.first.0 + offset))
    }

    #[inline]
    pub fn time_of(&self, variable: Variable) -> u32 {
        u32::from(self.opens) + variable.0 - self.first.0
    }

    /// The first time after it. The nearer the cell is to the goal, the later that is.
    pub fn closes(&self) -> u32 {
        u32::from(self.opens) + u32::from(self.times)
    }
}

/// One robot's windows on its start and on its goal, and the steps that it takes alone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ends {
    pub start: WindowId,
    pub goal: WindowId,
    /// It is measured only for a sum of costs.
    pub alone: u32,
}
