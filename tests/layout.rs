//! The shape of the source: imports run one way, and a published crate stands on its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::{root, text};

/// Each module of a folder, with the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// A module's code, with all that is under it and without its comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let source = std::fs::read_to_string(path).unwrap();
    let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The first name of each path after `prefix`: `a` in `crate::a::B`, and both in `crate::{a, b}`.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_separator = |it: char| !it.is_alphanumeric() && it != '_';
    code.split(prefix).skip(1).flat_map(move |rest| {
        let is_list = rest.starts_with('{');
        let end = if is_list { rest.find(';') } else { rest.find(is_separator) };
        rest[..end.unwrap()].split(is_separator)
    })
}

/// The imports among the modules of `folder`, which is the module `path`.
fn imports(folder: &Path, path: &str) -> Imports {
    let mut modules = BTreeMap::<String, String>::new();
    for entry in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        *modules.entry(name.into()).or_default() += &code(&entry);
    }
    let named = |(name, code): (&String, &String)| {
        let relative = names_after(code, "super::").filter(|_| path != "crate::");
        let others = names_after(code, path).chain(relative);
        let others = others.filter(|&it| it != name && modules.contains_key(it));
        (name.clone(), others.map(String::from).collect())
    };
    modules.iter().map(named).collect()
}

/// Takes away modules that import none of the rest, until only cycles and their users are left.
fn cycles(mut imports: Imports) -> Imports {
    while let Some(leaf) =
        imports.keys().find(|&it| imports[it].iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(&leaf.clone());
    }
    imports
}

#[test]
fn the_command_has_no_import_cycle() {
    let source = root().join("host/src");
    let top = imports(&source, "crate::");
    assert_eq!(cycles(top.clone()), Imports::new());
    for name in top.keys().filter(|name| source.join(name).is_dir()) {
        let inner = imports(&source.join(name), &format!("crate::{name}::"));
        assert_eq!(cycles(inner), Imports::new(), "in {name}");
    }

    // A cycle would be found.
    let mut spoilt = top;
    spoilt.get_mut("formats").unwrap().insert("cli".into());
    assert!(cycles(spoilt).contains_key("cli"));
}

#[test]
fn a_published_readme_links_only_to_full_addresses() {
    for folder in ["core", "core/check", "firmware/wire", "host"] {
        assert!(!text(&format!("{folder}/Cargo.toml")).contains("readme"), "{folder}");
        let readme = text(&format!("{folder}/README.md"));
        let links: Vec<&str> = readme.split("](").skip(1).collect();
        assert!(!links.is_empty() && links.iter().all(|it| it.starts_with("https://")), "{folder}");
    }
}
