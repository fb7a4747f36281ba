// Included by each board's build script.

/// Generates the board's tables, and points the linker at its `memory.x`.
fn prepare(spec: &tinyida_wire::BoardSpec) -> Result<(), Box<dyn std::error::Error>> {
    let set = spec.tables.set();
    let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
    let tables = set.generate(&mut out, &mut scratch, |_, _| {})?;
    std::fs::write(std::path::Path::new(&std::env::var("OUT_DIR")?).join("tables.bin"), tables)?;

    println!("cargo::rustc-link-search={}", std::env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
