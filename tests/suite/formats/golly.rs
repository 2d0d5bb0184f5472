//! Golly reads what we write, and we read what Golly ships.

use std::path::{Path, PathBuf};
use std::process::Command;

use gliderlab::{BigInt, ErrorKind, Format, PatternFile, ReadOptions, WriteOptions};

use super::{cornered, full_rule, read};

fn with_marks(member: Option<&str>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.keep_marks = true;
    options.member = member.map(Into::into);
    options
}

/// What Golly makes of a file at the given generation. Macrocell is the only output of bgolly that has a position.
fn golly(path: &Path, ours: &PatternFile, generation: &BigInt) -> PatternFile {
    let (algorithm, name) = match ours.rule() {
        rule if rule.to_string().contains(",M") => ("Larger than Life", "out.rle"),
        rule if ["JvN29", "Nobili32", "Hutton32"].contains(&rule.to_string().as_str()) => ("JvN", "out.mc"),
        rule if rule.definition().is_some()
            || rule.to_string() == rule.to_map() && !rule.to_string().starts_with("MAP") =>
        {
            ("RuleLoader", "out.mc")
        }
        rule if rule.states() > 2 => ("Generations", "out.mc"),
        rule if rule.births_from_nothing() => ("QuickLife", "out.rle"),
        _ => ("HashLife", "out.mc"),
    };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(name);
    let rules = match ours.rule().definition() {
        Some(text) => {
            std::fs::write(folder.path().join(format!("{}.rule", ours.rule())), text).unwrap();
            format!("{}/", folder.path().display())
        }
        None => "/usr/share/golly/Rules/".into(),
    };
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-s", &rules, "-a", algorithm, "-m", &generation.to_string(), "-o"]);
    let output = command.args([&out, path]).output().expect("bgolly is installed");
    PatternFile::read_path(out, &with_marks(None)).unwrap_or_else(|error| panic!("{path:?}: {error}: {output:?}"))
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_back_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let soup = PatternFile::soup(150, 70, 0.4, 1, &ReadOptions::default()).unwrap();
    let everywhere = &["a.rle", "a.mc", "a.rle.gz", "a.mc.gz"][..];
    for (file, names) in [
        (
            read(
                "#CXRLE Pos=-70,1000 Gen=123456789012345678901\n#N A\n#O B\n#C C\nx=0,y=0,rule=B36/S23\nbo$2bo$3o99$o!",
            ),
            everywhere,
        ),
        (read("#CXRLE Pos=-9,3 Gen=5\nx = 0, y = 0, rule = 345/2/200:T30,20\nA2pB$.CwG!"), everywhere),
        (read("x = 0, y = 0, rule = B2/S34H:K30*,21\n2o$o!"), everywhere),
        (read("x = 0, y = 0, rule = B2o/S2m34H\n2o$o!"), everywhere),
        (read("x = 0, y = 0, rule = 2m34/2o/5H:T9,9\nAB$C!"), everywhere),
        (read("x = 0, y = 0, rule = B2/S\n!"), everywhere),
        (read("#CXRLE Pos=-70,1000\nbo$2bo$3o!"), &["a.lif"]),
        (read("#N Gap\nbo2$3o!"), &["a.cells"]),
        (soup, &["a.rle", "a.mc", "a.lif", "a.cells"]),
    ] {
        for name in names {
            let path = folder.path().join(name);
            file.save(&path, &WriteOptions::default()).unwrap();
            let back = golly(&path, &file, file.generation());
            assert_eq!(back.pattern(), file.pattern(), "{name}");
            assert_eq!((full_rule(&back), back.generation()), (full_rule(&file), file.generation()), "{name}");
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().expect("Golly's patterns are installed").map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn every_pattern_that_golly_ships_steps_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let mut compared = 0;
    let mut wrong = Vec::new();
    for path in files_in(Path::new("/usr/share/golly/Patterns")) {
        let is_zip = path.extension().is_some_and(|extension| extension == "zip");
        let listing = PatternFile::read_path(&path, &with_marks(Some("?").filter(|_| is_zip)));
        let files = match listing {
            Ok(file) => vec![file],
            Err(error) if error.kind() == ErrorKind::Unsupported && error.to_string().contains("script") => continue,
            Err(error) if is_zip => {
                let read = |member: &str| PatternFile::read_path(&path, &with_marks(Some(member.trim()))).unwrap();
                error.to_string().lines().skip(1).map(read).collect()
            }
            Err(error) => panic!("{error}"),
        };
        assert!(!files.is_empty(), "{path:?}");
        for file in files {
            // bgolly cannot unpack a zip.
            let source = if is_zip { folder.path().join("member.rle") } else { path.clone() };
            if is_zip {
                file.save(&source, &WriteOptions::default()).unwrap();
            }
            let mut universe = file.clone().into_universe().unwrap();
            universe.advance(8).unwrap();
            let theirs = golly(&source, &file, universe.generation());
            let [ours, theirs] = match theirs.metadata().format {
                Some(Format::Rle) => [&universe.pattern(), theirs.pattern()].map(cornered),
                _ => [universe.pattern(), theirs.pattern().clone()],
            };
            wrong.extend((ours != theirs).then(|| format!("{path:?} has other cells than in Golly")));
            compared += 1;
        }
    }
    assert!(wrong.is_empty() && compared >= 359, "{compared} compared: {wrong:#?}");
}
