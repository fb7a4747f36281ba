//! `tinyida bench`

use crate::support::command::run;

#[test]
fn iterations_add_up_to_what_solve_counts() {
    for input in ["tests/samples/ghosts.in", "tests/samples/15-puzzle.in"] {
        let total = |words: &str, kind: Option<&str>| {
            let done = run(&format!("{words} {input} --json"), "");
            assert_eq!(done.code, 0, "{done:?}");
            let rows = done.json();
            rows.iter()
                .filter(|it| it["kind"].as_str() == kind)
                .map(|it| it["generated"].as_u64().unwrap())
                .sum::<u64>()
        };
        assert!(total("solve", None) > 0);
        assert_eq!(total("bench --iterations", Some("iteration")), total("solve", None));
        assert_eq!(total("bench", Some("total")), total("solve", None));
    }
}

#[test]
fn several_sizes_show_the_smallest_quick_one_and_a_chart() {
    let chart = tempfile::NamedTempFile::new().unwrap();
    let words =
        format!("bench tests/samples/ghosts.in --ram 96K,1K,16K --svg {}", chart.path().display());
    run(&words, "").said(0, "the smallest quick size is 16K");
    let svg = std::fs::read_to_string(chart).unwrap();
    assert_eq!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .filter(|it| it.has_tag_name("circle"))
            .count(),
        2
    );
}

#[test]
fn its_own_problems_are_the_same_each_time() {
    let counts = || {
        run("bench --json", "")
            .json()
            .iter()
            .map(|it| (it["answered"].clone(), it["generated"].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(counts().len(), 2);
    assert_eq!(counts(), counts());
}

#[test]
fn input_flags_without_a_file_get_a_note() {
    run("bench --no-following --max-nodes 1", "").said(3, "note: with no FILE");
}

#[test]
fn it_shows_which_strategy_did_what_and_can_switch_one_off() {
    let words = "bench tests/samples/fleet.map --scen tests/samples/fleet.scen";
    let finders = |flags: &str| {
        let rows = run(&format!("{words} --json {flags}"), "").json();
        let strategies = rows[0]["strategies"].as_array().unwrap();
        assert!(strategies.iter().all(|it| it["work"].as_u64() > Some(0)));
        let found = strategies.iter().filter(|it| it["plans"] == 1);
        found.map(|it| it["name"].as_str().unwrap().to_string()).collect::<Vec<_>>()
    };
    let [first] = &finders("")[..] else { panic!("one strategy finds the plan") };
    assert!(matches!(&finders(&format!("--without {first}"))[..], [other] if other != first));
    run(words, "").said(0, first);
    run(&format!("{words} --without magic"), "").said(2, "prioritised");
}

#[test]
fn with_no_sizes_the_chart_has_the_cost_and_the_bound_against_time() {
    let chart = tempfile::NamedTempFile::new().unwrap();
    let words = format!(
        "bench tests/samples/fleet.map --scen tests/samples/fleet.scen --minimize sum-of-costs \
         --max-nodes 300000 --json --svg {}",
        chart.path().display()
    );
    let lines = || {
        let svg = std::fs::read_to_string(&chart).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        (
            document.descendants().filter(|it| it.has_attribute("stroke-dasharray")).count(),
            svg.clone(),
        )
    };
    let cost = &run(&format!("{words} --anytime"), "").json()[0]["total_cost"];
    assert!(matches!(lines(), (2, svg) if svg.contains(&format!("cost {cost}, bound"))));
    run(&words, "").said(3, "without --anytime");
    assert!(matches!(lines(), (1, svg) if svg.contains("no plan")));
}
