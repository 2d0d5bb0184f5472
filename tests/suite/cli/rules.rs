//! `gliderlab rules`.

use crate::support::{json, refusal, stdout};

#[test]
fn lists_every_named_rule() {
    let rules = json(&["rules", "--json"]);
    assert!(rules.as_array().unwrap().len() >= 40);
    assert_eq!(rules[0]["rule"], "B3/S23");
    assert_eq!(stdout(&["rules"]).lines().count(), rules.as_array().unwrap().len());
}

#[test]
fn searches_names_and_descriptions() {
    let found = stdout(&["rules", "hex", "life"]);
    assert!(found.starts_with("B2/S34H (Hex Life)") && found.contains("B2o/S2m34H"), "{found}");
    assert!(stdout(&["rules", "corridors"]).contains("Mazectric"));
}

#[test]
fn puts_any_rule_into_words() {
    let words = stdout(&["rules", "g5b27s1:K20*,10"]);
    for part in ["1/27/5:K20*,10", "born with 2 or 7", "fades for 3 generations", "20x10 Klein bottle"] {
        assert!(words.contains(part), "{words}");
    }
    assert!(stdout(&["rules", "B2o/S2m34H"]).contains("MAPFAMgVwhXAP4AP4B+gH4A6A"));
}

#[test]
fn suggests_the_nearest_name() {
    assert!(refusal(&["rules", "dimoeba"], 1).contains("did you mean Diamoeba?"));
}
