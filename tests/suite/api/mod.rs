//! What is public stays for good. The lists in `api/` hold one promise on each line.

#[cfg(feature = "cli")]
mod cli;
mod rust;

use std::collections::BTreeSet;
use std::fs;

type Promises = BTreeSet<String>;

/// Fails if a listed promise is broken. A new one fails too, unless `UPDATE_API` is set, which lists it.
fn check(list: &str, kept: &Promises) {
    let text = fs::read_to_string(list).unwrap();
    let listed: Promises = text.lines().map(str::to_owned).collect();
    let lines =
        |these: &Promises, but: &Promises| these.difference(but).map(|it| format!("{it}\n")).collect::<String>();
    let broken = lines(&listed, kept);
    let new = lines(kept, &listed);
    assert!(broken.is_empty(), "this breaks programs that rely on these lines of {list}:\n{broken}");
    if std::env::var_os("UPDATE_API").is_some() {
        fs::write(list, lines(kept, &Promises::new())).unwrap();
    } else {
        assert!(
            new.is_empty(),
            "if these are to be public for good, run again with UPDATE_API=1 to add them to {list}:\n{new}"
        );
    }
}
