//! Comparisons with Golly, whose `bgolly` program must be on the path.

use std::fs;
use std::path::Path;
use std::process::Command;

use gliderlab::{Engine, Neighborhood, Options, Pattern, PatternFile, ReadOptions, Rule, Topology, Universe};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const HASHLIFE_FOLDER: &str = "/usr/share/golly/Patterns/HashLife";

const GRIDS: &[&str] = &[
    "",
    ":P37,30",
    ":T37,30",
    ":T70,9",
    ":T1,5",
    ":T2,2",
    ":T37+5,30",
    ":T37,30-7",
    ":K36*,30",
    ":K37,31*",
    ":K36*+1,30",
    ":K37,30*+1",
    ":C37,30",
    ":S33",
    ":P0,30",
    ":P37,0",
    ":T0,30",
    ":T37,0",
];

/// Hensel's letters for 1 to 7 neighbours.
const SQUARE_LETTERS: &[&str] = &["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
const HEXAGONAL_LETTERS: &[&str] = &["", "omp", "omp", "omp", ""];

fn bgolly(algorithm: &str, generation: u64, input: &Path, extra: &[&str]) -> String {
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-m", &generation.to_string()]).args(extra).arg(input);
    let output = command.output().expect("bgolly should be installed");
    let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {printed}{complaint}");
    printed
}

fn algorithm_for(rule: &Rule) -> &'static str {
    match rule.states() {
        2 if rule.births_from_nothing() => "QuickLife",
        2 => "HashLife",
        _ => "Generations",
    }
}

/// Our spelling, but for hexagonal letters, which Golly knows only as tables.
fn spelling_for_golly(rule: &Rule, grid: Topology) -> String {
    let needs_table = rule.neighborhood() == Neighborhood::Hexagonal && rule.counts().is_none();
    format!("{}{grid}", if needs_table { rule.to_map() } else { rule.to_string() })
}

/// Runs cells in Golly, and gives the text of the file that Golly saves.
fn saved_by_golly(cells: &Pattern, rule: &Rule, grid: Topology, generation: u64) -> String {
    let folder = tempfile::tempdir().unwrap();
    let algorithm = algorithm_for(rule);
    let input = folder.path().join("in.rle");
    // Only macrocell output keeps positions, and QuickLife cannot write it.
    let output = folder.path().join(if algorithm == "QuickLife" { "out.rle" } else { "out.mc" });
    let stand_in = Rule::from_counts(Neighborhood::Moore, 0, 0, rule.states()).unwrap();
    PatternFile::new(cells.clone(), stand_in, grid).save(&input, &Default::default()).unwrap();
    bgolly(algorithm, generation, &input, &["-o", output.to_str().unwrap(), "-r", &spelling_for_golly(rule, grid)]);
    fs::read_to_string(output).unwrap()
}

fn at_origin(pattern: Pattern) -> Pattern {
    pattern.bounds().map_or(Pattern::default(), |bounds| pattern.shift(-bounds.x(), -bounds.y()).unwrap())
}

/// Runs a soup in Golly and in each of our engines that takes the grid.
fn compare(rule: &Rule, grid: Topology, generations: u64, random: &mut TestRng) {
    let (left, top) = grid.top_left();
    let width = grid.width().unwrap_or(40);
    let height = grid.height().unwrap_or(40);
    let soup = Pattern::soup(width, height, 0.4, random.random(), u64::MAX).unwrap().shift(left, top).unwrap();
    let place = |pattern| if algorithm_for(rule) == "QuickLife" { at_origin(pattern) } else { pattern };
    let saved = saved_by_golly(&soup, rule, grid, generations);
    let mut options = ReadOptions::default();
    options.edges = Some(gliderlab::Edges::None);
    let expected = place(PatternFile::read(saved.as_bytes(), &options).unwrap().pattern().clone());

    let fast = crate::support::fast_engines(rule, grid);
    let slow = (width * height < 2000).then_some(Engine::Reference);
    for engine in fast.iter().copied().chain([Engine::Auto]).chain(slow) {
        let mut universe = Universe::new(soup.clone(), rule.clone(), grid).unwrap();
        let mut options = Options::default();
        options.engine = engine;
        universe.set_options(options).unwrap();
        universe.advance(generations).unwrap();
        assert_eq!(place(universe.pattern()), expected, "{rule}{grid} at generation {generations} in {engine}");
    }
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn totalistic(neighborhood: Neighborhood, births_from_nothing: bool, random: &mut TestRng) -> Rule {
    let [birth, survival] = [(); 2].map(|()| random.random_range(0..2 << neighborhood.offsets().len()));
    Rule::from_counts(neighborhood, birth & !1 | u16::from(births_from_nothing), survival, 2).unwrap()
}

fn with_letters(letters: &[&str], suffix: &str, random: &mut TestRng) -> String {
    let [birth, survival] = [(); 2].map(|()| {
        let conditions = (1..).zip(letters).map(|(count, letters)| {
            let chosen: String = letters.chars().rev().filter(|_| random.random()).collect();
            if random.random_bool(0.8) { format!("{count}{chosen}") } else { String::new() }
        });
        conditions.collect::<String>()
    });
    format!("B{birth}/S{survival}{suffix}")
}

/// A random table without B0.
fn table(length: usize, random: &mut TestRng) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = (0..length).map(|place| char::from(DIGITS[random.random_range(0..if place == 0 { 32 } else { 64 })]));
    format!("MAP{}", digits.collect::<String>())
}

/// A random rule of each family, with two states and with more.
fn families(random: &mut TestRng) -> Vec<Rule> {
    let neighborhoods = [Neighborhood::Moore, Neighborhood::Hexagonal, Neighborhood::VonNeumann];
    let mut rules = neighborhoods.map(|neighborhood| totalistic(neighborhood, false, random).to_string()).to_vec();
    rules.extend([with_letters(SQUARE_LETTERS, "", random), with_letters(HEXAGONAL_LETTERS, "H", random)]);
    rules.extend([86, 22, 6].map(|length| table(length, random)));
    for index in 0..rules.len() {
        rules.push(format!("{}/{}", rules[index], [3, 4, 5, 9, 30, 256][random.random_range(0..6)]));
    }
    rules.push(format!("W{}", 2 * random.random_range(1..128)));
    rules.iter().map(|rule| rule.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn every_family_on_every_grid_equals_golly() {
    let random = &mut seeded();
    for grid in GRIDS {
        for rule in families(random) {
            compare(&rule, grid.parse().unwrap(), random.random_range(20..45), random);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_tori_equal_golly() {
    let random = &mut seeded();
    for width in [3, 63, 64, 65, 127, 128, 255, 256, 511, 512, 513, 1024, 1100] {
        for rule in [Rule::life(), totalistic(Neighborhood::Moore, false, random)] {
            let torus = Topology::torus(width, random.random_range(1..150)).unwrap();
            compare(&rule, torus, random.random_range(30..70), random);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn flashing_rules_on_the_plane_equal_golly() {
    let random = &mut seeded();
    for neighborhood in [Neighborhood::Moore, Neighborhood::Hexagonal, Neighborhood::VonNeumann] {
        for generations in 20..26 {
            let (birth, survival) = totalistic(neighborhood, true, random).counts().unwrap();
            let all_neighbors = 1 << neighborhood.offsets().len();
            let rule = Rule::from_counts(neighborhood, birth, survival & !all_neighbors, 2).unwrap();
            compare(&rule, Topology::plane(), generations, random);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_spells_rules_and_grids_as_we_do() {
    let random = &mut seeded();
    for grid in GRIDS.iter().map(|grid| grid.parse().unwrap()) {
        for rule in families(random) {
            let saved = saved_by_golly(&Pattern::from_cells([(0, 0)]), &rule, grid, 0);
            let ours = format!("#R {}", spelling_for_golly(&rule, grid));
            assert!(saved.lines().any(|line| line == ours), "{ours}: {saved}");
        }
    }
}

#[test]
#[ignore = "needs bgolly and Golly's pattern collection"]
fn the_hashlife_collection_has_gollys_populations() {
    const GENERATIONS: u64 = 1000;
    let entries = fs::read_dir(HASHLIFE_FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    assert!(files.len() >= 15);
    for path in files {
        let mut universe = PatternFile::read_path(&path, &Default::default()).unwrap().into_universe().unwrap();
        universe.advance(GENERATIONS).unwrap();
        let target = universe.generation().try_into().unwrap();
        let printed = bgolly("HashLife", target, &path, &["-i", &GENERATIONS.to_string()]);
        let population = printed.trim().rsplit(": ").next().unwrap().replace(',', "");
        assert_eq!(universe.population().to_string(), population, "{}", path.display());
    }
}
