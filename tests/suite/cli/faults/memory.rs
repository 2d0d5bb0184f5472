//! Too little memory, by the user's own budget or by a cap from outside.

use super::*;
use crate::support::Folder;

#[test]
fn every_command_refuses_work_that_cannot_fit() {
    let folder = Folder::new();
    let vast = "--random 80000x80000 --edges wrap";
    let lines = [
        format!("run {vast} --out a.mc"),
        format!("identify {vast}"),
        format!("render {vast} --out a.png"),
        "render --random 4000x4000 --edges wrap --pixels 16000 --out a.png".to_owned(),
        "render glider --spacetime --pixels 16000 --out a.png".to_owned(),
        "render --random 2000x2000 --edges wrap --frames 1000 --out a.gif".to_owned(),
        format!("serve {vast} --port 0 --no-open"),
        "sweep --rules life --size 80000x80000 --out a.csv".to_owned(),
        "sweep --rules all --every 1 --out a.csv".to_owned(),
    ];
    for (cap, budget) in [("ulimit -v 300000", ""), ("", "--memory 20M")] {
        for line in &lines {
            let setup = format!("cd {}; {cap}", folder.file(""));
            let output = Running::after(&setup, &format!("{line} {budget}")).finish();
            assert_ends(&output, 1, "memory budget");
            // On a busy machine a film fills the budget so slowly that its cells are rescued, and the message says where.
            if line.contains("--frames")
                && let Some((_, rescued)) = String::from_utf8_lossy(&output.stderr).split_once(" is kept in ")
            {
                fs::remove_file(folder.file(rescued.trim_end())).unwrap();
            }
            assert!(folder.names().is_empty(), "{line}");
        }
    }
}

#[test]
fn a_run_that_outgrows_its_budget_saves_the_generation_reached() {
    let folder = Folder::new();
    let start = "run --random 50x50 --rule seeds";
    let out = folder.file("a.mc");
    let output = Running::start(&format!("{start} --gens 1e9 --memory 2M --out {out}")).finish();
    let reached = generation_of(&out);
    assert!(reached > 0);
    assert_ends(&output, 1, &format!("stopped at generation {reached}"));
    let as_rle = |line: String| printed(&format!("{line} --out - --format rle"));
    assert!(as_rle(format!("run {out} --gens 0")) == as_rle(format!("{start} --gens {reached}")));
}

#[test]
fn a_census_under_a_cap_has_the_same_counts() {
    let capped = Running::after("ulimit -v 400000", "census --soups 200 --json").finish();
    assert_ends(&capped, 0, "");
    assert_eq!(capped.stdout, printed("census --soups 200 --json").as_bytes());
}
