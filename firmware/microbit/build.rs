//! Links this board's memory layout and tables.

include!("../board_build.rs");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The flash is nearly full, so functions whose code is identical share one copy.
    println!("cargo::rustc-link-arg=--icf=all");
    prepare(&tinyida_wire::MICROBIT)
}
