//! The shape of the source: imports run one way, and a published crate stands on its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{root, text};

/// Each module of a folder, with the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// A file's code, without its comments and tests.
fn code(path: &Path) -> String {
    let source = std::fs::read_to_string(path).unwrap();
    let before_tests = source.split("mod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The files and folders of a folder, with their modules' names. Tests are left out.
fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let named = paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path));
    named.filter(|(name, _)| name != "tests")
}

/// The code of each file of a module, and how many `super::` lead from it to the module's parent.
fn files(path: &Path, depth: usize) -> Vec<(String, usize)> {
    if !path.is_dir() {
        return vec![(code(path), depth)];
    }
    entries(path).flat_map(|(name, it)| files(&it, depth + usize::from(name != "mod"))).collect()
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// The name after `prefix` in each path that starts with it: `a` in `crate::a::B`, and both `a` and
/// `c` in `crate::{a::{B, d}, c}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name = |text: &'a str| text.trim_start().split(is_separator).next().unwrap();
    let mut names = Vec::new();
    for (at, _) in code.match_indices(prefix).filter(|&(at, _)| !code[..at].ends_with("::")) {
        let (rest, mut depth) = (&code[at + prefix.len()..], 0);
        names.push(first_name(rest));
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (character, depth) {
                (_, ..=0) => break,
                ('{' | ',', 1) => names.push(first_name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// The imports among the modules of `folder`, which is the module `path`. A name that the folder's
/// own file takes from one of them counts as that module.
fn imports(folder: &Path, path: &str) -> Imports {
    let (own, modules): (Vec<_>, Vec<_>) =
        entries(folder).partition(|(name, _)| ["mod", "lib", "main"].contains(&name.as_str()));
    let own: String = own.iter().map(|(_, file)| code(file)).collect();
    let mut homes = BTreeMap::new();
    for (name, _) in &modules {
        for prefix in [format!("use {name}::"), format!("use self::{name}::")] {
            homes.extend(names_after(&own, &prefix).into_iter().map(|item| (item, name)));
        }
    }
    homes.remove("");
    homes.extend(modules.iter().map(|(name, _)| (name.as_str(), name)));
    let mut imports = Imports::new();
    for (name, module) in &modules {
        for (code, depth) in files(module, 1) {
            let named = [names_after(&code, path), names_after(&code, &"super::".repeat(depth))];
            let others = named.iter().flatten().filter_map(|it| homes.get(it).copied());
            let others = others.filter(|&other| other != name).cloned();
            imports.entry(name.clone()).or_default().extend(others);
        }
    }
    imports
}

/// Takes away modules that import none of the rest, or that none imports, until only cycles are left.
fn cycles(mut imports: Imports) -> Imports {
    loop {
        let is_imported = |name: &String| imports.values().any(|others| others.contains(name));
        let is_end = |&name: &&String| imports[name].is_empty() || !is_imported(name);
        let Some(end) = imports.keys().find(is_end).cloned() else { return imports };
        imports.remove(&end);
        imports.values_mut().for_each(|others| _ = others.remove(&end));
    }
}

/// What is left of the imports in this folder and in each under it, where that is anything.
fn cycles_under(folder: &Path, path: &str) -> BTreeMap<String, Imports> {
    let inner = entries(folder).filter(|(_, entry)| entry.is_dir());
    let inner = inner.flat_map(|(name, entry)| cycles_under(&entry, &format!("{path}{name}::")));
    let own = (path.to_owned(), cycles(imports(folder, path)));
    inner.chain([own]).filter(|(_, left)| !left.is_empty()).collect()
}

#[test]
fn no_folder_has_an_import_cycle() {
    for source in [
        "core/src",
        "core/c/src",
        "core/check/src",
        "firmware/wire/src",
        "firmware/app/src",
        "firmware/runtime/src",
        "host/lib/src",
        "host/src",
    ] {
        let cycles = cycles_under(&root().join(source), "crate::");
        assert!(cycles.is_empty(), "in {source}: {cycles:#?}");
    }
}

#[test]
fn a_cycle_is_found_at_any_depth_and_through_a_re_export() {
    for (import, is_cycle) in [
        ("use super::super::a::A;", true),
        ("use crate::top::{Other, A};", true),
        ("use super::a::A;", false),
    ] {
        let source = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(source.path().join("top/b")).unwrap();
        for (file, code) in
            [("mod", "pub use self::a::A;"), ("a", "use super::b::B;"), ("b/deep", import)]
        {
            std::fs::write(source.path().join(format!("top/{file}.rs")), code).unwrap();
        }
        assert_eq!(cycles_under(source.path(), "crate::").contains_key("crate::top::"), is_cycle);
    }
}

#[test]
fn the_host_s_library_needs_no_terminal_file_process_or_thread() {
    let forbidden = [
        "print!",
        "println!",
        "std::io",
        "std::fs",
        "std::env",
        "std::process",
        "std::thread",
        "std::time::Instant",
        "\"--",
    ];
    for (code, _) in files(&root().join("host/lib/src"), 0) {
        assert_eq!(forbidden.iter().find(|it| code.contains(*it)), None, "{code}");
    }
}

#[test]
fn a_published_readme_links_only_to_full_addresses() {
    for folder in ["core", "core/check", "firmware/wire", "host", "host/lib"] {
        assert!(!text(&format!("{folder}/Cargo.toml")).contains("readme"), "{folder}");
        let readme = text(&format!("{folder}/README.md"));
        assert!(readme.split("](").skip(1).all(|it| it.starts_with("https://")), "{folder}");
    }
}
