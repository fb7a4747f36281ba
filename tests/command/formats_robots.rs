//! Robots' maps, scenarios and YAML as other planners write them.

use crate::support::command::{Done, run, run_among};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\nS.E\n@ET\n";
const YAML: &str = "\
map:
  dimensions: [3, 2]
  obstacles:
    - [0, 1]
    - [2, 1]
agents:
  - name: agent0
    start: [0, 0]
    goal: [2, 0]
  - name: agent1
    start: [2, 0]
    goal: [0, 0]
";

fn solve(map: &str, scenario: &str, flags: &str) -> Done {
    let files = [("m.map", map), ("m.scen", scenario)];
    run_among(&format!("solve m.map --scen m.scen {flags}"), &files)
}

#[test]
fn a_map_may_have_emitters_and_a_scenario_no_size_or_version() {
    solve(MAP, "0\tm.map\t0\t0\t0\t0\t2\t0\t0\n0\tm.map\t0\t0\t2\t0\t0\t0\t0\n", "").printed("4\n");
    run("solve", "0\tm.map\t0\t0\t0\t0\t2\t0\t0\n").said(2, "this is a scenario");
}

#[test]
fn a_scenario_for_another_map_gets_one_warning() {
    let warnings = |name: &str| {
        let done = solve(MAP, &format!("0 {name} 3 2 0 0 2 0 2\n0 {name} 3 2 2 0 0 0 2\n"), "");
        done.printed("4\n");
        done.err.matches("warning").count()
    };
    assert_eq!(["other.map", "m.map", "maps/M.map", "m"].map(warnings), [1, 0, 0, 0]);
}

#[test]
fn yaml_may_be_written_in_any_of_its_styles() {
    let styles = [
        YAML.into(),
        format!("%YAML 1.2\n---\n# two robots\n{YAML}...\n"),
        YAML.replace("- [", "- !!python/tuple ["),
        YAML.replace("- [0, 1]", "- - 0\n      - 1"),
        YAML.replace("start: [0, 0]", "start: &home [0, 0]").replace("goal: [0, 0]", "goal: *home"),
        format!("\u{feff}{}", YAML.replace('\n', " \r\n")),
        r#"{"agents": [{"start": [0, 0], "goal": [2, 0]}, {"start": [2, 0], "goal": [0, 0]}],
            "map": {"dimensions": [3, 2], "obstacles": [[0, 1], [2, 1]]}}"#
            .into(),
    ];
    styles.iter().for_each(|text: &String| run("solve", text).printed("4\n"));
    run("solve --robots 1", YAML).printed("2\n");
    run("solve --no-following", YAML).printed("6\n");
    for nothing in ["", "obstacles:", "obstacles: []", "obstacles: null"] {
        let text = YAML.replace("obstacles:\n    - [0, 1]\n    - [2, 1]", nothing);
        run("solve --robots 1", text).printed("2\n");
    }
}

#[test]
fn bad_yaml_gets_its_line_and_cause() {
    let cases = [
        ("[3, 2]", "[3, 2", "line 3: bad YAML"),
        ("[3, 2]", "[3, 5000]", "line 2: a side must be 1 to 4096"),
        ("[3, 2]", "[3, 2, 1]", "line 2: expected two numbers"),
        ("[2, 1]", "[1, 2]", "line 5: the obstacle `1`, `2` is off the map"),
        (
            "start: [2, 0]",
            "start: [2, 1]",
            "line 10: agent 1 (`agent1`): the start (2,1) is on a wall",
        ),
        (
            "goal: [0, 0]",
            "goal: [2, 0]",
            "line 10: agent 1 (`agent1`): agent 0 (`agent0`) has the same goal",
        ),
        ("goal: [2, 0]", "potentialGoals: [[2, 0]]", "line 7: `goal` is missing"),
        ("name: agent1", "start: [1, 0]", "line 11: `start` appears twice"),
        ("agents:", "---\nagents:", "line 7: a file holds one YAML document"),
    ];
    for (from, to, cause) in cases {
        run("solve", YAML.replace(from, to)).said(2, cause);
    }
    run("solve --robots 3", YAML).said(2, "agent 2 is missing");
    run("solve --scen m.scen", YAML).said(2, "--scen does not apply to format yaml");
    run("solve --robots 1", "1 2 0 3").said(2, "--robots does not apply");
}

#[test]
fn yaml_cannot_grow_through_nesting_or_aliases() {
    let with = |extra: String| run("solve", format!("{YAML}{extra}"));
    with(format!("extra:\n{}0", "- ".repeat(100_000))).said(2, "nested more than 16 deep");
    with("extra: &loop [*loop]".into()).said(2, "this alias contains itself");
    let doublings = |levels: usize| {
        let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(20));
        format!("a0: &a0 [0]\n{}", (1..levels).map(level).collect::<String>())
    };
    with(doublings(12)).printed("4\n");
    with(doublings(100)).said(2, "nested more than 16 deep");
}

#[test]
fn ten_thousand_robots_are_read_and_no_more() {
    let rows = (".".repeat(101) + "\n").repeat(101);
    let map = format!("type octile\nheight 101\nwidth 101\nmap\n{rows}");
    let each = |line: fn(usize, usize) -> String| -> Vec<String> {
        (0..10_001).map(|robot| line(robot % 101, robot / 101)).collect()
    };
    let scenario = each(|x, y| format!("0 m.map 101 101 {x} {y} {x} {y} 0\n")).concat();
    let cause = "10001 robots are too many: the limit is 10000; use --robots";
    solve(&map, &scenario, "").said(2, cause);
    solve(&map, &scenario, "--robots 10000").printed("0\n");

    let agents = each(|x, y| format!("- start: [{x}, {y}]\n  goal: [{x}, {y}]\n")).concat();
    let objects = each(|x, y| {
        let agent =
            serde_json::json!({"name": format!("agent{x}-{y}"), "start": [x, y], "goal": [x, y]});
        format!("{agent:#}")
    });
    for text in [
        format!("map:\n  dimensions: [101, 101]\nagents:\n{agents}"),
        format!(r#"{{"map": {{"dimensions": [101, 101]}}, "agents": [{}]}}"#, objects.join(",")),
        format!("101 101\n{rows}10001\n{}", each(|x, y| format!("{y} {x} {y} {x}\n")).concat()),
    ] {
        run("solve", &text).said(2, cause);
        run("solve --robots 10000", &text).printed("0\n");
    }
}

#[test]
fn yaml_s_obstacles_are_never_lost_without_a_word() {
    for key in ["obstacles", "  obstacle", "  Obstacles", "  osbtacles", "  walls"] {
        let cause = format!("line 3: `{}` would be ignored", key.trim());
        run("solve", YAML.replace("  obstacles", key)).said(2, &cause);
    }
    for indent in ["", "    "] {
        run("solve", format!("{YAML}{indent}obstacles: [[1, 1]]\n")).said(2, "would be ignored");
    }
    let with = |above: &str, within: &str| {
        let text = YAML.replace("obstacles:\n    - [0, 1]\n    - [2, 1]", within);
        run("solve", format!("{above}\n{text}"))
    };
    with("base: &base {obstacles: [[0, 1]]}", "<<: *base").said(2, "merge keys are not read");
    with("walls: &walls [[0, 1], [2, 1]]", "obstacles: *walls").printed("4\n");
    with("dynamic_obstacles: {}", "obstacles: [[0, 1], [2, 1]]\n  docks: [[0, 0]]").printed("4\n");
}

#[test]
fn a_tenth_column_does_not_shift_a_scenario_s_fields() {
    for row in [
        "0\tm.map\t0\t0\t0\t0\t2\t0\t0\t0",
        "0\tm\t0\t0\t0\t0\t2\t0\t0\t0",
        "0 m.map 0 0 0 0 2 0 0 0",
    ] {
        solve(MAP, row, "").said(2, "10 columns, but a scenario has 9");
    }
    solve(MAP, "0 room 2 m.map 3 2 0 0 2 0 2", "").printed("2\n");
}

#[test]
fn a_scenario_of_another_size_gets_one_warning_if_its_cells_are_on_the_map() {
    let done = solve(MAP, "0 m.map 8 6 0 0 2 0 2\n0 m.map 2 3 2 0 0 0 2\n", "");
    done.printed("4\n");
    assert_eq!(
        done.err,
        "warning: the scenario is for a map of size `8` by `6`, but this one is 3x2\n"
    );
    for row in ["0 m.map 8 6 0 0 7 0 7", "0 m.map three 2 0 0 2 0 2"] {
        solve(MAP, row, "").said(2, "robot 0: it is for a map of size");
    }
}

#[test]
fn each_key_that_is_ignored_is_named_once() {
    assert_eq!(run("solve", YAML).err, "");
    let text = YAML.replace("    goal", "    waypoints: [[1, 1]]\n    goal");
    let text =
        text.replace("agents:", "  one_way: true\nagents:") + "    heading: 90\nblocked: 3\n";
    let done = run("solve", &text);
    done.printed("4\n");
    let notes = "\
note: line 17: the key `blocked` of the file is ignored
note: line 6: the key `one_way` of the map is ignored
note: line 10: the key `waypoints` of an agent is ignored
note: line 16: the key `heading` of an agent is ignored
";
    assert_eq!(done.err, notes);
    assert!(!run("solve --robots 1", text).err.contains("heading"));
}

#[test]
fn usc_s_grids_have_rows_before_columns() {
    let grid = "2 3\n. . . \n@ . @ \n2\n0 0 1 1\n0 2 0 0\n";
    let plan = "3\n0:(0,0),(2,0),\n1:(1,0),(2,0),\n2:(1,1),(1,0),\n3:(1,1),(0,0),\n";
    for text in [grid.into(), grid.replace(". ", ".").replace("@ ", "@"), grid.replace(' ', ",")] {
        run("solve --plan", text).printed(plan);
    }
    run("solve --robots 1", grid).printed("2\n");
    run("solve", grid.replace("\n2\n", "\n1\n")).said(0, "the text from line 6 on is ignored");
    for (from, to, cause) in [
        ("2 3", "3 2", "line 2: this row has 3 cells, not 2"),
        ("2 3", "3 3", "line 4: the map ends after 2 of its 3 rows"),
        ("2 3", "1 3", "line 3: expected the number of robots"),
        ("@ . @", "@ . T", "line 3: `T` is not a cell"),
        ("\n2\n", "\n3\n", "line 4: 3 robots are promised, but there are 2"),
        ("0 2 0 0", "2 0 0 0", "line 6: robot 1: the start, at row `2` and column `0`, is off"),
        ("0 2 0 0", "0 2 1 1", "line 6: robot 1: robot 0 has the same goal"),
        ("0 2 0 0", "0 2 0 0 1", "line 6: robot 1: expected four numbers"),
    ] {
        run("solve", grid.replace(from, to)).said(2, cause);
    }
    run("solve --robots 3", grid).said(2, "3 robots are asked for, but there are 2");
}

#[test]
fn a_wide_map_with_no_type_line_is_not_taken_for_ghosts() {
    let map = format!("height 1\nwidth 300\nmap\n{}\n", ".".repeat(300));
    solve(&map, "0 m.map 0 0 0 0 2 0 2", "").printed("2\n");
    run("solve", &map).said(2, "add --scen");
    run("solve --scen absent.scen", &map).said(2, "cannot read absent.scen");
}
