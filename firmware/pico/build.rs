//! Links this board's memory layout and tables.

include!("../board_build.rs");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    prepare(&tinyida_wire::PICO)
}
