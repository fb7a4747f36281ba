//! `tinyida show`

use crate::support::command::{command, finish, run};
use crate::support::text;

#[test]
fn piped_frames_are_plain() {
    run("show", "1 2 0 3")
        .printed("move 0 of 1\n  1  2\n  _  3\n\nmove 1 of 1\n  1  2\n  3  _\n\n");
}

#[test]
fn the_user_picks_a_problem() {
    run("show tests/samples/ghosts.in", "").said(0, "problem 1 of 3; pick another with --problem");
    run("show tests/samples/ghosts.in --problem 2", "").said(0, "step 36 of 36");
    run("show tests/samples/ghosts.in --problem 4", "").said(2, "there is no problem 4");
    run("show", "2 1 3 0").said(0, "no plan to show");
}

#[cfg(unix)]
#[test]
fn an_animation_is_well_formed_whatever_the_file_is_called() {
    let folder = tempfile::tempdir().unwrap();
    for (sample, pieces, counters) in [("ghosts", 2, 8), ("15-puzzle", 15, 9)] {
        std::fs::write(
            folder.path().join("<b>&\u{1}'.in"),
            text(&format!("tests/samples/{sample}.in")),
        )
        .unwrap();
        let mut show = command("show <b>&\u{1}'.in --svg out.svg");
        show.current_dir(&folder);
        finish(show, "").printed("");
        let svg = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let named =
            |name: &'static str| document.descendants().filter(move |it| it.has_tag_name(name));
        assert_eq!(named("title").next().unwrap().text(), Some("<b>& '.in, problem 1"));
        assert_eq!(named("animateTransform").count(), pieces);
        assert_eq!(
            named("animate").filter(|it| it.attribute("attributeName") == Some("opacity")).count(),
            counters
        );
    }
}

#[test]
fn the_readme_s_picture_is_what_the_command_draws() {
    let picture = tempfile::NamedTempFile::new().unwrap();
    run(
        &format!("show tests/samples/ghosts.in --problem 3 --svg {}", picture.path().display()),
        "",
    )
    .printed("");
    assert!(std::fs::read_to_string(picture).unwrap() == text("docs/ghosts.svg"));
}
