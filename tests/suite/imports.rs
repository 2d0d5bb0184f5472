//! The shape of the source: imports run one way, between modules and between files, and the host is known in one place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A path in Rust, such as `["crate", "rule", "Rule"]`.
type Name = Vec<String>;

/// One file of source, without its comments and tests.
struct Module {
    file: PathBuf,
    code: String,
    /// What each `use` brings in, and whether it only passes that on.
    uses: Vec<(Name, bool)>,
}

/// The modules of a crate by their names.
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(root: &str) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add(vec!["crate".into()], root.into(), Path::new(root).parent().unwrap());
        modules
    }

    fn add(&mut self, name: Name, file: PathBuf, folder: &Path) {
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let mut uses = Vec::new();
        for statement in code.split(';') {
            let Some(last_line) = statement.lines().rfind(|line| words(line).take(3).any(|w| w == "use" || w == "mod"))
            else {
                continue;
            };
            if let Some((_, child)) = last_line.split_once("mod ").filter(|(_, child)| words(child).eq([*child]))
                && !["tests", "testing"].contains(&child)
            {
                let alone = folder.join(child).with_extension("rs");
                let file = if alone.exists() { alone } else { folder.join(child).join("mod.rs") };
                self.add([&name[..], &[child.into()]].concat(), file, &folder.join(child));
            } else if last_line.trim_start().starts_with("use ") || last_line.starts_with("pub") {
                let tree = statement.rsplit_once("use ").map_or("", |(_, tree)| tree);
                uses.extend(expand(tree).into_iter().map(|used| (used, last_line.starts_with("pub"))));
            }
        }
        self.0.insert(name, Module { file, code, uses });
    }

    /// The module that defines what `used` means in `from`, if it is one of ours.
    fn definer(&self, from: &Name, used: &[String]) -> Option<Name> {
        let mut at = from.clone();
        for (depth, part) in used.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => at.truncate(1),
                "super" => at.truncate(at.len().max(2) - 1),
                "self" => {}
                _ if self.0.contains_key(&child) && (depth + 1 < used.len() || !self.0[&at].brings_in(part)) => {
                    at = child
                }
                _ if depth == 0 => return None,
                _ => {
                    let onward = self.0[&at].uses.iter().find(|(name, _)| name.last() == Some(part));
                    // A module that is written inside a file may import from that same file.
                    let onward = onward.filter(|(name, _)| at != *from || name != used);
                    return onward.map_or(Some(at.clone()), |(name, _)| self.definer(&at, name));
                }
            }
        }
        Some(at)
    }

    /// For each module, the others whose items it names.
    fn imports(&self) -> BTreeMap<&Name, BTreeSet<Name>> {
        let imports_of = |name: &Name, module: &Module| {
            let statements = module.code.split(';').filter(|statement| !words(statement).any(|word| word == "use"));
            let paths = statements.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
            let inline = paths.filter(|path| path.contains("::")).map(|path| words(path).map(String::from).collect());
            let used = module.uses.iter().filter(|(used, passed_on)| !passed_on || module.mentions_again(used));
            let all = used.map(|(used, _)| used.clone()).chain(inline);
            all.filter_map(|used: Name| self.definer(name, &used)).filter(|definer| definer != name).collect()
        };
        self.0.iter().map(|(name, module)| (name, imports_of(name, module))).collect()
    }
}

impl Module {
    fn brings_in(&self, item: &str) -> bool {
        self.uses.iter().any(|(name, _)| name.len() > 1 && name[name.len() - 1] == item)
    }

    fn mentions_again(&self, used: &Name) -> bool {
        let statements = self.code.split(';').filter(|statement| !words(statement).any(|w| w == "use" || w == "mod"));
        statements.flat_map(words).any(|word| used.last().is_some_and(|item| item == word))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names in the tree of a `use`, as in `a::{b, c::{d, e as f}}`.
fn expand(tree: &str) -> Vec<Name> {
    let mut names = Vec::new();
    let mut prefixes = vec![Name::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let mut name = prefixes.last().cloned().unwrap_or_default();
        name.extend(words(piece).take_while(|&word| word != "as").map(String::from));
        if piece.ends_with('{') {
            prefixes.push(name);
        } else if words(piece).next().is_some() {
            names.push(name);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    names
}

/// The modules in the first column of the table in docs/architecture.md, in reading order.
fn documented_order() -> Vec<String> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `src/") && !line.starts_with("| `src/bin"));
    let names = rows.flat_map(|row| words(row.split('|').nth(1).unwrap()));
    names.filter(|name| !["src", "rs"].contains(name)).map(str::to_owned).collect()
}

#[test]
fn imports_run_one_way() {
    let order = documented_order();
    let place = |name: &Name| {
        let listed = order.iter().position(|listed| Some(listed) == name.get(1));
        listed.unwrap_or_else(|| panic!("docs/architecture.md does not list {name:?}"))
    };
    let library = Crate::read("src/lib.rs");
    for (name, mut names) in library.imports().into_iter().filter(|(name, _)| name.len() > 1) {
        names.retain(|imported| imported.len() == 1 || place(imported) > place(name));
        assert!(names.is_empty(), "{} imports {names:?}, which come after it", library.0[name].file.display());
    }
}

#[test]
fn files_form_no_circles() {
    let mut circles = Vec::new();
    for modules in ["src/lib.rs", "src/bin/gliderlab/main.rs", "python/src/lib.rs"].map(Crate::read) {
        let imports = modules.imports();
        assert!(imports.values().any(|imported| !imported.is_empty()));
        for &start in imports.keys() {
            // A search by breadth, among later modules only, finds each file's shortest circle and names it once.
            let mut routes = vec![vec![start]];
            let mut next = 0;
            while let Some(route) = routes.get(next).cloned() {
                let onward = &imports[route[route.len() - 1]];
                if onward.contains(start) {
                    circles.push(Vec::from_iter(route.iter().map(|name| modules.0[*name].file.display().to_string())));
                    break;
                }
                let is_new = |name: &&Name| *name > start && routes.iter().all(|known| known.last() != Some(name));
                let new: Vec<_> = onward.iter().filter(is_new).map(|name| [&route[..], &[name]].concat()).collect();
                routes.extend(new);
                next += 1;
            }
        }
    }
    assert!(circles.is_empty(), "{}", Vec::from_iter(circles.iter().map(|circle| circle.join(" -> "))).join("\n"));
}

#[test]
fn only_the_platform_knows_the_host() {
    const HOST: [&str; 15] = [
        "std::time::Instant",
        "web_time",
        "std::thread",
        "std::fs",
        "std::env",
        "rayon_core",
        "memmap2",
        "rustix",
        "catch_unwind",
        "target_os",
        "target_family",
        "cfg(unix",
        "cfg!(unix",
        "cfg(windows",
        "cfg!(windows",
    ];
    let mut leaks = Vec::new();
    for (name, module) in Crate::read("src/lib.rs").0 {
        let used: Vec<String> = module.uses.iter().map(|(name, _)| name.join("::")).collect();
        let is_named = |host: &&&str| module.code.contains(**host) || used.iter().any(|used| used.starts_with(**host));
        if name.get(1).is_none_or(|top| top != "platform") {
            leaks.extend(HOST.iter().filter(is_named).map(|host| format!("{} uses {host}", module.file.display())));
        }
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

/// Only the choice of an engine, and when to report or save, may depend on the time.
#[test]
fn no_answer_reads_the_clock() {
    let library = Crate::read("src/lib.rs");
    let timed = library.0.iter().filter(|(_, module)| words(&module.code).any(|word| word == "Instant"));
    let mut tops: BTreeSet<&str> = timed.map(|(name, _)| name[1].as_str()).collect();
    tops.remove("lab");
    assert_eq!(tops, BTreeSet::from(["engine", "platform", "work"]));
}
