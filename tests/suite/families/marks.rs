//! History, Super and Investigator files.

use gliderlab::{Kind, Pattern, PatternFile, ReadOptions, Rule, identify};

fn read(rule: &str, runs: &str, keep_marks: bool) -> PatternFile {
    let mut options = ReadOptions::default();
    options.keep_marks = keep_marks;
    PatternFile::parse(&format!("x = 0, y = 0, rule = {rule}\n{runs}"), &options).unwrap()
}

#[test]
fn marks_are_kept_on_request_or_where_they_matter() {
    let plain = read("LifeHistory", "ABCDE!", false);
    assert_eq!((plain.rule(), plain.pattern()), (&Rule::life(), &Pattern::from_cells([(0, 0), (2, 0), (4, 0)])));
    assert!(plain.notes()[0].contains("--keep-marks"));
    for (rule, runs, on_request) in
        [("LifeHistory", "AB!", true), ("LifeSuper", "AF!", false), ("LifeInvestigator", "AB!", false)]
    {
        let kept = read(rule, runs, on_request);
        assert_eq!(
            (kept.rule().to_string().as_str(), kept.pattern().population(), kept.notes()),
            (rule, 2.into(), &[][..])
        );
    }
}

#[test]
fn another_rule_takes_the_live_cells() {
    let mut options = ReadOptions::default();
    options.rule = Some("HighLife".into());
    let plain = read("LifeHistory", "ABCDE!", true).apply(&options).unwrap();
    assert_eq!(plain.pattern(), &Pattern::from_cells([(0, 0), (2, 0), (4, 0)]));
}

#[test]
fn a_flashing_rule_runs_only_without_marks() {
    assert!("B03/S23History".parse::<Rule>().unwrap_err().to_string().contains("B0"));
    assert_eq!(read("B03/S23History", "AB!", true).rule().to_string(), "B03/S23");
}

#[test]
fn a_trail_is_no_growth() {
    let glider = read("LifeHistory", ".A$2.C$3A!", true).into_universe().unwrap();
    assert_eq!(identify(&glider).unwrap().kind(), Kind::Spaceship);
}

#[test]
fn every_base_reads_back() {
    for text in ["HighLifeHistory", "b2/s34hsuper", "B2o/S2m34HHistory", "LifeVInvestigator", "AntiLifeSuper"] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
