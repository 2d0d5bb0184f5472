//! `gliderlab patterns`, and names in place of files.

use crate::support::{json, refusal, stdout};

#[test]
fn lists_and_searches() {
    assert!(stdout(&["patterns"]).lines().count() >= 60);
    assert!(stdout(&["patterns", "Gosper", "gun"]).contains("Found by Bill Gosper in 1970."));
    let found = json(&["patterns", "2c/7", "--json"]);
    assert_eq!((found[0]["id"].as_str(), found[0]["year"].as_u64()), (Some("weekender"), Some(2000)));
    assert!(refusal(&["patterns", "zebra"], 1).contains("no built-in pattern matches"));
}

#[test]
fn commands_take_a_name_a_code_or_runs() {
    for glider in ["glider", "Glider", "xq4_153", "bo$2bo$3o!", "x = 3, y = 3, rule = Life bo$2bo$3o!"] {
        assert_eq!(json(&["run", glider, "--gens", "8", "--json"])["population"], "5");
    }
    assert!(refusal(&["run", "glidr"], 1).contains("did you mean glider?"));
    let not_found = std::fs::read("missing!.rle").unwrap_err();
    assert!(refusal(&["run", "missing!.rle"], 1).contains(&format!("missing!.rle: {not_found}")));
}
