use gliderlab::{Pattern, Rule, Topology, Transform, Universe, identify};

use super::{cells, of};

const TRANSFORMS: [Transform; 8] = {
    use Transform::*;
    [
        Identity,
        TurnClockwise,
        TurnHalf,
        TurnCounterclockwise,
        FlipLeftRight,
        FlipTopBottom,
        FlipDiagonal,
        FlipAntidiagonal,
    ]
};

/// A pattern in each of four phases and eight orientations, well apart.
fn parade(pattern: &Pattern) -> Pattern {
    let copy = |at: usize| {
        pattern.advance(at / 8).unwrap().transform(TRANSFORMS[at % 8]).shift(at % 8 * 40, at / 8 * 40).unwrap()
    };
    (0..32).map(copy).fold(Pattern::default(), |all, copy| all | copy)
}

#[test]
fn a_pattern_is_found_in_any_phase_and_orientation_unless_something_touches_it() {
    let life = Rule::life();
    for name in ["glider", "lwss", "eater", "loafer", "mold", "r-pentomino"] {
        let found = parade(&cells(name)).find(&cells(name).shift(500, -3).unwrap(), &life).unwrap();
        assert_eq!(found.len(), if name == "r-pentomino" { 8 } else { 32 }, "{name}");
        assert!(found.iter().all(|copy| (copy - parade(&cells(name))).is_empty() && !copy.is_empty()));
    }
    assert_eq!(
        cells("2o$2o$2bo5b2o$8b2o!").find(&cells("block"), &life).unwrap(),
        [cells("block").shift(8, 2).unwrap()]
    );
    assert!(cells("block").find(&Pattern::default(), &life).unwrap_err().to_string().contains("no cells"));
}

#[test]
fn a_replacement_is_advanced_and_turned_as_its_original_is() {
    let life = Rule::life();
    let [loafer, glider] = ["loafer", "glider"].map(cells);
    let block = cells("block").shift(-50, -50).unwrap();
    assert_eq!((parade(&loafer) | &block).replace(&loafer, &glider, &life).unwrap(), parade(&glider) | &block);
    assert_eq!(parade(&glider).replace(&glider, &Pattern::default(), &life).unwrap(), Pattern::default());
}

#[test]
fn objects_are_rewound_each_by_its_own_motion() {
    let life = Rule::life();
    let scene = cells("lwss") | cells("pentadecathlon").shift(0, 60).unwrap() | cells("glider").shift(80, 0).unwrap();
    for generations in [1, 2, 7, 100] {
        assert_eq!(scene.advance(generations).unwrap().rewind(generations, &life).unwrap(), scene);
    }
    assert!(cells("r-pentomino").rewind(1, &life).unwrap_err().to_string().contains("only still lifes"));
    let past_a_block = cells("block") | cells("glider").shift(8, 8).unwrap();
    assert!(past_a_block.rewind(4, &life).is_ok());
    assert!(past_a_block.rewind(80, &life).unwrap_err().to_string().contains("would have met"));
}

#[test]
fn a_synthesis_is_checked() {
    let about_to_touch = "6bo$4bobo$5b2o$9bo$9bobo$9b2o!";
    let said = |cells: Pattern| identify(&Universe::new(cells, Rule::life(), Topology::plane()).unwrap()).unwrap();
    let pair = cells("glider") | cells("glider").transform(Transform::FlipLeftRight).shift(20, 0).unwrap();
    let found = said(pair.clone());
    assert_eq!(found.from_far_away(), Some(true));
    assert!(
        found
            .to_string()
            .ends_with("It starts as 2 gliders on a collision course, which could have come from far away.")
    );
    // This block lies where the first glider has come from.
    assert_eq!(said(pair | cells("block").shift(-10, -10).unwrap()).from_far_away(), Some(false));
    assert_eq!(of(about_to_touch, "life").from_far_away(), Some(true));
    let period_60 = cells("2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!");
    assert_eq!(said(period_60 | cells("glider").shift(-50, -45).unwrap()).from_far_away(), Some(true));
    assert_eq!(said(cells("3o2$2o$2o!") | cells("glider").shift(30, 0).unwrap()).from_far_away(), None);
    for other in ["glider", "r-pentomino", "2o8bo$2o9bo$9b3o!"] {
        assert_eq!(of(other, "life").from_far_away(), None, "{other}");
    }
}
