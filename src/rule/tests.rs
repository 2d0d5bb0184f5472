use proptest::prelude::*;

use super::block::shapes;
use super::*;
use crate::ErrorKind;

const NEIGHBORHOODS: [Neighborhood; 3] = [Neighborhood::Moore, Neighborhood::Hexagonal, Neighborhood::VonNeumann];
const LIFE_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_spelling_of_a_rule_prints_the_same() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &["b3s23", "S23/B3", "s23b3", "B3/23", "23/3", "3/S23", "B33/S32", " B3 / S23 ", "B3_S23", "23/3/2"],
        ),
        ("B3/S23", &["B3cekainyqjr/S2cekain3", "life", "Conway's Life", LIFE_MAP]),
        ("B2/S", &["B2", "/2", "b2s", "Seeds"]),
        ("B/S", &["/", "B", "bs"]),
        ("B3678/S34678", &["day&night", "Day and Night", "DAY-NIGHT"]),
        ("B2/S34H", &["34/2h", "Hex Life", "B2omp/S34H", "MAPFgFoF2gXgH5oF4B+gH4A6A=="]),
        ("B13/S012V", &["b13s012v"]),
        ("B3/S2-i34q", &["B3/S2ceakn34Q", "tlife"]),
        ("B2ace/S3-jqry", &["B2-ikn/S3ceaikn"]),
        ("B4aceikny/S", &["B4-qjrtwz"]),
        ("B2o/S2m34H", &["b2os2-op34h", "MAPFAMgVwhXAP4AP4B+gH4A6A"]),
        ("B1/S3op4mH", &["B1o/S3-m4mH"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "B2S345G4", "S345/B2/4", "StarWars"]),
        ("/2/3", &["B2/S/C3", "B2/C3", "B2//3", "g3b2s", "Brians Brain"]),
        ("34/2/256H", &["B2/S34H/C256", "g256b2s34h"]),
        ("23/3/7", &[&format!("{LIFE_MAP}/7"), &format!("{LIFE_MAP}==/C7")]),
        ("W30", &["w30"]),
        ("B34/S34", &["3-4 Life"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([canonical]) {
            assert_eq!(rule(spelling).to_string(), *canonical, "{spelling}");
            assert_eq!(rule(spelling), rule(canonical), "{spelling}");
        }
    }
}

#[test]
fn refusals_name_the_rule_and_the_cause() {
    use ErrorKind::{Invalid, Unsupported};
    let cases = [
        ("B9/S23", Invalid, "neighbour count 9"),
        ("B7/S2H", Invalid, "has 6 neighbours"),
        ("B5/S2V", Invalid, "has 4 neighbours"),
        ("B2z/S23", Invalid, "letters are aceikn"),
        ("B8a/S23", Invalid, "takes no letters"),
        ("B3/S23/B4", Invalid, "expected birth and survival"),
        ("23", Invalid, "expected birth and survival"),
        ("23/3/257", Invalid, "2 to 256"),
        ("23/3/1", Invalid, "2 to 256"),
        ("23/3/", Invalid, "2 to 256"),
        ("MAPARYXfhZofug", Invalid, "86 base64"),
        ("MAP!!!!!!", Invalid, "holds only"),
        ("W31", Invalid, "even number"),
        ("", Invalid, "unknown rule"),
        ("NoSuchRule", Invalid, "unknown rule"),
        ("HighLfie", Invalid, "did you mean HighLife?"),
        ("brains brain", Invalid, "did you mean Brian's Brain?"),
        ("B3/S23:T8,8", Invalid, "without a grid"),
        ("23/03/4", Unsupported, "B0"),
        ("Langtons-Loops", Invalid, "unknown rule"),
        ("Worm-1040512", Invalid, "unknown rule"),
        ("R2,C2,S2-3", Invalid, "expected fields"),
        ("R3/T5/C8/NM", Unsupported, "cyclic rule with a range"),
        ("B4/S345L", Unsupported, "triangular"),
        ("B456/S34LV", Unsupported, "triangular"),
        ("B2/S2HT", Unsupported, "part of the hexagonal"),
        ("B3/S1237|B2/S", Unsupported, "alternating"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", Unsupported, "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", Unsupported, "partitioned"),
        ("Worms", Invalid, "unknown rule"),
        ("Coddle", Invalid, "unknown rule"),
        ("Conway++", Invalid, "unknown rule"),
        ("Conway--", Invalid, "unknown rule"),
        ("Life*", Invalid, "unknown rule"),
        ("Maple Life", Invalid, "unknown rule"),
        ("MAPLELIFE", Invalid, "unknown rule"),
        ("Conway−−", Invalid, "unknown rule"),
        ("mapSeesaw", Invalid, "unknown rule"),
        ("mapmaking", Invalid, "unknown rule"),
        ("MapMaking", Invalid, "unknown rule"),
    ];
    for (text, kind, cause) in cases {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(cause) && error.to_string().contains(text), "{error}");
    }
}

#[test]
fn a_name_that_means_another_rule_elsewhere_keeps_its_meaning_and_gets_a_note() {
    let cases = [("HexLife", "B2/S34H", "B3o/S234-o6H"), ("majority:T9", "B5678/S45678", "B45678/S5678")];
    for (name, here, elsewhere) in cases {
        assert_eq!(parse_rule(name).unwrap().0, rule(here));
        let note = NamedRule::note_on(name).unwrap();
        assert!(note.contains(&format!("is {here} here")) && note.contains(elsewhere), "{note}");
    }
    assert_eq!(["Hexagonal Life", "Vote", "B2/S34H"].map(NamedRule::note_on), [None, None, None]);
}

#[test]
fn loose_spellings_of_names_and_short_tables_are_read() {
    assert_eq!(rule("MAPMQNyAd"), rule("MAPMQNyAQ"));
    assert_eq!(rule("Day + Night"), rule("B3678/S34678"));
    assert_eq!([rule("MapgAAAAA"), rule("map gAAAAA")], [rule("MAPgAAAAA"), rule("MAPgAAAAA")]);
}

#[test]
fn the_base_of_a_history_rule_is_read_as_golly_reads_it() {
    let base = |text| rule(text).without_marks().unwrap();
    assert_eq!([base("LifeHHistory"), base("LifeVSuper")], [rule("B3/S23H"), rule("B3/S23V")]);
    assert_eq!(base("MAPAAAAAAAAAACAAAAAAAAAAAHistory"), rule("MAPAAAAAAAAAACAAAAAAAAAAA/2"));
    assert_ne!(base("MAPAAAAAAAAAACAAAAAAAAAAAHistory"), rule("MAPAAAAAAAAAACAAAAAAAAAAA"));
}

#[test]
fn the_catalogue_is_canonical_and_unambiguous() {
    assert!(NamedRule::all().len() >= 40);
    for named in NamedRule::all() {
        assert_eq!(named.rule().to_string(), named.spelling);
        assert_eq!(named.rule().name(), Some(named.name()));
        for name in named.names {
            assert_eq!(rule(&name.to_uppercase()), named.rule(), "{name}");
            assert_eq!(NamedRule::search(name)[0].name(), named.name());
        }
    }
}

#[test]
fn rules_are_put_into_words() {
    assert_eq!(
        Rule::life().describe(),
        "A dead cell is born with exactly 3 live neighbours. A live cell survives with 2 or 3 live neighbours."
    );
    assert!(rule("tlife").describe().contains("2 (not in shape i), 3 or 4 (in shape q)"));
    assert!(rule("/2/3").describe().contains("No live cell survives. A cell that dies fades for 1 generation,"));
    assert!(rule("B0/S").describe().ends_with("flashes on and off."));
}

#[test]
fn a_generations_cell_fades_through_every_state() {
    let rule = rule("/2/256");
    let rule = rule.capabilities();
    let two_alive = [0, 0, 0, 0, 0, 0, 1, 1];
    let lifetime =
        std::iter::successors(Some(1), |&state| Some(rule.next_state(state, &two_alive)).filter(|&next| next > 0));
    assert!(lifetime.eq(1..=255));
    assert_eq!(rule.next_state(0, &two_alive), 1);
}

#[test]
fn speeds_are_reduced_fractions_of_c() {
    let cases = [
        ((4, 1, -1), Neighborhood::Moore, "c/4 diagonal"),
        ((4, -2, 0), Neighborhood::Moore, "c/2 orthogonal"),
        ((5, 0, 2), Neighborhood::Moore, "2c/5 orthogonal"),
        ((1, 0, 1), Neighborhood::Moore, "c orthogonal"),
        ((6, -1, 2), Neighborhood::Moore, "(2,1)c/6 oblique"),
        ((4, -2, -2), Neighborhood::Hexagonal, "c/2 orthogonal"),
        ((7, 2, 1), Neighborhood::Hexagonal, "c/7 diagonal"),
    ];
    for ((period, dx, dy), neighborhood, expected) in cases {
        assert_eq!(neighborhood.speed(period, dx, dy).unwrap(), expected);
    }
    assert_eq!(Neighborhood::Moore.speed(1, 0, 0), None);
}

#[test]
fn the_shapes_of_a_count_hold_each_arrangement_once() {
    for (neighborhood, counts) in [(Neighborhood::Moore, 1..=7), (Neighborhood::Hexagonal, 2..=4)] {
        for count in counts {
            let shapes = shapes::shapes(neighborhood, count);
            for cells in shapes::arrangements(neighborhood, count) {
                let holders = shapes.iter().filter(|shape| shape.arrangements.contains(&cells));
                assert_eq!(holders.count(), 1, "{neighborhood:?} {cells:09b}");
            }
        }
    }
}

#[test]
fn ranges_hold_every_rule_between_their_ends() {
    let set = RuleSet::parse(["tlife", "Life..B35678/S23678", "ALL", "/2/3H..1/23/3H"]).unwrap();
    assert_eq!(set.len(), 1 + 128 + 262_144 + 4);
    let ends = [0, 1, 128, 129, 129 + 262_143, set.len() - 1].map(|index| set.rule(index).to_string());
    assert_eq!(ends, ["B3/S2-i34q", "B3/S23", "B35678/S23678", "B/S", "B012345678/S012345678", "1/23/3H"]);
    assert!((0..set.len()).step_by(997).all(|index| set.spelling(index) == set.rule(index).to_string()));
    assert_eq!(RuleSet::parse(set.items()), Ok(set));
}

#[test]
fn malformed_ranges_are_explained() {
    let cases = [
        ("B36/S23..B3/S23", "every birth and survival"),
        ("B2/S..B2/S3H", "same neighbourhood"),
        ("Life..tlife", "only count"),
        ("B3/S23..", "unknown rule"),
    ];
    for (item, cause) in cases {
        let message = RuleSet::parse([item]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn lists_may_be_untidy() {
    let mut set = RuleSet::default();
    set.add_lines("\u{feff}# mine\r\n\"Day & Night\",,\r\n\r\nB36/S23 # HighLife\r").unwrap();
    assert_eq!(set.items(), ["B3678/S34678", "B36/S23"]);
    assert!(set.add_lines("Life\r\nB9").unwrap_err().to_string().starts_with("line 2: "));
}

fn assert_survives_printing(rule: &Rule) {
    assert_eq!(&self::rule(&rule.to_string()), rule);
    assert_eq!(&self::rule(&rule.to_map()), rule);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn totalistic_rules_keep_their_counts(kind in 0..3usize, birth in 0..512u16, survival in 0..512u16) {
        let neighborhood = NEIGHBORHOODS[kind];
        let possible = (2 << neighborhood.size()) - 1;
        let rule = Rule::from_counts(neighborhood, birth & possible, survival & possible, 2).unwrap();
        prop_assert_eq!(rule.counts(), Some((birth & possible, survival & possible)));
        assert_survives_printing(&rule);
    }

    #[test]
    fn any_table_survives_printing(kind in 0..3usize, table: [[u16; 32]; 2], states in 2..=256u16, fades: bool) {
        let lives = |alive, cells: u16| cells > 0 && table[usize::from(alive)][usize::from(cells / 16)] >> (cells % 16) & 1 == 1;
        assert_survives_printing(&BlockRule::from_fn(NEIGHBORHOODS[kind], if fades { states } else { 2 }, lives).unwrap().into_rule());
    }

    #[test]
    fn isotropic_rules_print_with_letters(kind in 0..2usize, picks: [u64; 2], states in 2..5u16) {
        let neighborhood = NEIGHBORHOODS[kind];
        let all: Vec<_> = (0..=8).flat_map(|count| shapes::shapes(neighborhood, count)).collect();
        let shape_of = |cells| all.iter().position(|shape| shape.arrangements.contains(&cells));
        let lives = |alive, cells| shape_of(cells).is_some_and(|shape| picks[usize::from(alive)] >> shape & 1 == 1);
        let rule = BlockRule::from_fn(neighborhood, states, lives).unwrap().into_rule();
        prop_assert!(!rule.to_string().starts_with("MAP"));
        assert_survives_printing(&rule);
    }

    #[test]
    fn no_text_makes_the_parser_panic(text in prop::collection::vec(prop::sample::select(
        &["B", "s", "/", "_", "g", "C", "H", "v", "MAP", "W", "2", "9", "0", "-", "a", "é", ":", "T", ",", "*", "+", "Super"][..]
    ), 0..12)) {
        if let Ok((rule, _)) = parse_rule(&text.concat()) {
            assert_survives_printing(&rule);
        }
    }
}
