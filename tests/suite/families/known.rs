//! Results from Golly 3.3 and 5.1, for which no Golly is needed.

use gliderlab::{Engine, Options, PatternFile, ReadOptions, Universe};

const SEED: &str = "2ob2o$b3o$o2b2o$3obo$bo2bo!";
const FIELD: &str = "!";

/// `counts` are the population and the sum of the states. `ends` are the first and last column, and row.
fn check(rule: &str, runs: &str, generations: u32, counts: [usize; 2], ends: [i64; 4]) {
    let mut options = ReadOptions::default();
    options.keep_marks = true;
    let file = PatternFile::parse(&format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{runs}"), &options).unwrap();
    let start = if runs == FIELD { super::field(file.rule(), 64) } else { file.pattern().clone() };
    for engine in [Engine::Auto, Engine::Reference].into_iter().take(if generations > 100 { 1 } else { 2 }) {
        let mut universe = Universe::new(start.clone(), file.rule().clone(), file.topology()).unwrap();
        let mut options = Options::default();
        options.engine = engine;
        universe.set_options(options).unwrap();
        universe.advance(generations).unwrap();
        let states = Vec::from_iter(universe.pattern().cells().map(|(.., state)| usize::from(state)));
        let bounds = universe.bounds().unwrap();
        let found =
            [bounds.x().clone(), bounds.x() + bounds.width() - 1, bounds.y().clone(), bounds.y() + bounds.height() - 1];
        assert_eq!(([states.len(), states.iter().sum()], found), (counts, ends.map(Into::into)), "{rule} in {engine}");
    }
}

#[test]
fn every_lettered_neighborhood() {
    for (letter, population, ends) in [
        ("M", 225, [-17, 19, -14, 19]),
        ("D", 208, [-13, 17, -11, 15]),
        ("H", 237, [-14, 18, -12, 18]),
        ("N", 128, [-9, 14, -9, 11]),
        ("+", 50, [-3, 7, -3, 7]),
        ("A", 130, [-10, 14, -7, 13]),
        ("C", 159, [-13, 16, -12, 17]),
        ("X", 68, [-6, 10, -5, 10]),
        ("3", 43, [-5, 7, -6, 8]),
        ("2", 191, [-12, 15, -11, 13]),
        ("*", 137, [-11, 14, -11, 15]),
        ("L", 140, [-25, 26, -9, 17]),
        ("B", 191, [-12, 18, -12, 15]),
        ("#", 152, [-10, 15, -9, 16]),
    ] {
        check(&format!("R3,C2,S2-4,7,B3,5,N{letter}"), SEED, 6, [population; 2], ends);
    }
}

#[test]
fn every_family() {
    for (rule, runs, generations, counts, ends) in [
        ("2,5,7,6,10", SEED, 10, [167, 167], [-10, 11, -10, 13]),
        ("R3,C4,M0,S4..9,B4..6,NN:T21,16", SEED, 20, [171, 243], [-10, 10, -8, 7]),
        ("R2,C2,S18-40,B14-25,NG", SEED, 10, [187, 187], [-10, 14, -10, 13]),
        ("R2,C3,S2-4,B3,N@C9A1B6", SEED, 10, [140, 171], [-7, 14, -9, 10]),
        ("R1,C2,S2-5,B3-4,NW12A301421", SEED, 10, [77, 77], [0, 14, -10, 5]),
        ("R1,C3,S3-6,B3-4,NW010201028102010201,021", SEED, 10, [79, 106], [-4, 8, -10, 14]),
        ("R2,C2,S3-5,B0,5-22", SEED, 7, [222, 222], [-8, 12, -8, 12]),
        ("W110", SEED, 8, [107, 107], [-8, 4, 0, 12]),
        ("Langtons-Ant", "E!", 11000, [834, 840], [-22, 22, -29, 37]),
        ("LifeHistory", ".EC3.F$2A2.D$.A2.B!", 30, [132, 247], [-13, 6, -4, 7]),
        ("LifeSuper", "3I2.C2O2.G2I2.GOQ2.I2K2.3G$.H3$PN.RV.TR.VT.XR.HF.MF!", 1, [39, 454], [0, 27, -1, 4]),
        ("B36/S23Super", FIELD, 4, [2931, 14948], [-3, 65, -2, 66]),
        ("LifeInvestigator", ".2A3.O$2A4.Q$.A2.S3.L2$G3.N!", 30, [35, 113], [0, 13, -6, 6]),
        ("B2/S34HInvestigator", FIELD, 4, [4023, 39545], [-4, 67, -4, 67]),
        ("JvN29", FIELD, 10, [3683, 55741], [-1, 64, -1, 64]),
        ("Nobili32", FIELD, 10, [3689, 58860], [-1, 64, -1, 64]),
        ("Hutton32", FIELD, 10, [3578, 56875], [-1, 64, -1, 64]),
    ] {
        check(rule, runs, generations, counts, ends);
    }
}
