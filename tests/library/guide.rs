//! The guide's code is an example's, which is compiled and run.

use crate::support::text;

#[test]
fn every_block_of_the_guide_is_in_its_example() {
    let example =
        ["pancakes", "main"].map(|it| text(&format!("core/examples/hint_button/{it}.rs"))).concat();
    let guide = text("docs/embedding.md");
    let blocks: Vec<&str> =
        guide.split("```rust\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(blocks.len() >= 4);
    for block in blocks {
        assert!(example.contains(block), "not in the example:\n{block}");
    }
}
