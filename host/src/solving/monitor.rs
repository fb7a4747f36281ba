//! What standard error says while problems are solved: how it is going, and what would help.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use tinyida::Status;
use tinyida_host::formats::Format;
use tinyida_host::judge::{Judge, Rules};
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{Outcome, Run, Search, Settings, advice};

use crate::arguments::Input;
use crate::console::{ctrl_c, flush, tell, with_flags};

/// A run that is shorter than this never shows its progress.
const QUIET: Duration = Duration::from_millis(500);
/// A search that takes longer than this is told what would help.
const LONG: Duration = Duration::from_secs(2);
/// After this many nodes the bound shows whether a tile board's proof is in reach.
const NODES_TO_JUDGE: u64 = 1_000_000;

/// One for a whole run, shared by its threads.
pub struct Monitor {
    settings: Settings,
    start: Instant,
    bar: OnceLock<ProgressBar>,
    /// Each note is given for the first problem that it fits, and not for a thousand more.
    noted: Mutex<BTreeSet<String>>,
    catches_ctrl_c: bool,
    suggests_goals: bool,
}

impl Monitor {
    pub fn new(settings: Settings) -> Self {
        let (bar, noted) = Default::default();
        Self {
            settings,
            start: Instant::now(),
            bar,
            noted,
            catches_ctrl_c: false,
            suggests_goals: false,
        }
    }

    /// Has an unsolvable board name another goal, unless the user has chosen one.
    pub fn suggesting_goals(mut self, input: &Input) -> Self {
        self.suggests_goals = !input.names_a_goal();
        self
    }

    /// Makes the first Ctrl-C end an anytime search as its time limit would, so that its best plan
    /// is not lost. A second one ends the process.
    pub fn catching_interrupts(mut self) -> Self {
        self.catches_ctrl_c = self.settings.anytime && ctrl_c::catch();
        self
    }

    /// What `Solver::solve` should call after each slice of this problem.
    pub fn watcher(
        &self,
        number: usize,
        puzzle: &Puzzle,
    ) -> impl FnMut(&Search) -> ControlFlow<()> {
        let (mut flushed, mut judged, mut advised) = (false, false, false);
        move |search| {
            if search.status() != Status::Running {
                return ControlFlow::Continue(());
            }
            // Earlier answers must not wait for this one. A failure shows again at the next write.
            if !std::mem::replace(&mut flushed, true) {
                let _ = self.suspend(flush);
            }
            let (lower_bound, generated) = (search.lower_bound(), search.stats().generated);
            self.show(number, lower_bound, search.best_cost(), generated);
            if !judged && generated >= NODES_TO_JUDGE {
                judged = true;
                if self.is_hopeless(puzzle, lower_bound) {
                    advised = true;
                    self.advise(number, puzzle, "a proof is out of reach");
                }
            }
            if !advised && search.time() >= LONG {
                advised = true;
                self.advise(number, puzzle, "a proof may take very long");
                if self.settings.anytime
                    && search.best_cost().is_none()
                    && let Some(remedy) = advice::for_a_first_plan(puzzle, &self.settings)
                {
                    self.suspend(|| {
                        self.note(number, "there is no plan yet; ", with_flags(&remedy))
                    });
                }
            }
            if ctrl_c::is_pressed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    fn is_hopeless(&self, puzzle: &Puzzle, lower_bound: u32) -> bool {
        matches!(puzzle, Puzzle::Tiles(board) if advice::is_hopeless(self.settings.tables, board, lower_bound))
    }

    /// Says what to do about a search that is still running.
    fn advise(&self, number: usize, puzzle: &Puzzle, outlook: &str) {
        let Settings { anytime, timeout, max_nodes, .. } = self.settings;
        let remedy = match (anytime, self.catches_ctrl_c) {
            (false, _) => with_flags(&advice::for_speed(puzzle, &self.settings)),
            // The user has already done all that there is to do.
            (true, _) if timeout.is_some() || max_nodes.is_some() => return,
            (true, true) => "Ctrl-C or --timeout takes the best plan so far".into(),
            (true, false) => "--timeout takes the best plan so far".into(),
        };
        self.suspend(|| self.note(number, &format!("{outlook}; "), remedy));
    }

    /// Says what the answer alone does not: that it is unproven, what would have got past a limit,
    /// or why there is no plan.
    pub fn comment(&self, number: usize, puzzle: &Puzzle, run: &Run) {
        let solution = &run.solution;
        match (&solution.outcome, puzzle) {
            (Outcome::Solved { cost, optimal: false, .. }, _) => {
                let least = solution.lower_bound;
                tell(format_args!(
                    "problem {number}: {cost} is unproven; the optimum is at least {least}"
                ));
            }
            (Outcome::Unsolvable, Puzzle::Tiles(_)) if !self.suggests_goals => {}
            _ => {
                let remark = advice::for_no_plan(puzzle, &self.settings, run);
                remark.inspect(|remark| self.note(number, "", with_flags(remark)));
            }
        }
    }

    /// Says the text once, whatever leads up to it.
    fn note(&self, number: usize, lead: &str, text: String) {
        let mut noted = self.noted.lock().unwrap_or_else(PoisonError::into_inner);
        if !noted.contains(&text) {
            tell(format_args!("note: problem {number}: {lead}{text}"));
            noted.insert(text);
        }
    }

    /// Updates the line of progress, where standard error is a terminal.
    pub fn show(&self, number: usize, lower_bound: u32, best_cost: Option<u32>, generated: u64) {
        if generated == 0 || self.start.elapsed() < QUIET {
            return;
        }
        let bar = self.bar.get_or_init(ProgressBar::new_spinner);
        if !bar.is_hidden() {
            let best = best_cost.map_or(String::new(), |cost| format!("{cost} so far, "));
            let nodes = HumanCount(generated);
            bar.set_message(format!(
                "problem {number}: {best}at least {lower_bound}, {nodes} nodes"
            ));
            bar.tick();
        }
    }

    /// Keeps the line of progress out of the way of other output.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

/// A judge that says what would help, once, if a search of its own is long.
pub fn advising_judge(format: Format, rules: Rules, settings: Settings) -> Judge {
    let mut has_advised = false;
    Judge::new(format, rules, settings).watched_by(move |inquiry| {
        if inquiry.search.time() >= LONG && !std::mem::replace(&mut has_advised, true) {
            let (number, remedy) = (inquiry.number, with_flags(&inquiry.advice()));
            tell(format_args!(
                "note: problem {number}: finding the right answer may take very long; {remedy}"
            ));
        }
        ControlFlow::Continue(())
    })
}
