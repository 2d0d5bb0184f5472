//! The census against Catagolue's figures, and its shards and checkpoints.

use std::ops::{ControlFlow, Range};

use gliderlab::{Census, ErrorKind, Options, PatternFile, Rule, Shard, identify};

use crate::support::{advanced, universe};

fn search(rule: &str, total: u64, soups: Range<u64>, threads: usize) -> gliderlab::Result<Census> {
    let mut census = Census::new(rule.parse().unwrap(), "check_", total)?;
    let mut options = Options::default();
    options.threads = threads;
    census.run_with(soups, &options, |_| ControlFlow::Continue(())).map(|()| census)
}

fn count_of(census: &Census, name: &str) -> u64 {
    census.objects().iter().find(|object| object.name() == Some(name)).map_or(0, |object| object.count())
}

/// apgsearch finds the same, but for one boat that it counts as a glider. Golly's cells have 999 boats and 1958 gliders.
#[test]
fn a_thousand_soups_leave_the_known_objects() {
    let census = search("life", 1000, 0..1000, 2).unwrap();
    let names = ["block", "blinker", "beehive", "glider", "loaf", "boat", "ship", "tub", "pond", "pulsar"];
    assert_eq!(names.map(|name| count_of(&census, name)), [6637, 6255, 3652, 1958, 1067, 999, 695, 218, 199, 5]);
    assert_eq!(census.objects().iter().map(|object| object.count()).sum::<u64>(), 21_909);
}

#[test]
fn a_soup_is_replayed_by_its_name() {
    let soup = universe("soup:check_0", "life");
    assert_eq!((0..16).filter(|&x| soup.pattern().get(x, 0) == 1).collect::<Vec<_>>(), [1, 5, 7, 10, 15]);
    for open in [PatternFile::parse, |name: &str, options: &_| PatternFile::load(name, options)] {
        let message = open("check_0", &Default::default()).unwrap_err().to_string();
        assert!(message.ends_with("write soup:check_0"), "{message}");
    }
    let identified = |soup| identify(&soup).unwrap();
    let sentence = identified(soup).to_string();
    assert!(sentence.ends_with("into 14 blinkers, 8 blocks, 3 gliders, 2 beehives, 2 loaves, 1 ship."), "{sentence}");
    let shuttle = identified(advanced("soup:n_GcpqZ62YqD3310086454", "life", 1000));
    assert_eq!(shuttle.apgcode(), Some("xp46_033y133zzzckgsxsgkczydciczy4ccy0222"));

    for object in search("life", 300, 0..300, 1).unwrap().objects().iter().rev().take(3) {
        let ash = identified(universe(&format!("soup:{}", object.first_soup()), "life"));
        assert!(ash.objects().iter().any(|row| row.apgcode() == Some(object.apgcode())), "{object:?}");
    }
}

#[test]
fn threads_and_shards_change_nothing() {
    for rule in ["life", "B36/S125"] {
        let whole = search(rule, 900, 0..900, 1).unwrap();
        let mut merged = Census::new(rule.parse().unwrap(), "check_", 900).unwrap();
        for index in [3, 1, 2] {
            let shard = search(rule, 900, Shard::new(index, 3).unwrap().range(900), 3).unwrap();
            merged.merge(&Census::from_json(&shard.to_json()).unwrap()).unwrap();
        }
        assert_eq!(merged.to_json(), whole.to_json());
    }
}

#[test]
fn a_merge_refuses_what_does_not_belong() {
    let mut census = search("life", 20, 0..10, 1).unwrap();
    let before = census.clone();
    let cases = [
        (search("life", 20, 5..20, 1).unwrap(), "soups 5 to 9 would be counted twice"),
        (search("life", 30, 10..20, 1).unwrap(), "30 soups, not of 20"),
        (search("B38/S23", 20, 10..20, 1).unwrap(), "B38/S23"),
        (Census::new(Rule::life(), "other_", 20).unwrap(), "other_"),
    ];
    for (other, cause) in cases {
        let message = census.merge(&other).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(census, before);
    }
}

#[test]
fn a_file_of_version_1_opens_and_a_damaged_one_does_not() {
    let text = include_str!("fixtures/census-v1.json");
    assert_eq!(Census::from_json(text).unwrap(), search("life", 4, 0..2, 1).unwrap());
    let mut resumed = Census::from_json(text).unwrap();
    resumed.run(&Options::default()).unwrap();
    assert_eq!(resumed, search("life", 4, 0..4, 1).unwrap());
    let cases = [
        (r#""version":1"#, r#""version":3"#, "version 3"),
        (r#""soups":2"#, r#""soups":3"#, "damaged"),
        ("check_0", "check_3", "not one of its soups"),
        ("xs4_33", "xp2_7", "twice"),
        ("]]}", "", "not a census file"),
    ];
    for (good, bad, cause) in cases {
        let message = Census::from_json(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn growth_is_counted_with_the_objects_beside_it() {
    let cases =
        [("highlife", "soup_", 1463, "zz_"), ("life", "check_", 170_979, "yl384_1_59_7aeb1999980c43b4945fb7fc")];
    for (rule, root, soup, prefix) in cases {
        let mut census = Census::new(rule.parse().unwrap(), root, soup + 1).unwrap();
        census.run_with(soup..soup + 1, &Options::default(), |_| ControlFlow::Continue(())).unwrap();
        let objects = census.objects();
        assert_eq!(objects.iter().filter(|object| object.apgcode().starts_with(prefix)).count(), 1, "{objects:?}");
        assert!(count_of(&census, "block") > 0);
    }
}

#[test]
fn rules_that_do_not_suit_are_refused() {
    for (rule, cause) in [
        ("B12/S0123", "explosive"),
        ("B37/S23", "explosive"),
        ("WireWorld", "needs a Life-like, Hensel or Generations rule, which WireWorld is not"),
    ] {
        let error = search(rule, 10, 0..10, 1).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(cause), "{error}");
    }
}

#[cfg(feature = "cli")]
mod command {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::support::{PROGRAM, json, refusal, stdout};

    #[test]
    fn shards_merge_from_files() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["0/2", "1/2"].map(|shard| {
            let path = folder.path().join(&shard[..1]);
            std::fs::write(&path, stdout(&["census", "--soups", "101", "--shard", shard, "--json"])).unwrap();
            path.to_str().unwrap().to_owned()
        });
        let whole = json(&["census", "--soups", "101", "--json"]);
        assert_eq!(json(&["census", "--json", "--merge", &first, &second]), whole);
        assert!(refusal(&["census", "--merge", &first, &first], 1).contains("counted twice"));
        assert!(refusal(&["census", "--merge", &first], 0).contains("0 to 49 are missing"));
        assert!(refusal(&["census", "--soups", "101", "--shard", "1/2", "--checkpoint", &first], 1).contains("resume"));
    }

    #[test]
    fn a_killed_run_resumes_with_nothing_lost_or_counted_twice() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.json");
        let file = path.to_str().unwrap();
        let endless = ["census", "--soups", "1e12", "--root", "check_", "--threads", "2", "--checkpoint", file];
        let mut child = Command::new(PROGRAM).args(endless).stdout(Stdio::null()).spawn().unwrap();
        while !path.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        child.kill().unwrap();
        child.wait().unwrap();

        let total = Census::load(&path).unwrap().missing().last().unwrap().start + 300;
        let resumed =
            stdout(&["census", "--soups", &total.to_string(), "--root", "check_", "--checkpoint", file, "--json"]);
        assert_eq!(resumed.trim(), search("life", total, 0..total, 2).unwrap().to_json());
        assert_eq!(Census::load(&path).unwrap().done(), total);
    }
}
