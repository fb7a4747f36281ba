//! Makes problems from a seed, and the same ones on every target.
//!
//! A problem has a [`Level`], from the smallest that its judge allows to the largest. `boards`,
//! `ghosts` and `robots` make one kind each, `text` writes them as their judges do, and `shrink`
//! proposes simpler ones.

mod boards;
mod flood;
mod ghosts;
mod level;
mod random;
mod robots;
pub mod shrink;
#[cfg(test)]
mod tests;
mod text;

use fastrand::Rng;
use tinyida::grid::MAX_FLEET;
use tinyida::tiles::Board;

use self::boards::Boards;
pub use self::level::Level;
use self::robots::Robots;
pub(crate) use self::robots::largest_part;
pub use self::text::text;
use crate::formats::{self, Format};
use crate::puzzle::Puzzle;
use crate::report::{Error, Result};
use crate::solve::{Settings, Solver};
use crate::source::Source;

/// A candidate whose answer takes more nodes than this is passed over. A limit on time would make
/// the text depend on the machine.
const MAX_NODES: u64 = 2_000_000;

/// A random board that can reach this one's goal.
pub fn shuffle(board: &Board, seed: u64) -> Board {
    boards::shuffled(&board.solved(), &mut Rng::with_seed(seed))
}

enum Kind {
    Boards(Boards),
    Ghosts,
    Robots(Robots),
}

/// An endless supply of problems in one format.
pub struct Generator {
    kind: Kind,
    following: bool,
    random: Rng,
    solver: Solver,
}

impl Generator {
    /// Makes what `formats::read` would read with this format and these settings. Robots are put
    /// on the MovingAI `map`, if there is one.
    pub fn new(
        format: Format,
        settings: &formats::Settings,
        map: Option<&Source>,
        seed: u64,
    ) -> Result<Self> {
        formats::refuse_idle_settings(format, settings)?;
        let following = !settings.no_following;
        let kind = match (format, map) {
            _ if format.has_robots() => {
                let most = settings.robots.unwrap_or(robots::DEFAULT_COUNT);
                if !(1..=MAX_FLEET).contains(&most) {
                    return Err(Error::input(format_args!("ask for 1 to {MAX_FLEET} robots")));
                }
                let grid = map.map(|map| formats::read_map(map, following)).transpose()?;
                Kind::Robots(Robots::new(grid, most)?)
            }
            (_, Some(_)) => {
                let name = format.name();
                return Err(Error::input(format_args!("a map does not apply to format {name}")));
            }
            (Format::Halloween, None) => Kind::Ghosts,
            (_, None) => Kind::Boards(Boards::new(format, settings)?),
        };
        Ok(Self {
            kind,
            following,
            random: Rng::with_seed(seed),
            solver: Solver::new(Settings { max_nodes: Some(MAX_NODES), ..Settings::default() }),
        })
    }

    /// The next problem. It has a plan, unless its judge sets some that have none.
    pub fn problem(&mut self, level: Level) -> Result<Puzzle> {
        let Self { random, solver, following, .. } = self;
        Ok(match &mut self.kind {
            Kind::Boards(boards) => Puzzle::Tiles(boards.next(level, random, solver)?),
            Kind::Ghosts => Puzzle::Grid(ghosts::next(level, *following, random, solver)?),
            Kind::Robots(robots) => Puzzle::Grid(robots.next(level, *following, random)),
        })
    }

    /// The levels for an input that is to cover its judge's range. One of several problems has
    /// both ends of it.
    pub fn spread_levels(&mut self, count: usize) -> Vec<Level> {
        let mut levels: Vec<Level> = (0..count).map(|_| Level::any(&mut self.random)).collect();
        if let [first, _, _, .., last] = &mut levels[..] {
            (*first, *last) = (Level::HIGHEST, Level::LOWEST);
        }
        levels
    }

    /// An input of up to `most` problems, of which the hardest has this level. At the highest level
    /// it is the judge's largest: every one of them has it.
    pub fn input(&mut self, level: Level, most: usize) -> Result<Vec<Puzzle>> {
        let mut levels = vec![level];
        let another =
            || if level == Level::HIGHEST { level } else { level.or_lower(&mut self.random) };
        levels.resize_with(level.between(1, most.max(1)), another);
        random::shuffle(&mut levels, &mut self.random);
        levels.into_iter().map(|level| self.problem(level)).collect()
    }
}
