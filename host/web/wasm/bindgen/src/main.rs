//! Writes the JavaScript for a WebAssembly module. The arguments are the module and a folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = [1, 2].map(|index| std::env::args_os().nth(index).unwrap_or_default());
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen
        .input_path(module)
        .out_name("tinyida")
        .web(true)?
        .typescript(true)
        .generate(folder)?)
}
