//! A player who takes the anytime planner's hints gets home, and every claim on the way is true.

use fastrand::Rng;
use tinyida::{AnytimePlanner, Options, Puzzle, Status, Weight};

use super::network::{Network, Numbered};
use super::walk::Walk;

fn after<P: Puzzle<Move: PartialEq>>(puzzle: &P, state: P::State, step: P::Move) -> P::State {
    let mut after = None;
    puzzle.successors(state, None, |it, next, _| after = after.or((it == step).then_some(next)));
    after.expect("a hint is a legal move")
}

/// The moves of a player who gives the search a budget before each, and takes every hint.
fn moves_to_goal<P: Puzzle<Move: PartialEq>>(
    puzzle: &P,
    mut state: P::State,
    bytes: usize,
    budget: u32,
) -> usize {
    let mut memory = vec![u32::MAX; bytes / 4];
    let mut planner = AnytimePlanner::new(puzzle, state, &mut memory, Options::new());
    let mut moves = 0;
    while !puzzle.is_goal(state) {
        planner.step(budget);
        state = after(puzzle, state, planner.hint().unwrap().first_move);
        planner.follow(state);
        moves += 1;
        assert!(moves < 100_000, "the player walks in a circle");
    }
    moves
}

/// The player's moves on 20 maps, as a percentage of the fewest.
fn percent_of_fewest(map: fn(u32, u64) -> Walk, bytes: usize, budget: u32) -> usize {
    let maps = (0..).map(|seed| map(128, seed));
    let (mut made, mut fewest) = (0, 0);
    for (walk, moves) in maps.filter_map(|walk| walk.fewest_moves().map(|it| (walk, it))).take(20) {
        (made, fewest) = (made + moves_to_goal(&walk, 0, bytes, budget), fewest + moves);
    }
    println!("{bytes} bytes, {budget} units a move: {}%", 100 * made / fewest);
    100 * made / fewest
}

#[test]
fn hints_lead_across_20_random_maps_with_any_budget() {
    for bytes in [8192, 32_768] {
        for (budget, most) in [(10, 260), (100, 125), (1000, 110)] {
            assert!(percent_of_fewest(Walk::random, bytes, budget) <= most);
        }
    }
}

#[test]
fn hints_lead_through_20_mazes_where_the_estimate_misleads() {
    for (budget, most) in [(100, 110), (1000, 102)] {
        assert!(percent_of_fewest(Walk::maze, 32_768, budget) <= most);
    }
}

/// A walk with a heading, where no single move takes back a step forward.
struct Drive(Walk);

impl Puzzle for Drive {
    type State = u32;
    type Move = u8;

    fn successors(&self, pose: u32, _: Option<u8>, mut add: impl FnMut(u8, u32, u32)) {
        let (cell, heading) = (pose / 4, pose % 4);
        self.0.successors(cell, None, |direction, next, cost| {
            if u32::from(direction) == heading {
                add(0, 4 * next + heading, cost);
            }
        });
        [1, 3]
            .into_iter()
            .for_each(|turn| add(turn, 4 * cell + (heading + u32::from(turn)) % 4, 1));
    }

    fn is_goal(&self, pose: u32) -> bool {
        self.0.is_goal(pose / 4)
    }

    fn estimate(&self, pose: u32) -> u32 {
        self.0.estimate(pose / 4)
    }
}

#[test]
fn a_guess_keeps_the_search_alive_where_only_some_moves_can_be_taken_back() {
    for walk in (0..10).map(|seed| Walk::maze(32, seed)) {
        let fewest = walk.fewest_moves().unwrap();
        assert!(moves_to_goal(&Drive(walk), 0, 8192, 50) < 2 * fewest + 200);
    }
}

type Player<'a> = AnytimePlanner<'a, &'a Network<u32>>;

/// Asserts all that the planner says about a node.
fn assert_true(planner: &Player, node: usize, percent: u16) {
    let (network, plan) = (*planner.puzzle(), planner.plan().collect::<Vec<_>>());
    let (optimum, cost) = (network.optimum_from(node), planner.best_cost().map(u64::from));
    assert!(optimum.is_none_or(|least| least >= planner.lower_bound().into()));
    assert!(cost.map_or(plan.is_empty(), |cost| network.replay_from(node, &plan) == cost));
    if let Some(hint) = planner.hint() {
        assert_eq!((network.edge(hint.first_move).from, hint.begins_plan), (node, cost.is_some()));
        assert!(!hint.begins_plan || hint.first_move == plan[0]);
        assert!(!hint.proven || cost == optimum);
    } else {
        assert!(optimum.is_none() || network.is_goal(u32::of(node)), "no hint");
    }
    match planner.status() {
        Status::Solved { cost: solved, optimal } => {
            assert_eq!((cost, optimal), (Some(solved.into()), solved == planner.lower_bound()));
            let is_within = 100 * u64::from(solved) <= u64::from(percent) * optimum.unwrap();
            assert!(is_within || planner.went_depth_first());
        }
        Status::Unsolvable => assert_eq!(optimum, None),
        status => assert!(status == Status::Running || cost.is_none()),
    }
}

/// A ring on which a few moves cost as much as 32 bits can count.
fn dear_ring(seed: u64) -> Network<u32> {
    let (mut rng, mut edges) = (Rng::with_seed(seed), Vec::new());
    for (node, ahead) in (0..12).flat_map(|node| [1, 2, 11].map(|ahead| (node, ahead))) {
        edges.push((node, (node + ahead) % 12, u32::MAX >> rng.u8(..5)));
    }
    let mut network = Network::new(12, &edges, &[6]);
    for node in 0..12 {
        let optimum = network.optimum_from(node).unwrap();
        network.estimates[node] = rng.u64(..=optimum).min((u32::MAX - 1).into()) as u32;
    }
    network
}

#[test]
fn all_that_is_said_is_true_whatever_the_player_does() {
    let (mut kept, mut improved) = (0, 0);
    for seed in 0..2000 {
        println!("seed {seed}");
        let network = if seed < 1500 { Network::random(seed) } else { dear_ring(seed) };
        let mut rng = Rng::with_seed(seed);
        let (words, percent) = (rng.usize(..100) << rng.u8(..5), [100, 100, 150][rng.usize(..3)]);
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let mut memory: Vec<u32> = (0..words).map(|_| rng.u32(..9)).collect();
        let (mut planner, mut node) = (Player::new(&network, u32::of(0), &mut memory, options), 0);
        for _ in 0..60 {
            let cost = planner.best_cost();
            planner.step(rng.u32(..10) << rng.u8(..6));
            assert_true(&planner, node, percent);
            assert!(cost.is_none_or(|cost| planner.best_cost().unwrap() <= cost));
            improved += usize::from(cost > planner.best_cost());
            let hinted = planner.hint().map(|hint| network.edge(hint.first_move).to);
            let strayed = rng.choice(network.edges_from(node).collect::<Vec<_>>()).map(|it| it.to);
            let anywhere = rng.usize(..network.estimates.len());
            let next = [hinted, hinted, strayed, strayed, Some(node), None][rng.usize(..6)];
            node = next.unwrap_or(anywhere);
            planner.follow(u32::of(node));
            assert_true(&planner, node, percent);
            kept += usize::from(Some(node) != hinted && planner.plan().len() > 0);
        }
    }
    assert!(kept > 1000 && improved > 300, "{kept}, {improved}");
}

/// A game in which no move can be undone, and the states that are lost look the most promising.
fn one_way_game(seed: u64) -> Network<u32> {
    let (mut rng, mut edges) = (Rng::with_seed(seed), Vec::new());
    for node in 0..60 {
        let moves = [0, 3, 4, 5][rng.usize(..4)];
        edges.extend((0..moves).map(|_| (node, 60.min(node + rng.usize(1..8)), rng.u32(..5))));
    }
    let mut network = Network::new(61, &edges, &[60]);
    for node in 0..60 {
        network.estimates[node] = rng.u32(..=network.optimum_from(node).unwrap_or(0) as u32);
    }
    network
}

#[test]
fn a_hint_that_begins_a_plan_never_loses_a_game_of_one_way_moves() {
    let mut risky_games = 0;
    for seed in 0..1000 {
        println!("seed {seed}");
        let network = one_way_game(seed);
        let mut memory = vec![0; 100 + seed as usize % 400];
        let mut planner = Player::new(&network, u32::of(0), &mut memory, Options::new());
        while planner.best_cost().is_none() && planner.step(1) == Status::Running {}
        if planner.best_cost().is_none() {
            assert!(network.optimum_from(0).is_none() || planner.went_depth_first());
            continue;
        }
        let (mut node, mut could_lose) = (0, false);
        for _ in 0..1000 {
            let Some(hint) = planner.hint() else { break };
            assert!(hint.begins_plan);
            could_lose |= network.edges_from(node).any(|it| network.optimum_from(it.to).is_none());
            node = network.edge(hint.first_move).to;
            planner.follow(u32::of(node));
            planner.step(seed as u32 % 30);
        }
        assert!(network.is_goal(u32::of(node)));
        risky_games += usize::from(could_lose);
    }
    assert!(risky_games > 500, "{risky_games}");
}

#[test]
fn a_player_who_waits_gets_a_proof_however_the_work_is_sliced() {
    for seed in 0..300 {
        let network = Network::<u32>::random(seed);
        let results = [1, 7, 1 << 20].map(|slice| {
            let mut memory = vec![slice; 2000];
            let mut planner = Player::new(&network, u32::of(0), &mut memory, Options::new());
            while planner.step(slice) == Status::Running {}
            (planner.status(), planner.plan().collect::<Vec<_>>(), planner.stats())
        });
        let solved = |cost| Status::Solved { cost: cost as u32, optimal: true };
        assert_eq!(results[0].0, network.optimum_from(0).map_or(Status::Unsolvable, solved));
        assert!(results.iter().all(|result| *result == results[0]), "seed {seed}");
    }
}

#[test]
fn a_proof_lasts_along_the_plan_and_a_plan_through_a_wrong_move() {
    let walk = Walk::maze(32, 0);
    let mut memory = [0; 4096];
    let mut planner = AnytimePlanner::new(&walk, 0, &mut memory, Options::new());
    let Status::Solved { cost, optimal: true } = planner.step(1_000_000) else { panic!() };
    let first = after(&walk, 0, planner.hint().unwrap().first_move);
    planner.follow(first);
    planner.follow(after(&walk, first, planner.hint().unwrap().first_move));
    assert_eq!(planner.status(), Status::Solved { cost: cost - 2, optimal: true });
    planner.follow(first);
    assert_eq!((planner.status(), planner.best_cost()), (Status::Running, Some(cost - 1)));
    assert_eq!(planner.step(1_000_000), Status::Solved { cost: cost - 1, optimal: true });
}
