//! What the games' programs share: `NAME RAM_BYTES MAX_NODES < PROBLEM`.
//!
//! With no arguments a game solves its own sample. The last line printed is `cost C, N nodes`,
//! `unsolvable, N nodes` or `limit, N nodes`. Bad input gets a message and exit code 2.

use std::error::Error;
use std::io::{Read, Write};
use std::process::ExitCode;

use tinyida::{Options, PlainMove, Planner, Puzzle, Status};

const SAMPLE_RAM: usize = 32 * 1024;
const MOST_TEXT: u64 = 64 * 1024;
const SLICE: u64 = 10_000;

/// A problem's rules and start, or what is wrong with its text.
pub type Parsed<P> = Result<(P, <P as Puzzle>::State), &'static str>;

pub struct Game<'a, P: Puzzle> {
    pub sample: &'a str,
    /// Reads the lines that are not blank, without their trailing spaces.
    pub parse: &'a dyn Fn(&[&str]) -> Parsed<P>,
    /// Writes the move from a state for people.
    pub show: fn(&P, P::State, P::Move) -> String,
}

impl<P: Puzzle> Game<'_, P> {
    pub fn main(&self) -> ExitCode {
        let Err(error) = self.run() else { return ExitCode::SUCCESS };
        eprintln!("error: {error}");
        ExitCode::from(2)
    }

    fn run(&self) -> Result<(), Box<dyn Error>> {
        let numbers: Vec<Option<u64>> =
            std::env::args_os().skip(1).map(|word| word.to_str()?.parse().ok()).collect();
        let report = match numbers[..] {
            [] => self.solve(self.sample, SAMPLE_RAM, u64::MAX)?,
            [Some(ram), Some(most)] => self.solve(&read_input()?, ram.try_into()?, most)?,
            _ => return Err("give no arguments, or RAM_BYTES MAX_NODES < PROBLEM".into()),
        };
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }

    pub fn read(&self, text: &str) -> Parsed<P> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim_end);
        (self.parse)(&lines.filter(|line| !line.is_empty()).collect::<Vec<_>>())
    }

    /// The plan or the hint, and then the last line.
    pub fn solve(&self, text: &str, ram: usize, max_nodes: u64) -> Result<String, Box<dyn Error>> {
        let (puzzle, start) = self.read(text)?;
        let mut memory = bytemuck::allocation::try_zeroed_vec(ram / 4)
            .map_err(|()| format!("{ram} bytes of memory are not to be had"))?;
        let mut planner = Planner::new(&puzzle, start, &mut memory, Options::new());
        while planner.status() == Status::Running && planner.stats().generated < max_nodes {
            planner.step(SLICE.min(max_nodes - planner.stats().generated) as u32);
        }
        let verdict = match planner.status() {
            Status::Solved { cost, .. } => {
                let moves = self.replay(&puzzle, start, planner.plan(), cost);
                let moves = moves.ok_or("the plan does not replay")?;
                format!("{}\ncost {cost}", moves.join(" "))
            }
            Status::Unsolvable => "unsolvable".into(),
            status => {
                let spent = if status == Status::Running { "nodes" } else { "memory" };
                let guess = planner.hint().map(|it| (self.show)(&puzzle, start, it.first_move));
                let guess = guess.unwrap_or("none".into());
                let bound = planner.lower_bound();
                format!("out of {spent}; lower bound {bound}; unproven first move: {guess}\nlimit")
            }
        };
        Ok(format!("{verdict}, {} nodes", planner.stats().generated))
    }

    /// The moves as people write them, if each is legal and they reach a goal at this cost.
    fn replay(
        &self,
        puzzle: &P,
        mut state: P::State,
        plan: impl Iterator<Item = P::Move>,
        cost: u32,
    ) -> Option<Vec<String>> {
        let (mut moves, mut total) = (Vec::new(), 0);
        for planned in plan {
            let mut made = None;
            puzzle.successors(state, None, |step, next, cost| {
                if step.to_word() == planned.to_word() {
                    made = Some((next, total + cost, (self.show)(puzzle, state, step)));
                }
            });
            let text;
            (state, total, text) = made?;
            moves.push(text);
        }
        (puzzle.is_goal(state) && total == cost).then_some(moves)
    }

    /// Asserts the sample's cost, and that saving it in another way changes nothing.
    #[cfg(test)]
    pub fn assert_sample(&self, cost: u32, ram: usize, max_nodes: u64) {
        let report = self.solve(self.sample, ram, max_nodes).unwrap();
        assert!(report.contains(&format!("\ncost {cost}, ")), "{report}");
        let saved = format!("\u{feff}\r\n{}\r\n\r\n", self.sample.replace('\n', " \t\r\n\r\n"));
        assert_eq!(self.solve(&saved, ram, max_nodes).unwrap(), report);
    }

    /// Asserts that each text is refused with a message that holds the given words.
    #[cfg(test)]
    pub fn assert_refuses(&self, cases: &[(&str, &str)]) {
        for (text, words) in cases {
            let message = self.read(text).err().expect(text);
            assert!(message.contains(words), "{text:?}: {message}");
        }
    }
}

fn read_input() -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    std::io::stdin().take(MOST_TEXT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_TEXT {
        return Err(format!("the problem is longer than {MOST_TEXT} bytes").into());
    }
    // A comment may be in any encoding, and a game refuses a stray character anywhere else.
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
