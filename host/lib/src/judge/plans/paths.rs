//! A robots' plan with a line for each robot, as EECBS and MAPF-LNS2 write it:
//! `Agent 0: (row,column)->(row,column)->`. A robot stays on its last cell.

use std::collections::BTreeMap;

use tinyida::grid::Cell;

use super::{Flaw, is_transposed, other_count};
use crate::puzzle::{Costs, Grid, replay};
use crate::source::{number, words};

/// The robot that a line is for, and the text of its path.
pub fn entry(line: &str) -> Option<(usize, &str)> {
    let (label, path) = line.split_once(':')?;
    let (word, index) = label.split_at_checked("agent".len())?;
    word.eq_ignore_ascii_case("agent").then_some((number(index.trim())?, path))
}

/// Each part of a path, if it is a cell.
fn cells(path: &str) -> impl Iterator<Item = Option<Cell>> {
    // Any whole number is a place, though perhaps on no map.
    let coordinate = |word: &str| match word.strip_prefix('-') {
        Some(digits) => number(digits).map(|_| u16::MAX),
        None => number(word).map(|it| u16::try_from(it).unwrap_or(u16::MAX)),
    };
    let parts = path.split(')').map(|part| part.trim_start_matches(['-', '>', ',', ' ', '\t']));
    parts.filter(|part| !part.is_empty()).map(move |part| {
        let mut words = words(part.strip_prefix('(')?);
        let (y, x) = (coordinate(words.next()?)?, coordinate(words.next()?)?);
        words.next().is_none().then_some(Cell { x, y })
    })
}

/// Replays the paths, which are keyed by the robots' numbers.
pub fn replay(grid: &Grid, paths: &BTreeMap<usize, &str>) -> Result<Costs, Flaw> {
    let unreadable = |words: String| Err(Flaw::Unreadable(words));
    if let Some((index, _)) = paths.iter().find(|(_, path)| cells(path).any(|it| it.is_none())) {
        return unreadable(format!(
            "the path of agent {index} is not `(row,column)->(row,column)`"
        ));
    }
    // Some programs count from 1.
    let first = usize::from(!paths.contains_key(&0));
    if let Some(missing) = (first..first + paths.len()).find(|it| !paths.contains_key(it)) {
        return Err(format!("agent {missing} has no line").into());
    }
    other_count(paths.len(), grid).map_or(Ok(()), Err)?;
    let (mut step, mut last_step, mut rests) = (Vec::new(), Vec::new(), Vec::new());
    for (index, path) in paths {
        let mut rest = cells(path).flatten();
        step.push(rest.next().ok_or_else(|| format!("agent {index} has no path"))?);
        last_step.extend(cells(path).flatten().last());
        rests.push(rest);
    }
    // Starts on the diagonal are the same either way, and then the goals tell.
    let is_on_the_diagonal = step.iter().all(|cell| cell.x == cell.y);
    if is_transposed(&step, grid, |robot| robot.start)
        || is_on_the_diagonal && is_transposed(&last_step, grid, |robot| robot.goal)
    {
        return unreadable(
            "its cells seem to be `(x,y)`, but a line for each robot has `(row,column)`".into(),
        );
    }
    let next_step = |last: &Vec<Cell>| {
        let next: Vec<Option<Cell>> = rests.iter_mut().map(Iterator::next).collect();
        let step = next.iter().zip(last).map(|(next, &last)| next.unwrap_or(last));
        next.iter().any(Option::is_some).then(|| step.collect())
    };
    replay::robots(grid, std::iter::successors(Some(step), next_step).map(Ok)).map_err(|fault| {
        // The replay writes cells the other way round.
        let hint = if fault.contains('(') { "; these cells are (column,row)" } else { "" };
        Flaw::Wrong(fault + hint)
    })
}
