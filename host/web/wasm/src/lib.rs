//! The host's library for the page's worker. Tasks, results and errors cross as JSON.

use serde_json::json;
use tinyida_host::dispatch::{Request, Simulation, Workload};
use tinyida_host::draw::{Scene, animation};
use tinyida_host::exchange::{Task, c_constants, describe, rust_constants};
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{Record, Search, Settings, Solver, advice};
use tinyida_host::{Error, ErrorKind, Message, Source, generate};
use wasm_bindgen::prelude::*;

/// The page lists only so many of a file's problems.
const MOST_PROBLEMS: usize = 1000;

/// The page shows the command beside each result, so a setting is named by its flag.
fn spelled(message: &Message) -> String {
    message.spelled(|setting| format!("--{setting}"))
}

/// An error, as the JSON that is thrown.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let place = error
            .place
            .map(|it| json!({ "file": it.file, "line": it.line, "excerpt": it.excerpt }));
        let (message, help) = (spelled(&error.message), error.help.as_ref().map(spelled));
        json!({ "message": message, "help": help, "place": place }).to_string().into()
    }
}

type Result<T> = std::result::Result<T, Thrown>;

fn puzzle(task: &str) -> Result<Puzzle> {
    Ok(Task::from_json(task)?.puzzle(&mut Vec::new())?)
}

fn refusal<T>(words: &str) -> Result<T> {
    Err(Error::new(ErrorKind::Input, words).into())
}

/// The text of a file's bytes.
#[wasm_bindgen]
pub fn decode(name: String, bytes: &[u8]) -> Result<String> {
    Ok(Source::checked(name, bytes)?.text().into())
}

/// The first of a task's `problems`, each as a text of JSON, their whole `count`, and the `notes`.
#[wasm_bindgen]
pub fn read(task: &str) -> Result<String> {
    let (mut notes, mut problems, mut count) = (Vec::new(), Vec::new(), 0);
    Task::from_json(task)?.with_puzzles(&mut notes, |_, puzzles| {
        for puzzle in puzzles {
            problems.extend(Some(puzzle?).filter(|_| count < MOST_PROBLEMS).as_ref().map(describe));
            count += 1;
        }
        Ok(())
    })?;
    let notes: Vec<String> = notes.iter().map(|note| spelled(&note.message)).collect();
    Ok(json!({ "problems": problems, "count": count, "notes": notes }).to_string())
}

/// A random board with the goal of the task's.
#[wasm_bindgen]
pub fn shuffle(task: &str, seed: u32) -> Result<String> {
    let Puzzle::Tiles(board) = puzzle(task)? else { return refusal("only tiles can be shuffled") };
    Ok(describe(&Puzzle::Tiles(generate::shuffle(&board, seed.into()))))
}

/// The task's map and robots as source code, in C or else in Rust.
#[wasm_bindgen]
pub fn constants(task: &str, is_c: bool) -> Result<String> {
    let Puzzle::Grid(grid) = puzzle(task)? else { return refusal("tiles have no map") };
    Ok(if is_c { c_constants(&grid) } else { rust_constants(&grid) })
}

/// A search under way, or one that is over.
#[wasm_bindgen]
pub struct Solving {
    puzzle: Puzzle,
    settings: Settings,
    search: Search,
}

#[wasm_bindgen]
impl Solving {
    /// This may have to build tables first.
    #[wasm_bindgen(constructor)]
    pub fn new(task: &str) -> Result<Self> {
        let task = Task::from_json(task)?;
        let (puzzle, settings) = (task.puzzle(&mut Vec::new())?, task.settings()?);
        let search = Solver::new(settings).start(&puzzle)?;
        Ok(Self { puzzle, settings, search })
    }

    /// Does a slice of work, unless the search is over.
    pub fn advance(&mut self) -> bool {
        self.search.advance()
    }

    /// The best `cost` so far, the `bound`, the `nodes` and the `seconds`.
    pub fn progress(&self) -> String {
        let (search, nodes) = (&self.search, self.search.stats().generated);
        let (cost, bound, seconds) = (search.best_cost(), search.lower_bound(), search.time());
        json!({ "cost": cost, "bound": bound, "nodes": nodes, "seconds": seconds.as_secs_f64() })
            .to_string()
    }

    /// The command's `json`, any `advice`, and the `paths` of the tiles from 1 or the robots from 0.
    pub fn outcome(&self) -> Result<String> {
        let run = self.search.run()?;
        let advice = advice::for_no_plan(&self.puzzle, &self.settings, &run).as_ref().map(spelled);
        let pieces = run.solution.plan().map(|plan| Scene::new(&self.puzzle, plan).pieces);
        let paths = pieces.iter().flatten().map(|piece| piece.path.iter().map(|it| [it.x, it.y]));
        let paths: Vec<Vec<_>> = paths.map(Iterator::collect).collect();
        Ok(json!({ "json": Record::from(&run.solution).json(), "advice": advice, "paths": paths })
            .to_string())
    }

    /// The best plan as an animation.
    pub fn svg(&self) -> Result<String> {
        let solution = self.search.run()?.solution;
        let Some(plan) = solution.plan() else { return refusal("there is no plan to show") };
        Ok(animation(&Scene::new(&self.puzzle, plan), "A plan")?)
    }
}

/// A floor with random jobs.
#[wasm_bindgen]
pub struct Live(Simulation);

#[wasm_bindgen]
impl Live {
    /// `lateness` is the chance that a move takes another tick.
    #[wasm_bindgen(constructor)]
    pub fn new(task: &str, lateness: f64) -> Result<Self> {
        let (task, mut workload) = (Task::from_json(task)?, Workload::default());
        workload.lateness = lateness;
        Ok(Self(Simulation::new(
            task.floor(&mut Vec::new())?,
            workload,
            task.dispatch_settings()?,
        )?))
    }

    /// The `reply` to a request, and the `goals`, the `late` robots and the `summary` after it.
    pub fn tick(&mut self, request: &str) -> Result<String> {
        let reply = self.0.tick(Request::from_json(request.as_bytes())?)?;
        let (goals, late, summary) = (self.0.dispatcher().goals(), self.0.late(), self.0.summary());
        Ok(json!({ "reply": reply, "goals": goals, "late": late, "summary": summary }).to_string())
    }
}
