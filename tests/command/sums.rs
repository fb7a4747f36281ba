//! The sum of costs as an objective, the seed, and what else is said of a plan for robots.

use crate::support::command::{Done, run, run_among};

const SUM: &str = "--minimize sum-of-costs";
const FLEET: &str = "tests/samples/fleet.map --scen tests/samples/fleet.scen";
/// One robot goes round a corner in 3 steps, one goes straight on for 2, and one stays where it is.
const THREE: &str = "4 3\n...\n@@.\n...\n@.@\n3\n0 0 1 2\n2 0 2 2\n3 1 3 1\n";
const PATHS: &str =
    "Agent 0: (0,0)->(0,1)->(0,2)->(1,2)->\nAgent 1: (2,0)->(2,1)->(2,2)->\nAgent 2: (3,1)->\n";

fn check(given: &str, flags: &str) -> Done {
    run_among(&format!("check in given {flags}"), &[("in", THREE), ("given", given)])
}

#[test]
fn the_number_and_the_json_follow_the_objective() {
    for (flag, cost) in [("", 3), ("--minimize makespan", 3), (SUM, 5)] {
        run(&format!("solve {flag}"), THREE).printed(&format!("{cost}\n"));
        let result = &run(&format!("solve --json {flag}"), THREE).json()[0];
        let fields = ["cost", "lower_bound", "makespan", "sum_of_costs", "turns"];
        assert_eq!(fields.map(|it| result[it].as_u64().unwrap()), [cost, cost, 3, 5, 1]);
        assert_eq!(result["optimal"], true);
        assert_eq!(run(&format!("bench - --json {flag}"), THREE).json()[0]["total_cost"], cost);
        run(&format!("show {flag}"), THREE).said(0, "step 3 of 3");
    }
    let tiles = &run("solve --json", "1 2 0 3").json()[0];
    assert!(tiles.get("makespan").is_none() && tiles.get("turns").is_none());
}

#[test]
fn turns_are_counted_between_moves_whatever_the_waits() {
    let result = &run(&format!("solve {FLEET} --json"), "").json()[0];
    let plan: Vec<Vec<[i32; 2]>> = serde_json::from_value(result["plan"].clone()).unwrap();
    let turns = |robot: usize| {
        let moves =
            plan.windows(2).map(|it| [0, 1].map(|axis| it[1][robot][axis] - it[0][robot][axis]));
        let mut moves: Vec<_> = moves.filter(|&it| it != [0, 0]).collect();
        moves.dedup();
        moves.len().saturating_sub(1)
    };
    assert_eq!(result["turns"], (0..plan[0].len()).map(turns).sum::<usize>());
}

#[test]
fn a_seed_and_a_limit_on_nodes_give_one_plan() {
    let solve =
        |flags: &str| run(&format!("solve {FLEET} {SUM} --json --max-nodes 300000 {flags}"), "");
    let first = solve("--anytime --seed 7");
    assert_eq!(first.out, solve("--anytime --seed 7").out);
    assert_ne!(first.out, solve("--anytime --seed 8").out);
    first.said(0, "is unproven");
    assert_eq!(first.json()[0]["cost"], first.json()[0]["sum_of_costs"]);
    solve("").said(3, r#""status":"limit""#);
    let result = &solve("--weight 2").json()[0];
    assert!(result["cost"].as_u64() <= result["lower_bound"].as_u64().map(|it| 2 * it));
    assert_eq!(result["cost"], result["sum_of_costs"]);
}

#[test]
fn a_plan_is_written_with_a_line_for_each_robot_and_read_back() {
    run("solve --plan=robots", THREE).printed(&format!("3\n{PATHS}"));
    run("solve --plan=robots", "1 2 0 3").printed("1\nR\n");
    assert_eq!(run("solve --plan=steps", THREE).out, run("solve --plan -", THREE).out);
    for objective in ["", SUM] {
        for form in ["", "--plan", "--plan=robots", "--json"] {
            let answer = run(&format!("solve {objective} {form}"), THREE).out;
            check(&answer, &format!("{objective} --optimal")).said(0, "accepted");
        }
        let flags = "--plan=robots --anytime --max-nodes 300000";
        let answer = run(&format!("solve {FLEET} {objective} {flags}"), "").out;
        run(&format!("check {FLEET} - {objective}"), answer).said(0, "accepted");
    }
}

#[test]
fn check_follows_the_objective() {
    // The first of these is late, and the second leaves its goal and comes back. Both take 3 steps.
    let late = PATHS.replace("(2,0)->", "(2,0)->(2,0)->");
    let restless = PATHS.replace("(3,1)->", "(3,1)->(3,1)->(2,1)->(3,1)->");
    for (plan, sum) in [(late, 6), (restless, 8)] {
        check(&plan, "--optimal").said(0, "accepted");
        check(&format!("{sum}\n{plan}"), SUM).said(0, "accepted");
        check(&plan, &format!("{SUM} --optimal")).said(1, &format!("sum of costs is {sum}, but "));
    }
    check("3", SUM).said(1, "3, but 5 is expected");
    check(&format!("5\n{PATHS}"), "").said(1, "--minimize sum-of-costs");
    check(&format!("3\n{PATHS}"), SUM).said(1, "--minimize makespan");
    let steps = run("solve --plan", THREE).out.replacen("3\n", "makespan=3\nsoc=5\nsolution=\n", 1);
    check(&steps, SUM).said(0, "accepted");
    check(&steps.replace("soc=5", "soc=4"), SUM).said(1, "the answer is 4");
}

#[test]
fn test_and_stress_follow_the_objective() {
    let files = [("a.in", THREE), ("a.out", "5\n")];
    run_among(&format!("test . {SUM}"), &files).said(0, "1 accepted");
    run_among("test .", &files).said(1, "3, but 5 is expected");
    run_among(&format!("test . {SUM} --command echo+5"), &files[..1]).said(0, "1 accepted");

    let solve = format!("{}+solve", env!("CARGO_BIN_EXE_tinyida"));
    let stress =
        format!("stress usc --robots 2 --runs 12 --max-nodes 100000 {SUM} --command {solve}");
    run_among(&stress, &[]).said(1, "A plan with the least sum of costs");
    let right = run_among(&format!("{stress}+--minimize+sum-of-costs"), &[]);
    assert!(right.out.starts_with("accepted"), "{right:?}");
}

#[test]
fn tiles_have_no_sum_of_costs() {
    let files = [("a.in", "1 2 0 3"), ("a.out", "1")];
    for words in [
        "solve a.in",
        "show a.in",
        "bench a.in",
        "check a.in a.out a.out",
        "test .",
        "stress alds1 --command true",
    ] {
        run_among(&format!("{words} {SUM}"), &files).said(2, "sum-of-costs is for robots");
    }
    assert_eq!(run(&format!("bench {SUM} --max-nodes 1 --json"), "").json().len(), 1);
}

#[test]
fn a_sum_above_the_most_steps_is_no_plan_that_is_too_long() {
    let robots: String = (0..100).map(|row| format!("{row} 0 {row} 699\n")).collect();
    let grid = format!("100 700\n{}100\n{robots}", (".".repeat(700) + "\n").repeat(100));
    let result = &run(&format!("solve {SUM} --weight 2 --json"), &grid).json()[0];
    assert!(result["status"] == "solved" && result["lower_bound"] == 69_900);
    run(&format!("solve {SUM} --ram 1K"), &grid).said(3, "has room for a first plan");
}
