//! The library's functions, types and trait implementations, as rustdoc sees them.

use std::path::Path;
use std::process::Command;

/// Lines that promise nothing: what a type lacks, the compiler's own markers, and the methods of listed traits.
const NOISE: [&str; 9] = [
    " !core::",
    "::Freeze ",
    "::UnsafeUnpin ",
    "::StructuralPartialEq ",
    "UnwindSafe ",
    "::clone(",
    "::eq(",
    "::fmt(",
    "::hash<",
];

#[test]
#[ignore = "needs a rustdoc whose JSON the public-api crate reads, as that of Rust 1.95"]
fn the_library_keeps_its_promises() {
    // The variable that unlocks JSON on stable Rust would spoil the usual build folder's cache.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["rustdoc", "--quiet", "--locked", "--lib", "--no-default-features", "--target-dir"]).arg(&target);
    rustdoc.args(["--", "-Zunstable-options", "--output-format=json"]).env("RUSTC_BOOTSTRAP", "1");
    assert!(rustdoc.status().unwrap().success());

    let api = public_api::Builder::from_rustdoc_json(target.join("doc/gliderlab.json")).omit_blanket_impls(true);
    let lines = api.build().unwrap().into_items().map(|item| item.to_string());
    super::check("api/rust.txt", &lines.filter(|line| !NOISE.iter().any(|noise| line.contains(noise))).collect());
}
