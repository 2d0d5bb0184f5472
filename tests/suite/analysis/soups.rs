use gliderlab::{Census, Options, PatternFile, ReadOptions, Rule, identify};

use super::of;
use crate::support::universe;

fn census(rule: &str, symmetry: &str, soups: u64) -> Census {
    let mut census = Census::new(rule.parse().unwrap(), "check_", soups).unwrap().with_symmetry(symmetry).unwrap();
    census.run(&Options::default()).unwrap();
    census
}

#[test]
fn soups_are_those_of_apgsearch() {
    let expected = "C1 16x16 143 100, C2_1 31x31 286 216, C2_2 32x31 286 114, C2_4 32x32 286 258, C4_1 31x31 564 180, \
        C4_4 32x32 572 360, D2_+1 16x31 281 134, D2_+2 16x32 286 94, D2_x 16x16 138 14, D4_+1 31x31 544 160, \
        D4_+2 32x31 562 180, D4_+4 32x32 572 200, D4_x1 31x31 564 26, D4_x4 32x32 572 26, D8_1 31x31 532 0, \
        D8_4 32x32 552 32, 8x32 32x8 143 31, 4x64 64x4 143 43, 2x128 128x2 143 132, 1x256 255x1 143 86";
    for row in expected.split(", ") {
        let symmetry = row.split(' ').next().unwrap();
        let mut options = ReadOptions::default();
        options.symmetry = Some(symmetry.into());
        let soup = PatternFile::parse("soup:check_0", &options).unwrap().pattern().clone();
        let bounds = soup.bounds().unwrap();
        let later = soup.advance(100).unwrap().population();
        assert_eq!(format!("{symmetry} {}x{} {} {later}", bounds.width(), bounds.height(), soup.population()), row);
        assert_eq!(universe(&format!("soup-{symmetry}:check_0"), "life").pattern(), soup);
    }
}

#[test]
fn symmetric_soups_leave_what_lifelib_finds() {
    for (symmetry, expected) in
        [("D2_+1", [972, 344, 177, 311]), ("C2_4", [1329, 409, 230, 374]), ("D8_1", [752, 168, 88, 232])]
    {
        let objects = census("life", symmetry, 50).objects();
        let count = |name: &str| {
            objects.iter().filter(|it| name.is_empty() || it.name() == Some(name)).map(|it| it.count()).sum::<u64>()
        };
        assert_eq!(["", "block", "beehive", "blinker"].map(count), expected, "{symmetry}");
    }
}

#[test]
fn a_symmetry_is_kept_in_files_and_checked() {
    let stored = Census::from_json(include_str!("../fixtures/census-v2.json")).unwrap();
    assert_eq!(stored.to_json(), census("life", "D2_+1", 3).to_json());
    assert_eq!(Census::from_json(&stored.to_json()).unwrap().symmetry(), "D2_+1");
    let mut plain = Census::new(Rule::life(), "check_", 3).unwrap();
    assert!(plain.merge(&stored).unwrap_err().to_string().contains("its symmetry is D2_+1, not C1"));
    assert!(plain.with_symmetry("D3").unwrap_err().to_string().contains("choose from C1, C2_1"));
    let hexagonal = Census::new("B2/S34H".parse().unwrap(), "check_", 3).unwrap().with_symmetry("C4_1").unwrap_err();
    let kept = "C1, C2_1, C2_2, C2_4, D2_x, D4_x1, D4_x4, 8x32, 4x64, 2x128, 1x256";
    assert_eq!(hexagonal.to_string(), format!("B2/S34H lacks the symmetry C4_1; it has {kept}"));
    let mut options = ReadOptions::default();
    options.symmetry = Some("C2_1".into());
    for (pattern, cause) in [("glider", "only for the soups"), ("soup-C4_1:a", "two symmetries")] {
        assert!(PatternFile::parse(pattern, &options).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn the_longest_lived_soups_replay_with_about_that_lifespan() {
    for (rule, symmetry) in [("life", "C1"), ("life", "D2_+2"), ("23/3/3", "C1")] {
        let census = census(rule, symmetry, 100);
        let lifespan = |name: &str| identify(&universe(&census.source_of(name), rule)).unwrap().lifespan().unwrap();
        let listed = census.longest_lived();
        assert_eq!(listed.len(), 10);
        for (name, generations) in &listed {
            assert!(
                generations.abs_diff(lifespan(name)) < 150,
                "{rule} {symmetry} {name}: {generations} for {}",
                lifespan(name)
            );
        }
        let longest = (0..100).map(|number| format!("check_{number}")).max_by_key(|name| lifespan(name)).unwrap();
        assert!(listed.iter().any(|(name, _)| *name == longest));
    }
}

#[test]
fn generations_rules_have_catagolues_codes() {
    let cases = [
        ("345/2/4", "bo$3o$bo!", "xs5_272"),
        ("345/2/4", "CBA$CBA!", "xq1_11_66_22"),
        ("345/2/4", "2.A$4A$B.A$.C!", "xp12_05e4_6_2"),
        ("/2/3", "2.A$.2B$A.A$B!", "xq4_20a_144"),
        ("34/2/5", "ABCD$ABCD!", "xq1_11_ee_44_22"),
        ("g4b2s345", "xs5_272_0_0", "xs5_272"),
    ];
    for (rule, pattern, code) in cases {
        assert_eq!(of(pattern, rule).apgcode(), Some(code));
    }
    let census = census("34/3/3", "C1", 20);
    let rare = census.objects().into_iter().find(|object| object.apgcode() == "xp8_37_4").unwrap();
    assert!(
        of(&census.source_of(rare.first_soup()), "34/3/3")
            .objects()
            .iter()
            .any(|row| row.apgcode() == Some("xp8_37_4"))
    );
}
