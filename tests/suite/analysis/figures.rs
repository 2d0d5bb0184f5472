use gliderlab::identify;
use gliderlab::render::{Film, Style};

use super::of;
use crate::support::{advanced, universe};

const MOLD: &str = "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!";
const PINWHEEL: &str = "6b2o4b$6b2o4b2$4b4o4b$2obo4bo3b$2obo2bobo3b$3bo3b2ob2o$3bobo2bob2o$4b4o4b2$4b2o6b$4b2o!";
const QUEEN_BEE_SHUTTLE: &str = "9bo12b$7bobo12b$6bobo13b$2o3bo2bo11b2o$2o4bobo11b2o$7bobo12b$9bo!";

/// The period, mod, populations, box, heat, temperature, period map, volatilities and symmetry.
fn figures(pattern: &str, rule: &str) -> String {
    let found = of(pattern, rule);
    let it = found.statistics().unwrap();
    let share = |share: Option<f64>| share.map_or("-".into(), |share| format!("{share:.3}"));
    let map = Vec::from_iter(it.period_map().iter().map(|(period, cells)| format!("{period}:{}", cells.population())));
    let (width, height) = (it.width(), it.height());
    let fields = [
        format!(
            "p{} mod {} {}",
            found.period().unwrap(),
            it.modulus().unwrap_or(0),
            it.transformation().unwrap_or("-")
        ),
        format!("{} {} {:.3}", it.min_population(), it.max_population(), it.mean_population()),
        format!("{width}x{height}"),
        format!("{:.3} {}", it.heat(), share(it.temperature())),
        map.join(" "),
        format!("{} {}", share(it.volatility()), share(it.strict_volatility())),
        it.symmetry().unwrap_or("-").into(),
    ];
    fields.join(" | ")
}

#[test]
fn oscillators_and_spaceships_have_their_published_figures() {
    let cases = [
        ("blinker", "p2 mod 1 FlipDiagOrRot90 | 3 3 3.000 | 3x3 | 4.000 0.800 | 1:1 2:4 | 0.800 0.800 | D4_+1"),
        ("toad", "p2 mod 2 - | 6 6 6.000 | 4x4 | 8.000 0.800 | 1:2 2:8 | 0.800 0.800 | C2_4"),
        ("beacon", "p2 mod 2 - | 6 8 7.000 | 4x4 | 2.000 0.250 | 1:6 2:2 | 0.250 0.250 | D4_x4"),
        ("pulsar", "p3 mod 3 - | 48 72 58.667 | 15x15 | 42.667 0.485 | 1:24 3:64 | 0.727 0.727 | D8_1"),
        (MOLD, "p4 mod 2 Flip⟋ | 12 14 13.000 | 6x6 | 7.000 0.368 | 1:7 2:2 4:10 | 0.632 0.526 | C1"),
        (PINWHEEL, "p4 mod 1 Rot90CW | 35 35 35.000 | 12x12 | 4.000 0.100 | 1:32 4:8 | 0.200 0.200 | C1"),
        ("figure-eight", "p8 mod 8 - | 12 26 17.750 | 10x10 | 16.500 0.393 | 8:42 | 1.000 1.000 | D4_x4"),
        ("pentadecathlon", "p15 mod 15 - | 12 40 20.933 | 16x9 | 22.400 0.280 | 15:80 | 1.000 1.000 | D4_+2"),
        (QUEEN_BEE_SHUTTLE, "p30 mod 15 FlipX | 20 33 26.200 | 22x7 | 17.867 0.165 | 1:4 30:104 | 0.963 0.963 | C1"),
        ("glider", "p4 mod 2 Flip⟍ | 5 5 5.000 | 3x3 | 4.000 - |  | - - | C1"),
        ("lwss", "p4 mod 2 FlipY | 9 12 10.500 | 5x4 | 11.000 - |  | - - | C1"),
        ("loafer", "p7 mod 7 - | 20 33 24.286 | 10x10 | 14.571 - |  | - - | C1"),
        ("b2o$o2bo$b2o!", "p1 mod 1 - | 6 6 6.000 | 4x3 | 0.000 - | 1:6 | - - | D4_+2"),
    ];
    for (pattern, expected) in cases {
        assert_eq!(figures(pattern, "life"), expected, "{pattern}");
    }
}

#[test]
fn each_symmetry_of_a_soup_is_named_in_a_rule_where_nothing_changes() {
    let names = "C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4";
    for name in names.split(' ') {
        assert_eq!(of(&format!("soup-{name}:check_0"), "B/S012345678").statistics().unwrap().symmetry(), Some(name));
    }
}

#[test]
fn figures_are_the_same_on_a_board_and_exist_in_other_rules() {
    assert_eq!(figures("glider", "life:T8,8"), figures("glider", "life"));
    assert_eq!(figures("x = 8, y = 8\n2o5bo!", "life:T8,8"), figures("blinker", "life"));
    assert!(figures("4bo$ob2o$b3o$3o$bobo!", "B2/S34H").starts_with("p5 mod 0 - |"));
    assert_eq!(figures("2A$2B!", "/2/3"), "p1 mod 1 - | 4 4 4.000 | 2x2 | 6.000 - |  | - - | D2_+2");
    assert_eq!(of("o!", "B0/S").statistics().unwrap().min_rule(), None);
    assert!(of("wireworld-clock", "WireWorld").statistics().unwrap().heat() > 0.0);
}

#[test]
fn rule_ranges_are_the_published_ones_and_hold_at_both_ends() {
    let cases = [
        ("blinker", "B3/S2 B345678/S02345678 B3i/S2i B2-a345678/S01c2345678"),
        ("toad", "B3/S2 B345678/S0235678 B3aijq/S2ak B2cin345678/S0234-ar5678"),
        ("pulsar", "B3/S23 B3578/S023678 B3ainq/S2-cn3ejnr B2i34-aeiwz56-in78/S01c234-jny5-e678"),
        ("pentadecathlon", "B3/S23 B3/S023 B3-ckny/S23aeiy B2n34-aeiw5-e6-ik7c/S0234cjkqyz5-aiqy6-c"),
        (QUEEN_BEE_SHUTTLE, "B3/S23 B38/S238 B3-k/S23-kr B2n34ceqyz5jkq6-in7c8/S234cekz5ekr6-ac7c8"),
        ("glider", "B3/S23 B3678/S0235678 B3aijn/S2ae3jnr B2ikn34-r5-n678/S0234-k5678"),
        ("lwss", "B3/S23 B3468/S2378 B3aij/S2eik3aijnr B2kn345-a67e8/S1e234-aw5-jy6-kn78"),
        ("loafer", "B3/S23 B378/S23678 B3-k/S23 B34ceq5acen6acn78/S234cejknwy5-ijnq678"),
        ("beacon", "B3/S23 B35678/S01235678 "),
        (MOLD, "B3/S23 B3678/S2378 "),
        (PINWHEEL, "B3/S23 B3678/S0235678 "),
        ("figure-eight", "B3/S23 B378/S237 "),
    ];
    for (pattern, expected) in cases {
        let found = of(pattern, "life");
        let it = found.statistics().unwrap();
        let ends = [it.min_rule(), it.max_rule(), it.min_isotropic_rule(), it.max_isotropic_rule()];
        let rules = Vec::from_iter(ends.map(|rule| rule.unwrap().to_string()));
        assert!(rules.join(" ").starts_with(expected), "{pattern}: {rules:?}");
        for rule in rules {
            assert_eq!(
                advanced(pattern, &rule, 61).pattern(),
                advanced(pattern, "life", 61).pattern(),
                "{pattern} in {rule}"
            );
        }
    }
    // The duoplet has two neighbours in a shape that gives birth, and the blocks have them in one that does not.
    let mixed = of("2ob2o$2ob2o8$9bo$10bo!", "B2e/S3");
    let mixed = mixed.statistics().unwrap();
    assert!(mixed.min_rule().is_none() && mixed.min_isotropic_rule().is_some());
}

#[test]
fn lifespans_are_counted_by_cells() {
    let cases = [
        ("4o!", 2),
        ("3o2$bob$bob$bo!", 243),
        ("bobo2b$o5b$bo2bob$3b3o!", 3911),
        ("2o41b$o42b$o11bo30b$12b3o14b3o11b5$3b2o38b$3bo39b12$29bo11bob$29b3o10bo$42bo$25bo15b2o$24b2o!", 31082),
        ("rabbits", 17331),
        ("3o$obo$obo!", 173),
        ("ob2o$3o$bo!", 148),
    ];
    for (pattern, lifespan) in cases {
        assert_eq!(of(pattern, "life").lifespan(), Some(lifespan), "{pattern}");
    }
    for grid in [":T20,20", ":P20,20", ":K20*,20"] {
        assert_eq!(of("4o!", &format!("life{grid}")).lifespan(), Some(2), "{grid}");
    }
    assert_eq!(of("4o20$20bo$21bo$19b3o!", "life").lifespan(), Some(2));
}

#[test]
fn a_period_map_has_a_colour_for_each_period() {
    let film = Film::period_map(&of(MOLD, "life")).unwrap();
    let svg = film.svg(&Style::default()).unwrap();
    assert_eq!(Vec::from_iter(film.legend().iter().map(|entry| entry.0)), [4, 2, 1]);
    assert!(film.legend().iter().all(|(_, color)| svg.matches(&color.to_string()).count() == 1), "{svg}");
    let refusal = Film::period_map(&identify(&universe("glider", "life")).unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("only an oscillator") && refusal.contains("spaceship"), "{refusal}");
}
