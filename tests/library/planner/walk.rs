//! Walks from corner to corner of a square map.

use std::collections::VecDeque;

use fastrand::Rng;
use tinyida::Puzzle;

pub struct Walk {
    side: u32,
    is_free: Vec<bool>,
}

impl Walk {
    /// Three cells in ten are walls.
    pub fn random(side: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let is_near_a_corner = |cell| !(6..2 * side - 8).contains(&(cell % side + cell / side));
        let is_free = (0..side * side).map(|it| is_near_a_corner(it) || rng.u8(..10) > 2).collect();
        Self { side, is_free }
    }

    /// A tree of corridors between the cells whose coordinates are even, as `side` must be.
    pub fn maze(side: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut walk = Self { side, is_free: vec![false; (side * side) as usize] };
        let mut doors = vec![(0, 0)];
        while !doors.is_empty() {
            let (from, to) =
                doors.swap_remove(rng.usize(doors.len().saturating_sub(4)..doors.len()));
            if !walk.is_free[to as usize] {
                (walk.is_free[to as usize], walk.is_free[(from + to) as usize / 2]) = (true, true);
                doors.extend(walk.around(to, 2).map(|(_, next)| (to, next)));
            }
        }
        walk.is_free[(side * side - 2) as usize..].fill(true);
        walk
    }

    /// The cells at a distance to the right, below, to the left and above.
    fn around(&self, cell: u32, by: u32) -> impl Iterator<Item = (u8, u32)> + use<> {
        let (side, x, y) = (self.side, cell % self.side, cell / self.side);
        let around = [(x + by, y), (x, y + by), (x.wrapping_sub(by), y), (x, y.wrapping_sub(by))];
        (0..)
            .zip(around)
            .filter(move |(_, (x, y))| *x.max(y) < side)
            .map(move |(way, (x, y))| (way, y * side + x))
    }

    /// By breadth-first search.
    pub fn fewest_moves(&self) -> Option<usize> {
        let (mut is_new, mut queue) = (self.is_free.clone(), VecDeque::from([(0, 0)]));
        while let Some((cell, moves)) = queue.pop_front() {
            if self.is_goal(cell) {
                return Some(moves);
            }
            let new = self.around(cell, 1).filter(|it| std::mem::take(&mut is_new[it.1 as usize]));
            queue.extend(new.map(|(_, next)| (next, moves + 1)));
        }
        None
    }
}

impl Puzzle for Walk {
    type State = u32;
    type Move = u8;

    fn successors(&self, cell: u32, _: Option<u8>, mut add: impl FnMut(u8, u32, u32)) {
        let free = self.around(cell, 1).filter(|&(_, next)| self.is_free[next as usize]);
        free.for_each(|(way, next)| add(way, next, 1));
    }

    fn is_goal(&self, cell: u32) -> bool {
        cell == self.side * self.side - 1
    }

    fn estimate(&self, cell: u32) -> u32 {
        2 * (self.side - 1) - cell % self.side - cell / self.side
    }
}
