//! The native half of the Python package. Tasks, requests and results cross as JSON.

mod background;

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tinyida_host::dispatch::{self, Request};
use tinyida_host::draw::{Scene, animation};
use tinyida_host::exchange::Task;
use tinyida_host::judge::{Judge, Rules, Ruling};
use tinyida_host::puzzle::{Plan, Puzzle};
use tinyida_host::solve::{Record, Solver, advice};
use tinyida_host::{Error, ErrorKind, Message, Note, Source};

use self::background::{Stop, interruptibly};

pyo3::create_exception!(
    tinyida,
    LimitError,
    PyRuntimeError,
    "A limit stopped a search that `check` needed."
);

/// The library's words, with each setting as its keyword.
fn spelled(message: &Message) -> String {
    message.spelled(|setting| setting.replace('-', "_"))
}

fn exception(error: Error) -> PyErr {
    let place = error.place.map_or(String::new(), |it| format!("{}, line {}: ", it.file, it.line));
    let help = error.help.map_or(String::new(), |help| format!("\nhelp: {}", spelled(&help)));
    let text = place + &spelled(&error.message) + &help;
    match error.kind {
        ErrorKind::Resources => PyMemoryError::new_err(text),
        ErrorKind::Limit => LimitError::new_err(text),
        ErrorKind::Bug => PyRuntimeError::new_err(text),
        _ => PyValueError::new_err(text),
    }
}

/// Even a remark may tell of input that is ignored, and Python has no other way to say it.
fn warnings(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|it| spelled(&it.message)).collect()
}

/// One problem's result.
#[pyclass(frozen)]
struct Solved {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    advice: Option<String>,
    puzzle: Puzzle,
    plan: Option<Plan>,
}

#[pymethods]
impl Solved {
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let plan =
            self.plan.as_ref().ok_or_else(|| PyValueError::new_err("there is no plan to show"))?;
        py.detach(|| animation(&Scene::new(&self.puzzle, plan), "A plan")).map_err(exception)
    }
}

fn solve_all(task: &Task, stop: &Stop, notes: &mut Vec<Note>) -> tinyida_host::Result<Vec<Solved>> {
    let settings = task.settings()?;
    let mut solver = Solver::new(settings);
    let solve = |puzzle: tinyida_host::Result<Puzzle>| {
        let puzzle = puzzle?;
        let run = solver.solve(&puzzle, |_| stop.flow())?;
        let advice = advice::for_no_plan(&puzzle, &settings, &run).as_ref().map(spelled);
        let (json, plan) = (Record::from(&run.solution).json(), run.solution.plan().cloned());
        Ok(Solved { json, advice, puzzle, plan })
    };
    task.with_puzzles(notes, |_, puzzles| {
        puzzles.take_while(|_| stop.flow().is_continue()).map(solve).collect()
    })
}

/// Each problem's result, and the warnings.
#[pyfunction]
fn solve(py: Python<'_>, task: String) -> PyResult<(Vec<Solved>, Vec<String>)> {
    let work = move |stop: Stop| {
        let mut notes = Vec::new();
        Ok((solve_all(&Task::from_json(&task)?, &stop, &mut notes)?, warnings(&notes)))
    };
    interruptibly(py, work)?.map_err(exception)
}

/// The first fault of an answer, if it has one, and the warnings.
#[pyfunction]
fn check(
    py: Python<'_>,
    task: String,
    answer: String,
    optimal: bool,
) -> PyResult<(Option<String>, Vec<String>)> {
    let work = move |stop: Stop| {
        let (task, mut rules, mut notes) = (Task::from_json(&task)?, Rules::default(), Vec::new());
        rules.optimal = optimal;
        let (settings, answer) =
            (task.settings()?, Source::new("answer".into(), answer.as_bytes()));
        let ruling = task.with_puzzles(&mut notes, |format, puzzles| {
            Judge::new(format, rules, settings)
                .watched_by(move |_| stop.flow())
                .all(puzzles, &answer, None)
        })?;
        let Ruling::Wrong(fault) = ruling else { return Ok((None, warnings(&notes))) };
        let problem = fault.problem.map_or(String::new(), |number| format!("problem {number}: "));
        Ok((Some(problem + &spelled(&fault.message)), warnings(&notes)))
    };
    interruptibly(py, work)?.map_err(exception)
}

/// The text of a file's bytes, in whichever encoding an editor saved them.
#[pyfunction]
fn decode(bytes: &[u8]) -> PyResult<String> {
    Ok(Source::checked("the input".into(), bytes).map_err(exception)?.text().into())
}

/// A floor's dispatcher. Threads take turns at it.
#[pyclass(frozen)]
struct Dispatcher(Mutex<dispatch::Dispatcher>);

impl Dispatcher {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut dispatch::Dispatcher) -> T + Send,
    ) -> T {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Dispatcher {
    #[new]
    fn new(py: Python<'_>, task: &str) -> PyResult<Self> {
        let start = || {
            let task = Task::from_json(task)?;
            dispatch::Dispatcher::new(task.floor(&mut Vec::new())?, task.dispatch_settings()?)
        };
        Ok(Self(Mutex::new(py.detach(start).map_err(exception)?)))
    }

    fn tick(&self, py: Python<'_>, request: &str) -> PyResult<String> {
        self.with(py, |it| Ok(it.tick(&Request::from_json(request.as_bytes())?)?.json()))
            .map_err(exception)
    }

    fn cells(&self, py: Python<'_>) -> Vec<[u16; 2]> {
        self.with(py, |it| it.cells())
    }

    fn goals(&self, py: Python<'_>) -> Vec<Option<[u16; 2]>> {
        self.with(py, |it| it.goals())
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python names it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{Dispatcher, LimitError, Solved, check, decode, solve};
}
