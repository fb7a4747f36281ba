//! The checker, on domains that are each broken in one way.

use tinyida::{Domain, Limit, Next};
use tinyida_check::{Fault, check};

use crate::support::graph::{BEST_COST, Graph, LEARNED, START, Walk};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    HighEstimate,
    ShortKey,
    BadUndo,
    SkipMoves,
    WrongRefusal,
    Endless,
}

/// Count down from 9 in steps of one or two.
struct Countdown(Flaw);

impl Domain for Countdown {
    type State = u32;
    type Key = u32;
    type Cursor = u32;
    type Move = ();

    fn key(&self, left: &u32) -> u32 {
        if self.0 == Flaw::ShortKey { left & 7 } else { *left }
    }

    fn is_goal(&self, left: &u32) -> bool {
        *left == 0
    }

    fn estimate(&self, left: &u32) -> u32 {
        left.div_ceil(2) + u32::from(self.0 == Flaw::HighEstimate && *left == 5)
    }

    fn advance(&self, left: &mut u32, step: &mut u32, limit: &mut Limit) -> Next {
        *step += 1;
        match self.0 {
            Flaw::Endless => return Next::Skip,
            _ if *step > 2.min(*left) => return Next::Done,
            Flaw::WrongRefusal if !limit.admits(1, *left) => return Next::Skip,
            _ => *left -= *step,
        }
        if self.0 == Flaw::SkipMoves { Next::Skip } else { Next::Moved { cost: 1 } }
    }

    fn undo(&self, left: &mut u32, _: u32, step: &u32) {
        *left += if self.0 == Flaw::BadUndo { 1 } else { *step };
    }

    fn describe(&self, _: u32, _: &u32) {}
}

#[test]
fn a_sound_domain_passes() {
    let report = check(&Countdown(Flaw::None), 9, 10).unwrap();
    assert_eq!((report.states, report.cost), (10, Some(5)));
    assert_eq!(check(&Countdown(Flaw::None), 9, 9), Err(Fault::TooManyStates { limit: 9 }));
}

#[test]
fn each_flaw_is_named_with_its_state() {
    let fault = |flaw| check(&Countdown(flaw), 9, 100).unwrap_err();
    assert_eq!(fault(Flaw::HighEstimate).to_string(), "the estimate of 5 is 4, but a plan costs 3");
    assert_eq!(fault(Flaw::ShortKey), Fault::SharedKey { first: 0, second: 8 });
    assert_eq!(fault(Flaw::BadUndo), Fault::NotRestored { state: 9, left: 8 });
    assert_eq!(fault(Flaw::SkipMoves), Fault::NotRestored { state: 9, left: 8 });
    assert_eq!(fault(Flaw::WrongRefusal), Fault::MoveHidden { state: 9, successor: 8, room: 4 });
    assert_eq!(fault(Flaw::Endless), Fault::EndlessMoves { state: 9 });
}

#[test]
fn a_solved_start_is_explored_too() {
    let graph = &Graph::undirected(&[(0, 1, 1), (1, 2, 1)], &[0, 1, 3], 0);
    let fault = check(&Walk::<BEST_COST, false> { graph, skips_parent: false }, START, 100);
    assert!(matches!(fault, Err(Fault::EstimateTooHigh { estimate: 3, cost: 2, .. })), "{fault:?}");
}

#[test]
fn leaving_out_the_move_back_is_a_fault_only_when_learning() {
    let edges = [(0, 3, 2), (0, 2, 4), (0, 1, 2), (1, 2, 1), (2, 4, 3)];
    let graph = &Graph::undirected(&edges, &[5, 0, 0, 5, 0], 4);
    let best_cost = check(&Walk::<BEST_COST, false> { graph, skips_parent: true }, START, 100);
    assert_eq!(best_cost.unwrap().cost, Some(6));
    let learned = check(&Walk::<LEARNED, false> { graph, skips_parent: true }, START, 100);
    assert!(matches!(learned, Err(Fault::MovesDependOnHistory { .. })), "{learned:?}");
}
