//! Sokoban: push every box onto a goal in the fewest steps. This needs only `core`.
//!
//! A move is a walk and one push, and costs its steps. The states along a walk then take no memory.

use tinyida::Puzzle;

pub const MAX_FLOOR: usize = 120;
const NEVER: u8 = u8::MAX;

/// A state has a bit for each floor cell that holds a box, and above those the player's cell.
pub fn pack(boxes: u128, player: u8) -> u128 {
    boxes | u128::from(player) << MAX_FLOOR
}

fn boxes(state: u128) -> u128 {
    state & ((1 << MAX_FLOOR) - 1)
}

fn members(mut set: u128) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let cell = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}

pub struct Sokoban {
    /// The floor cell on each side of each floor cell: left, up, right and down.
    neighbours: [[Option<u8>; 4]; MAX_FLOOR],
    goals: u128,
    /// The pushes that would take a lone box from each cell to the nearest goal.
    pushes: [u8; MAX_FLOOR],
}

impl Sokoban {
    pub fn new(neighbours: [[Option<u8>; 4]; MAX_FLOOR], goals: u128) -> Self {
        let mut pushes = [NEVER; MAX_FLOOR];
        members(goals).for_each(|goal| pushes[usize::from(goal)] = 0);
        for _ in 0..MAX_FLOOR {
            for (cell, [left, up, right, down]) in neighbours.into_iter().enumerate() {
                // A push needs floor on both sides of the box.
                for (one, other) in [left.zip(right), up.zip(down)].into_iter().flatten() {
                    let beyond = pushes[usize::from(one)].min(pushes[usize::from(other)]);
                    pushes[cell] = pushes[cell].min(beyond.saturating_add(1));
                }
            }
        }
        Self { neighbours, goals, pushes }
    }

    /// Sides count modulo four, so the opposite of a side is two more.
    pub fn beside(&self, cell: u8, side: u8) -> Option<u8> {
        self.neighbours[usize::from(cell)][usize::from(side % 4)]
    }

    /// The steps that the player needs to walk to each cell, by a flood fill.
    pub fn walks(&self, state: u128) -> [Option<u8>; MAX_FLOOR] {
        let (mut walks, mut taken) = ([None; MAX_FLOOR], boxes(state));
        let (mut front, mut steps) = (1 << (state >> MAX_FLOOR), 0);
        while front != 0 {
            taken |= front;
            for cell in members(core::mem::take(&mut front)) {
                walks[usize::from(cell)] = Some(steps);
                (0..4).filter_map(|side| self.beside(cell, side)).for_each(|it| front |= 1 << it);
            }
            (front, steps) = (front & !taken, steps + 1);
        }
        walks
    }

    /// Whether a box is in a 2x2 block of boxes and walls, between a side and the next. No box of
    /// such a block can ever move.
    fn is_frozen(&self, boxes: u128, cell: u8, side: u8) -> bool {
        let (one, other) = (self.beside(cell, side), self.beside(cell, side + 1));
        let across = one.and_then(|it| self.beside(it, side + 1));
        let block = [one, other, across.or_else(|| self.beside(other?, side))];
        block.into_iter().flatten().all(|floor| boxes >> floor & 1 != 0)
    }
}

impl Puzzle for Sokoban {
    type State = u128;
    /// The box's cell, and the side towards which it goes.
    type Move = (u8, u8);

    fn successors(
        &self,
        state: u128,
        _: Option<(u8, u8)>,
        mut add: impl FnMut((u8, u8), u128, u32),
    ) {
        let (boxes, walks) = (boxes(state), self.walks(state));
        for (cell, side) in members(boxes).flat_map(|cell| (0..4).map(move |side| (cell, side))) {
            let walk = self.beside(cell, side + 2).and_then(|behind| walks[usize::from(behind)]);
            let to = self.beside(cell, side).filter(|to| boxes >> to & 1 == 0);
            if let (Some(walk), Some(to)) = (walk, to) {
                add((cell, side), pack(boxes ^ 1 << cell ^ 1 << to, cell), u32::from(walk) + 1);
            }
        }
    }

    fn is_goal(&self, state: u128) -> bool {
        boxes(state) == self.goals
    }

    /// Each push is a step. A box that can never reach a goal makes a dead end.
    fn estimate(&self, state: u128) -> u32 {
        let mut total = 0;
        for cell in members(boxes(state) & !self.goals) {
            let pushes = self.pushes[usize::from(cell)];
            if pushes == NEVER || (0..4).any(|side| self.is_frozen(boxes(state), cell, side)) {
                return u32::MAX;
            }
            total += u32::from(pushes);
        }
        total
    }
}
