//! The code in the page on `Domain` is an example's. `.ci/guides` builds that of the other guides.

use crate::support::text;

#[test]
fn every_block_of_the_guide_is_in_its_example() {
    let example =
        ["pancakes", "main"].map(|it| text(&format!("core/examples/in_place/{it}.rs"))).concat();
    let guide = text("docs/domain.md");
    let blocks: Vec<&str> =
        guide.split("```rust\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(blocks.len() >= 2);
    for block in blocks {
        assert!(example.contains(block), "not in the example:\n{block}");
    }
}
