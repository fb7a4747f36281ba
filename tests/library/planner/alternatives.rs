//! The plans after the first, against a plain listing of every path.

use tinyida::{Options, Planner, Puzzle, Status, Weight};

use super::network::{Network, Numbered};

/// Adds each plan that goes on from a path. It gives up once it has spent its `nodes`.
fn list(
    network: &Network<u32>,
    path: &mut Vec<u32>,
    plans: &mut Vec<Vec<u32>>,
    nodes: &mut u32,
) -> Option<()> {
    *nodes = nodes.checked_sub(1)?;
    let state = u32::of(path.last().map_or(0, |&step| network.edge(step).to));
    if network.is_goal(state) {
        plans.push(path.clone());
        return Some(());
    }
    let mut moves = Vec::new();
    network.successors(state, path.last().copied(), |step, next, _| moves.push((step, next)));
    for (step, next) in moves {
        if next != state && path.iter().all(|&it| network.edge(it).from != next.node()) {
            path.push(step);
            list(network, path, plans, nodes)?;
            path.pop();
        }
    }
    Some(())
}

/// Every plan that the planner gives, and the status after them.
fn plans(
    network: &Network<u32>,
    words: usize,
    percent: u16,
    slice: u32,
) -> (Vec<Vec<u32>>, Status) {
    let options = Options::new().weight(Weight::from_percent(percent).unwrap());
    let (mut memory, mut plans) = (vec![slice; words], Vec::new());
    let mut planner = Planner::new(network, u32::of(0), &mut memory, options);
    loop {
        // Until there is a plan, this must do nothing.
        planner.next_plan();
        match planner.step(slice) {
            Status::Running => assert_eq!(planner.plan().len(), 0),
            Status::Solved { cost, optimal } => {
                plans.push(planner.plan().collect::<Vec<_>>());
                assert_eq!(network.replay(&plans[plans.len() - 1]), cost.into());
                assert!(!optimal || network.optimum_from(0) == Some(cost.into()));
            }
            status => return (plans, status),
        }
    }
}

#[test]
fn every_plan_comes_once_in_order_of_cost() {
    let (mut listed, mut cut_short) = (0, 0);
    for seed in 0..500 {
        println!("seed {seed}");
        let (network, mut all) = (Network::<u32>::random(seed), Vec::new());
        if list(&network, &mut Vec::new(), &mut all, &mut 300).is_none() {
            continue;
        }
        for (words, percent) in [(30, 100), (60, 100), (2000, 100), (2000, 200)] {
            let (mut given, status) = plans(&network, words, percent, 1 << 20);
            assert_eq!(plans(&network, words, percent, 3), (given.clone(), status));
            let in_order = given.iter().skip(usize::from(percent > 100));
            assert!(in_order.is_sorted_by_key(|plan| network.replay(plan)));
            let dearest = given.iter().skip(1).map(|plan| network.replay(plan)).max().unwrap_or(0);
            let is_due = |plan| status == Status::Unsolvable || network.replay(plan) < dearest;
            assert!(all.iter().all(|plan| given.contains(plan) || !is_due(plan)));
            assert!(given.iter().skip(1).all(|plan| all.contains(plan)));
            given.sort();
            assert!(given.windows(2).all(|pair| pair[0] != pair[1]));
            assert!(
                status == Status::Unsolvable || (status == Status::OutOfMemory && words < 2000)
            );
            listed += given.len();
            cut_short += usize::from(status == Status::OutOfMemory && !given.is_empty());
        }
    }
    assert!(listed > 2000 && cut_short > 5, "{listed}, {cut_short}");
}

/// Count down to zero by one, two or three, with moves that all look alike.
struct Countdown;

impl Puzzle for Countdown {
    type State = u32;
    type Move = ();

    fn successors(&self, left: u32, _: Option<()>, mut add: impl FnMut((), u32, u32)) {
        (1..=left.min(3)).for_each(|by| add((), left - by, 4 + by * by));
    }

    fn is_goal(&self, left: u32) -> bool {
        left == 0
    }
}

#[test]
fn plans_whose_moves_look_like_the_first_one_s_are_not_passed_over() {
    for (start, expected) in [
        (4, &[16, 18, 18, 18, 18, 18, 20][..]),
        (5, &[21, 21, 21, 21, 21, 23, 23, 23, 23, 23, 23, 23, 25]),
    ] {
        let (mut memory, mut costs) = ([0; 256], Vec::new());
        let mut planner = Planner::new(Countdown, start, &mut memory, Options::new());
        while let Status::Solved { cost, .. } = planner.step(10_000) {
            costs.push(cost);
            planner.next_plan();
        }
        assert_eq!((&costs[..], planner.status()), (expected, Status::Unsolvable));
    }
}

#[test]
fn a_restart_begins_with_the_first_plan_again() {
    let network = Network::<u32>::new(2, &[(0, 1, 1), (0, 1, 2)], &[1]);
    let mut memory = [0; 64];
    let mut planner = Planner::new(&network, u32::of(0), &mut memory, Options::new());
    for _ in 0..2 {
        assert_eq!(planner.step(1000), Status::Solved { cost: 1, optimal: true });
        planner.next_plan();
        assert_eq!(planner.step(1000), Status::Solved { cost: 2, optimal: false });
        assert_eq!(planner.lower_bound(), 1);
        planner.restart(u32::of(0));
    }
}
