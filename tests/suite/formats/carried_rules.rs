//! Files that carry the definition of their rule.

use gliderlab::{Format, Pattern, PatternFile};

use super::{full_rule, glider, has_note, read, try_read, under, write};

/// RLE under a rule of 20 states, which it defines after its cells.
fn carrying(name: &str, runs: &str) -> String {
    let table = "@TABLE\nn_states:20\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    format!("x = 2, y = 1, rule = {name}\n{runs}\n@RULE {name}\n{table}\n")
}

#[test]
fn the_definition_gives_the_states_even_under_a_built_in_name() {
    for name in ["Pulse", "Seeds", "WireWorld"] {
        for (runs, left, right) in [("AH!", 1, 8), ("BA!", 2, 1), ("BO!", 2, 15)] {
            let file = read(carrying(name, runs));
            assert_eq!(*file.pattern(), Pattern::from_states([(0, 0, left), (1, 0, right)]), "{name} {runs}");
            assert_eq!((file.rule().states(), file.notes()), (20, &[][..]));
        }
        let message = try_read(carrying(name, "A$\nX$\nB!")).unwrap_err().to_string();
        assert_eq!(message, "line 3: state 24 in a rule whose last state is 19");
    }
}

#[test]
fn without_a_definition_capitals_are_cells_of_a_two_state_rule() {
    let file = read("x = 3, y = 3, rule = HighLife\nBO$2BO$3O!");
    assert!(*file.pattern() == glider() && has_note(file.notes(), "capitals"));
    let message = try_read("x = 2, y = 1, rule = HighLife\nBA!").unwrap_err().to_string();
    assert_eq!(message, "line 2: state 2 in a two-state rule");
}

#[test]
fn another_rule_keeps_the_states_that_it_has() {
    let file = PatternFile::parse(&carrying("Pulse", "BA!"), &under("Life")).unwrap();
    assert_eq!(*file.pattern(), Pattern::from_cells([(1, 0)]));
}

#[test]
fn the_user_may_name_the_rule_that_the_file_defines() {
    let rle = carrying("Pulse", "AB!");
    for text in [write(&read(&rle), Format::Macrocell).0, rle] {
        let file = PatternFile::parse(&text, &under("Pulse:T8,8")).unwrap();
        assert_eq!((full_rule(&file).as_str(), file.pattern().max_state()), ("Pulse:T8,8", 2));
        let message = PatternFile::parse(&text, &under("Pulze")).unwrap_err().to_string();
        assert!(message.starts_with("unknown rule \"Pulze\""), "{message}");
    }
}
