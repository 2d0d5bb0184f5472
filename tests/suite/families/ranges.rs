//! Larger than Life and HROT.

use gliderlab::render::{Raster, Window};
use gliderlab::{
    ErrorKind, Fate, Kind, Options, Pattern, PatternFile, ReadOptions, Rule, RuleSet, Topology, Universe, explain,
    identify,
};

use crate::support::{advanced, universe};

#[test]
fn every_notation_has_a_canonical_spelling() {
    const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
    for (text, canonical) in [
        ("5,34,45,34,58", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("r5, c2, m1, s34..58, b34..45, nm", BOSCO),
        ("bugs", BOSCO),
        ("r2,c1,s3,4,5,9,b7,6,nm", "R2,C0,S3-5,9,B6-7"),
        ("R2,C5,S,B1-3,2-4,N#", "R2,C5,S,B1-4,N#"),
        ("R1,C0,S1,B,N@aaL", "R1,C0,S1,B,N@AAL"),
        ("R1,C3,S3,B3,NW010201028102010201H,021", "R1,C3,S3,B3,NW010201028102010201,021H"),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), canonical.parse()), (canonical, Ok(rule)));
    }
    let mut list = RuleSet::default();
    list.add_lines("R2,C0,S1,B2,N# # a hash\n\"R5,C0,M1,S34..58,B34..45,NM\"").unwrap();
    assert_eq!(Vec::from_iter(list.iter().map(|rule| rule.to_string())), ["R2,C0,S1,B2,N#", BOSCO]);
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("R501,C0,S1,B1", "from 1 to 500"),
        ("R51,C0,S1,B1,NG", "at most 50"),
        ("R2,C257,S1,B1", "from 0 to 256"),
        ("R1,C0,M0,S1..9,B1..2,NM", "at most 8, not 9"),
        ("R2,C0,S5-3,B1", "\"5-3\" is no count"),
        ("R2,C0,B3,S2", "expected fields"),
        ("R2,C0,S1,B1,NQ", "after N comes"),
        ("R2,C0,S1,B1,N@FF", "takes 6 hex digits, not 2"),
        ("R1,C3,S1,B1,NW111111111,01", "each of the 3 states"),
        ("R2,C3,S1,B0", "B0"),
        ("R2,C0,S1,B1,NF1,1", "corners and edges"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_longest_rules_are_saved_and_read_back() {
    for text in [format!("R500,C0,S1,B9,N@{}", "A".repeat(500 * 501)), "R2,C0,S1,B2,N#".into()] {
        let file = PatternFile::new(Pattern::from_cells([(0, 0)]), text.parse().unwrap(), Topology::plane());
        let mut saved = Vec::new();
        file.write(&mut saved, &Default::default()).unwrap();
        assert!(PatternFile::read(&saved[..], &ReadOptions::default()).unwrap().rule() == file.rule());
    }
}

#[test]
fn one_cell_shows_the_whole_neighborhood_at_range_500() {
    for (letter, neighbors) in [("M", 1001 * 1001 - 1), ("N", 2 * 500 * 501), ("*", 4000), ("H", 3 * 500 * 501)] {
        assert_eq!(advanced("o!", &format!("R500,C0,S,B1,N{letter}"), 1).population(), neighbors.into(), "{letter}");
    }
}

#[test]
fn a_range_beyond_the_budget_is_refused_and_a_twisted_grid_too() {
    let mut wide = universe("o!", "R500,C0,S,B1");
    let mut options = Options::default();
    options.memory = 10 << 20;
    assert_eq!(wide.set_options(options).and_then(|()| wide.advance(1)).unwrap_err().kind(), ErrorKind::Limit);
    let twisted = Universe::new(Pattern::default(), wide.rule().clone(), ":K8*,8".parse().unwrap());
    assert_eq!(twisted.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn fates_are_explained_and_drawn() {
    let board = universe("#CXRLE Pos=-4,0\nx=2,y=1,rule=B3/S23:T8,8\n2o!", "R2,C0,M1,S3..9,B2..2,NN");
    let [lonely, born] = [-4, 3].map(|x| explain(&board, x, 0).unwrap());
    assert_eq!((lonely.fate(), born.fate(), born.neighbors().len()), (Fate::DiesOfLoneliness, Fate::IsBorn, 12));
    assert_eq!(
        lonely.to_string(),
        "It is alive, with 2 live cells in range, itself included. A live cell survives with 3 to 9. Some of its neighbours lie across the edge."
    );
    let fates = Raster::of_fates(&board, &Window::new(-4, 0, 0, 8, 1).unwrap());
    assert!(fates.shades().iter().map(|&shade| shade != 0).eq([1, 1, 1, 0, 0, 0, 0, 1].map(|lit| lit == 1)));

    // Among triangles, the neighbours depend on the place.
    let triangles = universe("o$2o!", "R1,C0,S1,B1,3,NL");
    let next = advanced("o$2o!", "R1,C0,S1,B1,3,NL", 1).pattern();
    assert!((0..49).all(
        |at| explain(&triangles, at % 7 - 3, at / 7 - 3).unwrap().next_state() == next.get(at % 7 - 3, at / 7 - 3)
    ));
}

#[test]
fn among_triangles_an_odd_move_is_no_return() {
    // A cell is born across the base of a live triangle, so a lone cell hops to and fro.
    let rule: Rule = "R1,C2,S,B1,N@40L".parse().unwrap();
    let cell = |x: i64| Pattern::from_cells([(x, 0)]);
    for (x, hop) in [(0, -1), (1, 1), (-1, 1)] {
        let found = identify(&Universe::new(cell(x), rule.clone(), Topology::plane()).unwrap()).unwrap();
        assert_eq!((found.kind(), found.period()), (Kind::Oscillator, Some(2)));
        assert_eq!(found.statistics().unwrap().period_map(), [(2, Pattern::from_cells([(x, 0), (x, hop)]))]);
    }
    // Here the cell dies, so it has one phase.
    let dying = "R1,C2,S,B,NL".parse().unwrap();
    assert_eq!((cell(1) | cell(10) | cell(21)).find(&cell(-3), &dying).unwrap(), [cell(1), cell(21)]);
}
