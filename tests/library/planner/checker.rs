//! The checker and the profile, on puzzles that are each broken in one way.

use std::cell::Cell;

use tinyida::{PlainMove, Puzzle, Status};
use tinyida_check::{Fault, check_puzzle, profile};

use super::network::{Network, Numbered};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    HighEstimate,
    FalseDeadEnd,
    FalseSymmetry,
    OneOrderOfCommutingMoves,
    CheaperAfterTheSameMove,
    Forgetful,
    GarbledMove,
}

/// A number that unpacks as zero if it is 2 or more.
#[derive(Clone, Copy, PartialEq)]
struct Axis(u32);

impl PlainMove for Axis {
    fn to_word(self) -> u32 {
        self.0
    }

    fn from_word(word: u32) -> Self {
        Self(if word < 2 { word } else { 0 })
    }
}

/// Turn two dials of four positions, forwards only, until both show zero.
struct Dials {
    flaw: Flaw,
    calls: Cell<u32>,
}

fn dials(flaw: Flaw) -> Dials {
    Dials { flaw, calls: Cell::new(0) }
}

impl Puzzle for Dials {
    type State = [u32; 2];
    type Move = Axis;

    fn successors(
        &self,
        at: [u32; 2],
        last: Option<Axis>,
        mut add: impl FnMut(Axis, [u32; 2], u32),
    ) {
        let calls = self.calls.replace(self.calls.get() + 1);
        for dial in 0..2 {
            let mut next = at;
            next[dial as usize] = (next[dial as usize] + 1) % 4;
            match self.flaw {
                Flaw::OneOrderOfCommutingMoves if last == Some(Axis(1)) && dial == 0 => {}
                Flaw::CheaperAfterTheSameMove if last == Some(Axis(dial)) => {
                    add(Axis(dial), next, 0)
                }
                Flaw::Forgetful => add(Axis(dial), next, 1 + calls),
                Flaw::GarbledMove => add(Axis(2 * dial), next, 1),
                _ => add(Axis(dial), next, 1),
            }
        }
    }

    fn is_goal(&self, at: [u32; 2]) -> bool {
        at == [0, 0]
    }

    fn estimate(&self, at: [u32; 2]) -> u32 {
        match self.flaw {
            Flaw::HighEstimate if at == [2, 3] => 4,
            Flaw::FalseDeadEnd if at == [2, 3] => u32::MAX,
            _ => at.iter().map(|it| (4 - it) % 4).sum(),
        }
    }

    fn canonical(&self, [one, other]: [u32; 2]) -> [u32; 2] {
        match self.flaw {
            Flaw::FalseSymmetry => [one.min(2), other],
            _ => [one.min(other), one.max(other)],
        }
    }
}

#[test]
fn a_sound_puzzle_passes() {
    let report = check_puzzle(&dials(Flaw::None), [1, 1], 16).unwrap();
    assert_eq!((report.states, report.cost), (10, Some(6)));
    let too_many = check_puzzle(&dials(Flaw::None), [1, 1], 15);
    assert_eq!(too_many, Err(Fault::TooManyStates { limit: 15 }));
}

#[test]
fn each_flaw_is_named_with_its_state() {
    let fault = |flaw| check_puzzle(&dials(flaw), [1, 1], 100).unwrap_err();
    let message = "the estimate of [2, 3] is 4, but a plan costs 3";
    assert_eq!(fault(Flaw::HighEstimate).to_string(), message);
    let (state, estimate) = ([2, 3], u32::MAX);
    assert_eq!(fault(Flaw::FalseDeadEnd), Fault::EstimateTooHigh { state, estimate, cost: 3 });
    assert_eq!(fault(Flaw::FalseSymmetry), Fault::NotSymmetric { first: [2, 1], second: [3, 1] });
    assert_eq!(
        fault(Flaw::OneOrderOfCommutingMoves),
        Fault::UnsafePruning { before: [1, 1], state: [1, 2], successor: [2, 2] }
    );
    assert_eq!(
        fault(Flaw::CheaperAfterTheSameMove),
        Fault::MoveAdded { state: [2, 1], successor: [3, 1] }
    );
    assert_eq!(fault(Flaw::Forgetful), Fault::MovesVary { state: [1, 1] });
    assert_eq!(fault(Flaw::GarbledMove), Fault::MoveGarbled { state: [1, 1], word: 2 });
}

#[test]
fn a_solved_start_is_explored_too() {
    assert_eq!(check_puzzle(&dials(Flaw::None), [0, 0], 100).unwrap().states, 10);
    let fault = check_puzzle(&dials(Flaw::HighEstimate), [0, 0], 100);
    assert!(matches!(fault, Err(Fault::EstimateTooHigh { .. })), "{fault:?}");
}

#[test]
fn every_graph_that_keeps_the_rules_passes_with_its_optimum() {
    for seed in 0..300 {
        let network = Network::<u32>::random(seed);
        let report = check_puzzle(&network, u32::of(0), 1000).unwrap();
        assert_eq!(report.cost, network.optimum_from(0), "seed {seed}");
    }
}

#[test]
fn a_profile_has_a_row_for_each_size() {
    let table = profile(&dials(Flaw::None), [1, 1], [16, 4096], 1000).to_string();
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(rows[0].ends_with("out of memory; at least 6"), "{table}");
    assert!(rows[1].contains("best-first") && rows[1].ends_with("cost 6"), "{table}");
    assert_eq!(profile(&dials(Flaw::None), [1, 1], [4096], 3).runs[0].status, Status::Running);
}
