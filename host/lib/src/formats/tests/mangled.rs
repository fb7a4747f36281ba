//! No text makes a reader panic, and whatever one accepts is a problem that the core accepts.

use proptest::prelude::*;

use crate::formats::{Format, Goal, Settings, read};
use crate::judge::Judge;
use crate::puzzle::Puzzle;
use crate::report::{ErrorKind, Result};
use crate::source::Source;

const SEEDS: [&str; 22] = [
    "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n4 4 1\na   \n    \n #\n   A\n0 0 0\n",
    "1 2 3\n4 0 6\n7 5 8\n",
    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n1 2 0 3\n",
    "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n",
    "1234x6758\n",
    "type octile\nheight 2\nwidth 3\nmap\n...\n@.T\n",
    "version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t2.0\n",
    "7\n0:(3,3),(1,3),\n1:(3,2),(1,2),\nDR\nunsolvable\n",
    "# a comment\n3\n1 2 3 # a row\n4 0 6\n7 5 8\n2\n1 2\n0 3\n0\n",
    "2\n\n123\n4#5\n786\n\n123\n456\n87#\n",
    "No. Board\n1 1 2 3 4 0 6 7 5 8 2 1,000\n2: 1 2 3 4 5 6 7 0 8 1 5\n",
    "1 2 3/4 0 5\n[[4,0,1],[5,3,2]]\n",
    "[\n[\n1,\n2\n],\n[\n0,\n3\n]\n]\n",
    "0x1234678c5e0f9dab\n0x123456789abcdef\n",
    "2\n2 3\n1 0 5\n4 3 2\n2x2\n1 2 0 3\n",
    "map:\n  dimensions: [3, 2]\n  obstacles:\n  - [1, 0]\nagents:\n- start: &a [0, 0]\n  goal: *a\n",
    "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n",
    "2\n\n1 2 3 4 5 6 7 x 8\n\n2 1 3 4 5 6 7 8 x\n",
    "253_16x_478\n1 2_-1 3\n",
    "Agent 0: (3,3)->(2,3)->\nAgent 1: (3,1)->(2,1)->(2,2)\n",
    "{\"status\":\"solved\",\"cost\":1,\"plan\":[[[3,3],[1,3]],[[3,2],[1,2]]]}\n{\"status\":\"solved\",\"plan\":\"DR\"}\n",
    "{\"map\": {\"dimensions\": [3, 2]}, \"agents\": [{\"start\": [0, 0], \"goal\": [2, 1]}]}",
];

/// A text of this kind with a few bytes or words changed.
fn mangled(seed: impl Strategy<Value = usize>) -> impl Strategy<Value = Source> {
    let words = ",0,16,x,é,\t,\n,\r, ,#,a,-1,99999999999999999999,65535,/,[,],:,&a ,*a,0x,_,->,{,@";
    let words: Vec<&str> = words.split(',').chain([","]).collect();
    let insert = prop_oneof![
        prop::sample::select(words).prop_map(Vec::from),
        any::<u8>().prop_map(|it| vec![it])
    ];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, insert), 0..4);
    (seed, edits).prop_map(|(seed, edits)| {
        let mut bytes = Vec::from(SEEDS[seed]);
        for (at, length, insert) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), insert);
        }
        Source::new("text".into(), &bytes)
    })
}

fn is_sound(read: Result<Puzzle>) -> bool {
    match read {
        Ok(Puzzle::Grid(grid)) => grid.problem().is_ok(),
        Ok(Puzzle::Tiles(_)) => true,
        Err(failure) => {
            failure.place.is_some() || failure.message.spelled(|_| "--".into()).contains("--")
        }
    }
}

proptest! {
    #![proptest_config(super::config(10_000))]

    #[test]
    fn any_text_is_read_or_refused(
        source in mangled(0..SEEDS.len()),
        size in prop::option::weighted(0.2, Just((3, 2))),
        pairs in prop::bool::weighted(0.2),
    ) {
        for format in Format::ALL.iter().copied().map(Some).chain([None]) {
            match read(&source, &Settings { format, size, pairs, ..Settings::default() }, &mut Vec::new()) {
                Ok((_, mut puzzles)) => prop_assert!(puzzles.all(is_sound)),
                Err(failure) => prop_assert!(is_sound(Err(failure))),
            }
        }
    }

    #[test]
    fn any_goal_is_read_or_refused(text in mangled(0..SEEDS.len())) {
        if let Ok(goal) = Goal::read(&text) {
            let source = Source::new("text".into(), SEEDS[1].as_bytes());
            let settings = Settings { goal: Some(goal), ..Settings::default() };
            prop_assert!(read(&source, &settings, &mut Vec::new()).unwrap().1.all(is_sound));
        }
    }

    #[test]
    fn any_map_and_scenario_are_read_or_refused(map in mangled(Just(5)), scenario in mangled(Just(6))) {
        let settings = Settings { format: Some(Format::Movingai), scenario: Some(scenario.into()), ..Settings::default() };
        prop_assert!(is_sound(read(&map, &settings, &mut Vec::new()).and_then(|(_, mut it)| it.next().unwrap())));
    }

    #[test]
    fn any_answer_is_judged_or_called_unreadable_or_broken(problem in 0..5usize, answer in mangled(prop::sample::select(vec![7, 19, 20]))) {
        let source = Source::new("text".into(), SEEDS[problem].as_bytes());
        let (format, puzzles) = read(&source, &Settings::default(), &mut Vec::new()).unwrap();
        let mut judge = Judge::new(format, Default::default(), Default::default());
        let failure = judge.all(puzzles, &answer, Some(&answer)).err();
        prop_assert!(failure.is_none_or(|it| it.kind == ErrorKind::Unreadable || it.to_string().contains("are broken")));
    }
}
