//! Golly reads what we write, and we read what Golly ships.

use std::path::{Path, PathBuf};
use std::process::Command;

use gliderlab::{BigInt, ErrorKind, PatternFile, ReadOptions, WriteOptions};

use super::{cornered, full_rule, has_note, read};

/// What Golly makes of a file at the given generation. Macrocell is the only output of bgolly that has a position.
fn golly(path: &Path, ours: &PatternFile, generation: &BigInt) -> PatternFile {
    let (algorithm, name) = match ours.rule() {
        _ if has_note(ours.notes(), "History") => ("RuleLoader", "out.mc"),
        rule if rule.states() > 2 => ("Generations", "out.mc"),
        rule if rule.births_from_nothing() => ("QuickLife", "out.rle"),
        _ => ("HashLife", "out.mc"),
    };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(name);
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-s", "/usr/share/golly/Rules/", "-a", algorithm, "-m", &generation.to_string(), "-o"]);
    let output = command.args([&out, path]).output().expect("bgolly is installed");
    PatternFile::read_path(out, &ReadOptions::default()).unwrap_or_else(|error| panic!("{path:?}: {error}: {output:?}"))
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
fn every_file_that_golly_ships_steps_as_in_golly_or_is_refused_by_name() {
    let mut compared = 0;
    let mut wrong = Vec::new();
    for path in files_in(Path::new("/usr/share/golly/Patterns")) {
        let file = match PatternFile::read_path(&path, &ReadOptions::default()) {
            Ok(file) => file,
            Err(error) => {
                let names_a_rule = error.to_string().contains("unknown rule \"");
                wrong.extend((error.kind() != ErrorKind::Unsupported && !names_a_rule).then(|| error.to_string()));
                continue;
            }
        };
        let mut universe = file.clone().into_universe().unwrap();
        universe.advance(8).unwrap();
        let theirs = golly(&path, &file, universe.generation());
        let has_position = !file.rule().births_from_nothing();
        if *theirs.pattern() != if has_position { universe.pattern() } else { cornered(&universe.pattern()) } {
            wrong.push(format!("{path:?} has other cells than in Golly"));
        }
        compared += 1;
    }
    assert!(wrong.is_empty() && compared > 180, "{compared} compared: {wrong:#?}");
}
