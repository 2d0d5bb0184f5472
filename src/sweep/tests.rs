use proptest::prelude::*;

use super::*;
use crate::kernel::Isa;
use crate::kernel::lanes::{Lanes, Shape, Start};
use crate::pattern::soup::Soup;
use crate::testing::seeded;
use crate::{Engine, ErrorKind, Meter, Neighborhood, Pattern, Rule, RuleSet, Shard, Topology, Turnover, Universe};

fn plan(rules: &[&str], grid: &str, runs: u64) -> SweepPlan {
    let plan = SweepPlan::new(RuleSet::parse(rules).unwrap(), grid.parse().unwrap());
    SweepPlan { densities: vec![0.3, 0.5], generations: vec![7, 0, 1], runs, seed: 3, ..plan }
}

fn shard(plan: &SweepPlan, shard: &str, engine: Engine, threads: usize) -> Sweep {
    let mut sweep = Sweep::new(plan.clone()).unwrap();
    let options = Options { engine, threads, ..Options::default() };
    let boards = shard.parse::<Shard>().unwrap().range(sweep.total());
    sweep.run_with(boards, &options, |_| ControlFlow::Continue(())).unwrap();
    sweep
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn lanes_equal_the_reference_engine_in_every_instruction_set(
        width in prop::sample::select(&[1usize, 2, 3, 10, 63, 64, 65, 130][..]),
        height in 1..7usize,
        wraps: bool,
        shared_birth in prop::option::of(0..512u16),
        generations in 1..6u64,
        rules in prop::collection::vec((0..512u16, 0..512u16), 512),
    ) {
        let grid = (if wraps { Topology::torus } else { Topology::walls })(width as u64, height as u64).unwrap();
        let meter = Meter::new(grid).unwrap();
        for isa in Isa::available() {
            let start = |(lane, &(birth, survival))| {
                let soup = Soup::new(0.4, lane as u64 % 100).unwrap();
                Start { birth: shared_birth.unwrap_or(birth), survival, soup, first_with_soup: lane % 100 }
            };
            let starts: Vec<_> = rules[..Lanes::capacity(isa)].iter().enumerate().map(start).collect();
            let mut lanes = Lanes::new(isa, Shape { width, height, wraps }).unwrap();
            lanes.load(&starts);
            lanes.advance(generations);
            for (start, (counts, changed)) in starts.iter().zip(lanes.count()).step_by(7) {
                let soup = meter.soup(0.4, start.first_with_soup as u64, u64::MAX).unwrap();
                let rule = Rule::from_counts(Neighborhood::Moore, start.birth, start.survival, 2).unwrap();
                let mut universe = Universe::new(soup, rule, grid).unwrap();
                universe.set_options(Options { engine: Engine::Reference, ..Options::default() }).unwrap();
                let [before, after] = [generations - 1, 1].map(|steps| {
                    universe.advance(steps).unwrap();
                    universe.pattern()
                });
                let turnover = Turnover::between(&before, &after);
                prop_assert_eq!(meter.read(&counts), meter.measure(&after));
                prop_assert_eq!(turnover.births + turnover.deaths, changed.into());
            }
        }
    }
}

#[test]
fn batched_boards_equal_boards_run_one_by_one() {
    for grid in [":T12,9", ":P9,12", ":K8*,8"] {
        let plan = plan(&["B03/S23..B036/S238", "Star Wars", "tlife", "Hex Life", "Seeds"], grid, 5);
        assert_eq!(shard(&plan, "1/1", Engine::Auto, 2), shard(&plan, "1/1", Engine::Reference, 1));
    }
}

#[test]
fn shards_merge_exactly_in_any_order_and_through_json() {
    let plan = plan(&["Life..B36/S238"], ":T16,16", 101);
    let mut merged = Sweep::new(plan.clone()).unwrap();
    for part in ["3/7", "7/7", "1/7", "2/7", "6/7", "4/7", "5/7"] {
        merged.merge(&Sweep::from_json(&shard(&plan, part, Engine::Auto, 1).to_json()).unwrap()).unwrap();
    }
    assert_eq!(merged, shard(&plan, "1/1", Engine::Auto, 3));
    assert_eq!((merged.done(), merged.rows().count()), (808, 24));
}

#[test]
fn overlapping_and_mismatched_shards_are_refused() {
    let plan = plan(&["Life"], ":T8,8", 4);
    let mut first = shard(&plan, "1/2", Engine::Auto, 1);
    let untouched = first.clone();
    let other_seed = SweepPlan { seed: 4, ..plan.clone() };
    for (plan, part, cause) in [(&plan, "2/4", "boards 2 to 3"), (&other_seed, "2/2", "seed")] {
        let message = first.merge(&shard(plan, part, Engine::Auto, 1)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(first, untouched);
}

#[test]
fn a_stopped_sweep_resumes_with_nothing_lost_or_counted_twice() {
    let plan = plan(&["Life"], ":T8,8", 3000);
    let mut sweep = Sweep::new(plan.clone()).unwrap();
    let stop_soon = |sweep: &Sweep| if sweep.done() > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let error = sweep.run_with(0..sweep.total(), &Options::default(), stop_soon).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!((1..sweep.total()).contains(&sweep.done()));
    sweep.run(&Options::default()).unwrap();
    assert_eq!(sweep, shard(&plan, "1/1", Engine::Auto, 1));
}

#[test]
fn a_stop_reads_the_same_on_any_number_of_threads() {
    let plan = SweepPlan { generations: vec![u64::MAX], ..plan(&["B2/S"], ":T200,200", 1) };
    for threads in [1, 2] {
        let mut answers = [ControlFlow::Continue(()); 3].into_iter();
        let stop_soon = |_: &Sweep| answers.next().unwrap_or(ControlFlow::Break(()));
        let stopped =
            Sweep::new(plan.clone()).unwrap().run_with(0..2, &Options { threads, ..Options::default() }, stop_soon);
        assert_eq!(stopped.unwrap_err().to_string(), Error::cancelled().to_string());
    }
}

#[test]
fn damaged_files_are_refused() {
    let json = shard(&plan(&["Life"], ":T8,8", 4), "1/2", Engine::Auto, 1).to_json();
    let edits = [
        ("\"version\":1", "\"version\":3"),
        ("[[0,4]]", "[[0,5]]"),
        ("{\"0\":", "{\"9\":"),
        ("[0,1,7]", "[0,1]"),
        (":T8,8", ":T0,8"),
        ("[0,0]", "[9,0]"),
    ];
    for (good, bad) in edits {
        assert!(json.contains(good) && Sweep::from_json(&json.replace(good, bad)).is_err(), "{bad} in {json}");
    }
}

#[test]
fn senseless_plans_are_refused() {
    let good = plan(&["Life"], ":T8,8", 4);
    let plans = [
        SweepPlan { runs: 0, ..good.clone() },
        SweepPlan { runs: 1 << 32, ..good.clone() },
        SweepPlan { densities: vec![f64::NAN], ..good.clone() },
        SweepPlan { generations: Vec::new(), ..good.clone() },
        SweepPlan { topology: Topology::plane(), ..good.clone() },
        SweepPlan { rules: RuleSet::default(), ..good },
    ];
    assert!(plans.into_iter().all(|plan| Sweep::new(plan).is_err()));
}

#[test]
fn a_rule_of_another_family_is_run_and_measured_as_it_is() {
    // Life comes too, so that there are boards which share vectors.
    let plan =
        SweepPlan { densities: vec![0.5], generations: vec![1], ..plan(&["R2,C0,S2-5,B3,N+", "Life"], ":T8,8", 30) };
    let meter = Meter::new(plan.topology).unwrap();
    let mut live = 0.0;
    for run in 0..30 {
        let soup = Pattern::soup(8, 8, 0.5, (3 << 32) + run, u64::MAX).unwrap().shift(-4, -4).unwrap();
        let mut universe = Universe::new(soup, "R2,C0,S2-5,B3,N+".parse().unwrap(), plan.topology).unwrap();
        universe.advance(1).unwrap();
        let cells = universe.pattern().cells().count() as f64;
        assert_eq!(meter.measure(&universe.pattern()).density, cells / 64.0);
        live += cells;
    }
    let sweep = Sweep::from_json(&shard(&plan, "1/1", Engine::Auto, 1).to_json()).unwrap();
    let row = sweep.rows().next().unwrap();
    assert!(row.rule == "R2,C0,S2-5,B3,N+" && (row.density.mean - live / 64.0 / 30.0).abs() < 1e-8, "{row:?}");
}

fn varied(per_run: bool) -> SweepPlan {
    let plan = SweepPlan { update_seed: 2, damage: true, per_run, ..plan(&["Life", "tlife"], ":T9,8", 3) };
    SweepPlan { synchronies: vec![1.0, 0.6], noises: vec![0.0, 0.1], ..plan }
}

#[test]
fn each_run_has_the_values_of_its_own_replay() {
    let plan = varied(true);
    let sweep = shard(&plan, "1/1", Engine::Auto, 2);
    assert_eq!(sweep.rows().count(), 2 * 2 * 2 * 2 * 3 * 3);
    for row in sweep.rows() {
        let run = row.run.unwrap();
        let soup = Pattern::soup(9, 8, row.start_density, (3 << 32) + run, u64::MAX).unwrap().shift(-4, -4).unwrap();
        let [cells, twin] = [soup.clone(), &soup ^ Pattern::from_cells([(0, 0)])].map(|start| {
            let mut universe = Universe::new(start, row.rule.parse().unwrap(), plan.topology).unwrap();
            let update = crate::RandomUpdate::new(row.synchrony, row.noise, (2 << 32) + run).unwrap();
            universe.set_random_update(update).unwrap();
            universe.advance(row.generation).unwrap();
            universe.pattern()
        });
        let damaged = Vec::from_iter((&cells ^ twin).cells());
        let radius = damaged.iter().map(|(x, y, _)| u32::try_from(x.magnitude().max(y.magnitude())).unwrap()).max();
        assert!((row.density.mean - cells.cells().count() as f64 / 72.0).abs() < 1e-9, "{row:?}");
        assert!((row.damage.unwrap().mean - damaged.len() as f64 / 72.0).abs() < 1e-9, "{row:?}");
        assert_eq!(row.damage_radius.unwrap().mean, f64::from(radius.unwrap_or(0)));
    }
}

#[test]
fn runs_that_are_kept_apart_add_up_to_the_means_and_merge_exactly() {
    // The second plan is one whose boards share vectors.
    for plan in [varied(true), SweepPlan { per_run: true, ..plan(&["Life"], ":T8,8", 30) }] {
        let [each, means] = [true, false].map(|per_run| {
            let plan = SweepPlan { per_run, ..plan.clone() };
            let mut merged = shard(&plan, "2/2", Engine::Auto, 1);
            merged.merge(&Sweep::from_json(&shard(&plan, "1/2", Engine::Auto, 2).to_json()).unwrap()).unwrap();
            assert_eq!(merged, shard(&plan, "1/1", Engine::Reference, 1));
            merged
        });
        assert_eq!(each.plot(), means.plot());
    }
}

#[test]
fn random_updating_that_cannot_run_is_refused_with_the_plan() {
    let plans = [
        (SweepPlan { synchronies: vec![0.5, 1.5], ..varied(false) }, "from 0 to 1"),
        (SweepPlan { noises: Vec::new(), ..varied(false) }, "at least one"),
        (SweepPlan { rules: RuleSet::parse(["Life", "/2/3"]).unwrap(), ..varied(false) }, "has 3 states"),
        (SweepPlan { generations: vec![1 << 40], ..varied(false) }, "far jump"),
    ];
    for (plan, cause) in plans {
        assert!(Sweep::new(plan).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
