//! Robots on a grid, with breadth-first search over their joint states as the oracle.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use tinyida::grid::{
    Cell, Following, MAX_ROBOTS, Map, Objective, Problem, Robot, Solver, strategies,
};
use tinyida::{Options, Stats, Status};

pub type Places = Vec<Cell>;

#[derive(Clone, Debug)]
pub struct World {
    pub rows: Vec<String>,
    pub starts: Places,
    pub goals: Places,
    pub following: bool,
}

#[derive(Debug, PartialEq)]
pub struct Solved {
    pub status: Status,
    pub is_solvable: Option<bool>,
    pub lower_bound: u32,
    pub stats: Stats,
    pub plan: Vec<Places>,
    pub work: u64,
}

impl World {
    /// From rows of `#` and `.`, with `a`, `b` and on for starts and capitals for goals.
    pub fn drawn(rows: &[&str], following: bool) -> Self {
        let find = |letter: char| {
            (0..).zip(rows).find_map(|(y, row)| Some(Cell { x: row.find(letter)? as u16, y }))
        };
        let (starts, goals) =
            (('a'..).map_while(find).collect(), ('A'..).map_while(find).collect());
        Self { rows: rows.iter().map(|&row| row.into()).collect(), starts, goals, following }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        let row = self.rows.get(usize::from(cell.y));
        row.and_then(|row| row.as_bytes().get(usize::from(cell.x))).is_some_and(|&it| it != b'#')
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let width = self.rows[0].len() as u16;
        (0..self.rows.len() as u16).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    /// The cell itself and its free neighbours.
    pub fn moves(&self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
        let around =
            [(x, y), (x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        around.into_iter().map(|(x, y)| Cell { x, y }).filter(|&cell| self.is_free(cell))
    }

    /// Whether two robots may make these moves, each (from, to), in one step.
    pub fn are_compatible(&self, a: (Cell, Cell), b: (Cell, Cell)) -> bool {
        let follows = [a.1 == b.0, b.1 == a.0];
        a.1 != b.1 && follows != [true; 2] && (self.following || follows == [false; 2])
    }

    pub fn successors(&self, from: &[Cell]) -> Vec<Places> {
        from.iter().fold(vec![Vec::new()], |partial, &cell| {
            let extend = |earlier: &Places| {
                let fits = |&to: &Cell| {
                    from.iter().zip(earlier).all(|(&a, &b)| self.are_compatible((a, b), (cell, to)))
                };
                self.moves(cell)
                    .filter(fits)
                    .map(|to| [&earlier[..], &[to]].concat())
                    .collect::<Vec<_>>()
            };
            partial.iter().flat_map(extend).collect()
        })
    }

    /// The fewest steps to each arrangement that can be reached, until `enough` says so.
    pub fn flood(&self, enough: impl Fn(&HashMap<Places, u32>) -> bool) -> HashMap<Places, u32> {
        let mut seen = HashMap::from([(self.starts.clone(), 0)]);
        let (mut level, mut steps) = (vec![self.starts.clone()], 0);
        while !level.is_empty() && !enough(&seen) {
            steps += 1;
            let next: HashSet<Places> = level.iter().flat_map(|it| self.successors(it)).collect();
            level = next.into_iter().filter(|it| !seen.contains_key(it)).collect();
            seen.extend(level.iter().map(|it| (it.clone(), steps)));
        }
        seen
    }

    pub fn fewest_steps(&self) -> Option<u32> {
        self.flood(|seen| seen.contains_key(&self.goals)).get(&self.goals).copied()
    }

    pub fn is_legal(&self, plan: &[Places]) -> bool {
        let is_step = |pair: &[Places]| {
            let goes: HashMap<Cell, Cell> =
                pair[0].iter().copied().zip(pair[1].iter().copied()).collect();
            let is_allowed = |(&from, &to): (&Cell, &Cell)| {
                let ahead = goes.get(&to).filter(|_| to != from);
                self.moves(from).any(|it| it == to)
                    && ahead.is_none_or(|&onward| self.are_compatible((from, to), (to, onward)))
            };
            pair[1].iter().collect::<HashSet<_>>().len() == self.starts.len()
                && goes.iter().all(is_allowed)
        };
        plan.first() == Some(&self.starts)
            && plan.last() == Some(&self.goals)
            && plan.windows(2).all(is_step)
    }

    /// While the others keep to the plan, no robot could make fewer moves, or as few and be home
    /// sooner, or both and make fewer turns. The last is checked only if `counts_turns`.
    #[track_caller]
    pub fn assert_best_routes(&self, plan: &[Places], counts_turns: bool) {
        let robots = 0..self.starts.len();
        for robot in robots.clone() {
            // A route's state is its cell and its heading, and its score its moves, arrival and turns.
            let go =
                |(from, heading): (Cell, Option<_>), score: (u32, u32, u32), to: Cell, time| {
                    let way = Some((to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)));
                    let turns =
                        score.2 + u32::from(counts_turns && heading.is_some() && heading != way);
                    match to == from {
                        true => ((to, heading), score),
                        false => ((to, way.filter(|_| counts_turns)), (score.0 + 1, time, turns)),
                    }
                };
            let mut own = ((self.starts[robot], None), (0, 0, 0));
            let mut best = HashMap::from([((own.0, 0), own.1)]);
            for (time, pair) in (1..).zip(plan.windows(2)) {
                let others: Vec<_> = robots
                    .clone()
                    .filter(|&it| it != robot)
                    .map(|it| (pair[0][it], pair[1][it]))
                    .collect();
                for ((from, _), score) in std::mem::take(&mut best) {
                    let fits =
                        |&to: &Cell| others.iter().all(|&it| self.are_compatible(it, (from.0, to)));
                    for (to, score) in
                        self.moves(from.0).filter(fits).map(|to| go(from, score, to, time))
                    {
                        // Off the goal the arrival is still to come, so it must not hide fewer turns.
                        let arrival = if to.0 == self.goals[robot] { score.1 } else { 0 };
                        let score = (score.0, arrival, score.2);
                        best.entry((to, arrival))
                            .and_modify(|known| *known = score.min(*known))
                            .or_insert(score);
                    }
                }
                own = go(own.0, own.1, pair[1][robot], time);
            }
            let home = best.iter().filter(|it| it.0.0.0 == self.goals[robot]).map(|it| *it.1);
            assert_eq!(Some(own.1), home.min(), "robot {robot} in {self:?}");
        }
    }

    /// In little memory turns are not counted, so this leaves them out.
    #[track_caller]
    #[cfg(feature = "fleets")]
    pub fn assert_tidy(&self, plan: &[Places]) {
        self.assert_best_routes(plan, false);
    }

    /// One bit a cell, as `Map::new` takes them.
    pub fn bits(&self) -> Vec<u8> {
        let mut bits = vec![0; self.cells().count().div_ceil(8)];
        for (index, cell) in self.cells().enumerate() {
            bits[index / 8] |= u8::from(self.is_free(cell)) << (index % 8);
        }
        bits
    }

    /// Runs the solver in dirty memory, until it ends or `stop` says so. Any plan is replayed.
    pub fn solve_until(
        &self,
        words: usize,
        options: Options,
        slice: u32,
        stop: impl FnMut(&Solver) -> bool,
    ) -> Solved {
        self.minimize((Objective::Makespan, 0), words, options, slice, stop)
    }

    /// The same with an objective and a seed.
    pub fn minimize(
        &self,
        (objective, seed): (Objective, u32),
        words: usize,
        options: Options,
        slice: u32,
        mut stop: impl FnMut(&Solver) -> bool,
    ) -> Solved {
        let bits = self.bits();
        let map = Map::new(self.rows[0].len() as u16, self.rows.len() as u16, &bits).unwrap();
        let robots: Vec<Robot> = self
            .starts
            .iter()
            .zip(&self.goals)
            .map(|(&start, &goal)| Robot { start, goal })
            .collect();
        let following = if self.following { Following::Allowed } else { Following::Forbidden };
        let mut memory = vec![0xdead_beef; words];
        let problem = Problem::fleet(map, &robots, following).unwrap().minimize(objective);
        let mut solver = Solver::new(&problem, &mut memory, options);
        solver.set_seed(seed);
        while solver.step(slice) == Status::Running && !stop(&solver) {}
        let plan = plan_of(&solver);
        let steps = plan.len().checked_sub(1).map(|steps| steps as u32);
        let cost = if objective == Objective::Makespan {
            steps
        } else {
            steps.map(|_| sum_of_costs(&plan))
        };
        assert_eq!(solver.best_cost(), cost);
        assert!(plan.is_empty() || self.is_legal(&plan), "{self:?} {plan:?}");
        #[allow(deprecated)]
        let steps = solver.plan().map(|it| it.to_vec());
        assert!(robots.len() > MAX_ROBOTS || steps.eq(plan.clone()));
        for step in [0, plan.len() / 2, plan.len() + 1] {
            let wanted = plan.get(step).or(plan.last()).cloned().unwrap_or_default();
            assert_eq!(solver.positions(step).collect::<Places>(), wanted);
        }
        Solved {
            status: solver.status(),
            is_solvable: solver.is_solvable(),
            lower_bound: solver.lower_bound(),
            stats: solver.stats(),
            plan,
            work: solver.reports().map(|it| it.spent).sum(),
        }
    }

    pub fn solve(&self, words: usize) -> Solved {
        self.solve_until(words, Options::new(), 10_000, |_| false)
    }

    /// Robots on random free cells; fewer if there are not enough.
    pub fn populated(rows: Vec<String>, robots: usize, random: &mut fastrand::Rng) -> Self {
        let mut world =
            Self { rows, starts: Vec::new(), goals: Vec::new(), following: random.bool() };
        let mut free: Places = world.cells().filter(|&cell| world.is_free(cell)).collect();
        [world.starts, world.goals] = [(); 2].map(|()| {
            random.shuffle(&mut free);
            free.iter().copied().take(robots).collect()
        });
        world
    }
}

/// The sum, over the robots, of the step of each one's last move.
pub fn sum_of_costs(plan: &[Places]) -> u32 {
    let arrival =
        |robot: usize| (1..plan.len()).rfind(|&time| plan[time][robot] != plan[time - 1][robot]);
    (0..plan[0].len()).filter_map(arrival).sum::<usize>() as u32
}

pub fn plan_of(solver: &Solver) -> Vec<Places> {
    let robots = 0..solver.problem().robots().len();
    let paths: Vec<Places> = robots.map(|robot| solver.path(robot).collect()).collect();
    (0..paths[0].len()).map(|time| paths.iter().map(|path| path[time]).collect()).collect()
}

/// Maps of about `cells` free cells, dug as corridors with a few loops, rooms and islands.
pub fn worlds(
    cells: std::ops::RangeInclusive<usize>,
    robots: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = World> {
    (cells, robots, 0..4u8, any::<u64>()).prop_map(|(cells, robots, roominess, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let side = (2 * cells).isqrt() + 2;
        let mut free = vec![(random.usize(..side), random.usize(..side))];
        for _ in 0..100 * cells {
            let (x, y) = if random.u8(..4) > 0 {
                free[free.len() - 1]
            } else {
                free[random.usize(..free.len())]
            };
            let stride = if random.u8(..100) == 0 { 2 } else { 1 };
            let next = [
                (x + stride, y),
                (x.wrapping_sub(stride), y),
                (x, y + stride),
                (x, y.wrapping_sub(stride)),
            ];
            let (x, y) = next[random.usize(..4)];
            if x < side && y < side && free.len() < cells && !free.contains(&(x, y)) {
                let touching =
                    free.iter().filter(|it| it.0.abs_diff(x) + it.1.abs_diff(y) == 1).count();
                if touching < 2 || random.u8(..27) < roominess.pow(3) {
                    free.push((x, y));
                }
            }
        }
        let row =
            |y: usize| (0..side).map(|x| if free.contains(&(x, y)) { '.' } else { '#' }).collect();
        World::populated((0..side).map(row).collect(), robots, &mut random)
    })
}

/// Holds a result to the oracle's, wherever the search has stopped.
#[track_caller]
pub fn assert_sound(world: &World, solved: &Solved, fewest: Option<u32>) {
    assert!(fewest.is_none_or(|it| solved.lower_bound <= it), "{world:?} {solved:?}");
    assert!(solved.is_solvable.is_none_or(|it| it == fewest.is_some()), "{world:?}");
    if let Status::Solved { cost, optimal } = solved.status {
        assert_eq!((cost as usize + 1, optimal), (solved.plan.len(), cost == solved.lower_bound));
    }
}

/// A map whose rows are all joined, with a pillar on some cells.
#[cfg(feature = "fleets")]
pub fn hall(width: usize, height: usize, robots: usize, seed: u64) -> World {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cell = |x: usize, y: usize| {
        if x % 2 == 1 && y % 2 == 1 && random.u8(..3) == 0 { '#' } else { '.' }
    };
    let rows = (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect();
    World::populated(rows, robots, &mut random)
}

/// An anytime search by one strategy. The floor is laid for those that need it, and those that only
/// improve a plan get a first one.
pub fn only(name: &str) -> Options {
    assert!(strategies().any(|it| it == name), "there is no strategy {name}");
    let first = if ["lns", "straighten", "tidy"].contains(&name) { "lacam" } else { name };
    let others = strategies().enumerate().filter(|(_, it)| ![name, first, "solo"].contains(it));
    Options::new().anytime(true).without(others.map(|(index, _)| 1 << index).sum())
}
