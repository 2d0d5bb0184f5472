//! Rule files: how they are read, found and carried.

use std::fs;

use gliderlab::render::{Film, Style};
use gliderlab::{
    ErrorKind, Format, Pattern, PatternFile, ReadOptions, Rule, RuleSet, Sweep, SweepPlan, Topology, Universe,
    WriteOptions, explain, identify,
};

use super::PULSE;

const HEADING: &str = "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\n";
const PATTERN: &str = "x = 1, y = 1, rule = Pulse:T8,1\nA!\n";

/// The next state of a cell, given with its neighbours to the north, east, south and west.
fn next_state(table: &str, [cell, north, east, south, west]: [u8; 5]) -> u8 {
    let cells = Pattern::from_states([(0, 0, cell), (0, -1, north), (1, 0, east), (0, 1, south), (-1, 0, west)]);
    let universe = Universe::new(cells, format!("{HEADING}{table}").parse().unwrap(), Topology::plane()).unwrap();
    explain(&universe, 0, 0).unwrap().next_state()
}

#[test]
fn the_first_match_wins() {
    for (table, cells, expected) in [
        ("symmetries:none\n010002\n010003", [0, 1, 0, 0, 0], 2),
        ("symmetries:none\n010002", [0, 0, 1, 0, 0], 0),
        ("symmetries:rotate4\n012003", [0, 0, 1, 2, 0], 3),
        ("symmetries:rotate4\n012003", [0, 2, 1, 0, 0], 0),
        ("symmetries:reflect_horizontal\n012003", [0, 1, 0, 0, 2], 3),
        ("symmetries:permute\n012033", [0, 3, 0, 1, 2], 3),
        ("symmetries:none\nvar a={1,2}\n0,a,a,0,0,3", [0, 1, 2, 0, 0], 0),
        ("symmetries:none\nvar 2={3}\n0,2,0,0,0,1,9,9", [0, 3, 0, 0, 0], 1),
        // Values are tried as they are listed, and those of the name that sorts last change slowest.
        ("symmetries:permute\nvar a={2,1}\nvar b={1,2}\n0,a,b,0,0,a", [0, 1, 2, 0, 0], 2),
        ("symmetries:rotate4\nvar a={1,2}\nvar b={1,2}\n0,a,b,a,b,a", [0, 1, 2, 1, 2], 2),
    ] {
        assert_eq!(next_state(table, cells), expected, "{table}");
    }
}

#[test]
fn an_error_names_its_line() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    for (text, cause) in [
        (format!("{HEADING}symmetries:rotate8"), "line 5: vonNeumann has the symmetries"),
        ("@RULE T\n@TABLE\nsymmetries:rotate8\nn_states:2\nneighborhood:hexagonal".into(), "line 3: hexagonal has"),
        (format!("{HEADING}symmetries:none\n010002\nn_states:5"), "line 7: \"n_states\" must come before"),
        ("@RULE T\n@TREE".into(), "the @TREE is empty"),
        (format!("{HEADING}010002"), "line 5: a table starts with"),
        (format!("{HEADING}symmetries:none\n\n0,1,0,0,0,4"), "line 7: state 4"),
        (format!("{HEADING}symmetries:none\n0,1,0,x,0,1"), "line 6: \"x\" is neither"),
        (format!("{HEADING}symmetries:none\n0,1,0,1"), "line 6: a transition lists"),
        (format!("{HEADING}symmetries:none\nvar a={{1,2}}\n0,1,0,0,0,a"), "line 7: the new state"),
        (format!("{HEADING}symmetries:none\n000001"), "B0"),
        ("@RULE T\n@TABLE\nneighborhood:Margolus".into(), "line 3: the neighborhood \"Margolus\""),
        (format!("{tree}1 0 2"), "line 6: state 2"),
        (format!("{tree}1 0 1\n2 0 1"), "line 7: 1 is no earlier node"),
        (format!("{tree}1 0 1"), "has 1 nodes"),
        (format!("{tree}1 0 1\n2 0 0"), "must be of level 5"),
        ("@RULE T\n@COLORS\n1 2 3 4".into(), "neither a @TABLE nor a @TREE"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let carried = format!("{PATTERN}{}", PULSE.replace("1,a,b,2", "1,a,b,7"));
    assert!(
        PatternFile::parse(&carried, &ReadOptions::default()).unwrap_err().to_string().starts_with("line 12: state 7")
    );
}

#[test]
fn a_rule_is_found_beside_its_pattern_or_in_a_folder() {
    let [beside, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let path = beside.path().join("pulse.rle");
    fs::write(&path, PATTERN).unwrap();
    let mut options = ReadOptions::default();
    options.rules_dirs = vec![elsewhere.path().into()];
    let missing = PatternFile::read_path(&path, &options).unwrap_err().to_string();
    assert!(
        [&beside, &elsewhere].iter().all(|folder| missing.contains(&format!(" {}", folder.path().display()))),
        "{missing}"
    );

    let body = PULSE.split_once("@TABLE\n").unwrap().1.split('@').next().unwrap();
    fs::write(elsewhere.path().join("Pulse.table"), body).unwrap();
    assert!(!PatternFile::read_path(&path, &options).unwrap().rule().definition().unwrap().contains("@NAMES"));
    fs::write(beside.path().join("Pulse.rule"), format!("\u{feff}{}", PULSE.replace('\n', "\r\n"))).unwrap();
    assert_eq!(PatternFile::read_path(&path, &options).unwrap().rule().definition(), Some(PULSE));

    // A pattern cannot reach a rule outside the folders, though a user can.
    let outside = elsewhere.path().join("Pulse").display().to_string();
    assert!(PatternFile::parse(&PATTERN.replace("Pulse", &outside), &ReadOptions::default()).is_err());
    assert_eq!(ReadOptions::default().find_rule(&format!("{outside}.table:T8,1")).unwrap().0.states(), 3);
    assert!(
        PatternFile::read_path(beside.path().join("Pulse.rule"), &options)
            .unwrap_err()
            .to_string()
            .contains("is a rule file")
    );
}

#[test]
fn what_is_saved_carries_its_rule() {
    for name in ["Pulse", "Life", "bob", "a:b$#<i>"] {
        let rule: Rule = PULSE.replacen("Pulse", name, 1).parse().unwrap();
        let file = PatternFile::new(Pattern::from_states([(0, 0, 2)]), rule.clone(), Topology::torus(8, 2).unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            let mut options = WriteOptions::default();
            options.format = Some(format);
            let mut saved = Vec::new();
            file.write(&mut saved, &options).unwrap();
            let back = PatternFile::read(&saved[..], &ReadOptions::default()).unwrap();
            assert_eq!(
                (back.rule(), back.pattern(), back.topology()),
                (&rule, file.pattern(), file.topology()),
                "{name}"
            );
            assert_eq!((back.rule().definition(), back.notes()), (rule.definition(), &[][..]));
        }
        let mut rules = RuleSet::default();
        rules.push(rule);
        let sweep = Sweep::new(SweepPlan::new(rules, Topology::torus(8, 8).unwrap())).unwrap();
        assert_eq!(Sweep::from_json(&sweep.to_json()).unwrap().plan(), sweep.plan());
    }
    assert_ne!(PULSE.parse::<Rule>(), PULSE.replace("2,a,b,0", "2,a,b,1").parse());
}

#[test]
fn it_runs_and_is_explained_and_drawn() {
    let mut board =
        PatternFile::parse(&format!("{PATTERN}{PULSE}"), &ReadOptions::default()).unwrap().into_universe().unwrap();
    board.advance(8 * 10u64.pow(15) + 2).unwrap();
    assert_eq!(board.pattern(), Pattern::from_states([(1, 0, 2), (2, 0, 1)]));
    let why = explain(&board, 3, 0).unwrap().to_string();
    assert!(
        why.starts_with("It goes from state 0 to state 1 (<b>head</b>).") && why.contains("matches is 0,1,a,1."),
        "{why}"
    );
    assert!(Film::still(&board).svg(&Style::default()).unwrap().contains("#ff8000"));
}

#[test]
fn a_table_of_two_states_gives_an_object_one_code_in_any_orientation() {
    let rule: Rule = "@RULE T\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n111110".parse().unwrap();
    for domino in [[(0, 0), (1, 0)], [(0, 0), (0, 1)]] {
        let universe = Universe::new(Pattern::from_cells(domino), rule.clone(), Topology::plane()).unwrap();
        assert_eq!(identify(&universe).unwrap().apgcode(), Some("xs2_3"));
    }
}

#[test]
fn a_table_beyond_the_budget_is_refused() {
    let mut options = ReadOptions::default();
    options.memory = 1 << 20;
    for lines in [20_000, 200_000] {
        let text = format!("{HEADING}symmetries:none\n{}", "var a={1}\n".repeat(lines));
        assert_eq!(options.find_rule(&text).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_users_own_rule_comes_before_a_nickname_but_not_before_life() {
    let folder = tempfile::tempdir().unwrap();
    for (name, states) in [("Maze", 3), ("Bugs", 3), ("Life", 2)] {
        let pattern = format!("x = 1, y = 1, rule = {name}\no!\n");
        let definition = PULSE.replace("Pulse", name);
        std::fs::write(folder.path().join(format!("{name}.rule")), &definition).unwrap();
        std::fs::write(folder.path().join("p.rle"), &pattern).unwrap();
        let beside = PatternFile::read_path(folder.path().join("p.rle"), &ReadOptions::default());
        let within = PatternFile::parse(&(pattern + &definition), &ReadOptions::default());
        assert_eq!([beside, within].map(|file| file.unwrap().rule().states()), [states; 2], "{name}");
    }
}

#[test]
fn a_bad_rule_file_is_not_passed_over_for_the_patterns_own_definition() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Pulse.rule"), "@RULE Pulse\n@TABLE\nn_states:many\n").unwrap();
    let mut options = ReadOptions::default();
    options.rule = Some("Pulse".into());
    let pattern = format!("{PATTERN}{PULSE}");
    assert!(PatternFile::read(pattern.as_bytes(), &options).is_ok());
    options.rules_dirs = vec![folder.path().into()];
    let error = PatternFile::read(pattern.as_bytes(), &options).unwrap_err().to_string();
    assert!(error.contains("Pulse.rule") && error.contains("line 3"), "{error}");
}

#[test]
fn a_rule_file_with_a_small_heading_is_not_read_as_a_matrix() {
    let text = "@rule Foo\n@TABLE\nn_states:2\n0,1,0,1\n0,1,1,1\n";
    let error = PatternFile::read(text.as_bytes(), &ReadOptions::default()).unwrap_err().to_string();
    assert!(error.contains("@RULE in capitals"), "{error}");
}
