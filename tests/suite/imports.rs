//! The library's modules import only from those that come before them in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The modules in the first column of the table, in reading order.
fn documented_order() -> Vec<String> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `src/") && !line.starts_with("| `src/bin"));
    let names = rows.flat_map(|row| words(row.split('|').nth(1).unwrap()));
    names.filter(|name| !["src", "rs"].contains(name)).map(str::to_owned).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists() && !file.ends_with("tests.rs")))
        }
    }
}

/// The first name of each path from the crate's root, outside comments and tests.
fn names_from_root(source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| words(path).next()).map(str::to_owned).collect()
}

#[test]
fn imports_run_one_way() {
    let order = documented_order();
    let root = fs::read_to_string("src/lib.rs").unwrap();
    let exports: Vec<Vec<&str>> =
        root.split("pub use ").skip(1).map(|it| words(it.split(';').next().unwrap()).collect()).collect();
    let place = |name: &str| {
        let module = exports.iter().find(|export| export[1..].contains(&name)).map_or(name, |export| export[0]);
        order.iter().position(|listed| listed == module)
    };
    let declared =
        root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    for module in declared.filter(|module| *module != "testing") {
        let own = place(module).unwrap_or_else(|| panic!("docs/architecture.md does not list {module}"));
        let files = sources(&Path::new("src").join(module));
        assert!(!files.is_empty(), "{module} has no files");
        for file in files {
            let mut names = names_from_root(&fs::read_to_string(&file).unwrap());
            names.retain(|name| place(name) > Some(own));
            assert!(names.is_empty(), "{} imports {names:?}, which come after {module}", file.display());
        }
    }
}
