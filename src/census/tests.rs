use super::shapes::{ShapeCache, cells_on};
use super::ships::DetachedShips;
use super::*;
use crate::format::soup::NamedSoup;
use crate::kernel::Kernel;
use crate::kernel::field::{Field, STEP};
use crate::work::run_to_end;

fn kernel_for(rule: &Rule, isa: Isa) -> Kernel {
    World::new(rule.clone(), Topology::plane()).kernel(isa).unwrap()
}

/// Steps a soup on the field, detaching every ship that can be detached, beside a plain list of its cells.
fn follow(rule: &Rule, isa: Isa, soup: &str, generations: u64) -> usize {
    let kernel = kernel_for(rule, isa);
    let mut field = Field::new(&kernel);
    let mut ships = DetachedShips::default();
    let mut shapes = ShapeCache::new(rule);
    for (_, y, cells) in NamedSoup::new(soup, SoupSymmetry::C1).words() {
        field.add(507, 500 + y as usize, cells.into());
    }
    let mut expected = cells_on(&field).collect::<Vec<_>>();
    let mut detached = 0;
    for generation in (STEP..=generations).step_by(STEP as usize) {
        if !ships.reattach(&mut field, &shapes) || field.overflow().is_some() {
            break;
        }
        field.step(&kernel);
        for rect in field.windows.clone().iter().filter_map(|window| window.bounds()) {
            detached += usize::from(ships.detach(&mut field, &rect, &mut shapes).is_some());
        }
        expected = shapes.recognizer.advanced(expected, STEP);
        assert_eq!(ships.cells_with(&field, &shapes), expected, "{rule} {isa:?} {soup} at {generation}");
    }
    detached
}

#[test]
fn the_field_holds_the_right_cells_with_each_instruction_set() {
    for isa in Isa::available() {
        let detached: usize = (0..6).map(|soup| follow(&Rule::life(), isa, &format!("check_{soup}"), 800)).sum();
        assert!(detached >= 3, "only {detached} ships were detached");
        for (rule, generations) in [("B2/S", 40), ("B36/S125", 200), ("B2o/S2m34H", 200), ("B01245/S0125", 80)] {
            follow(&rule.parse().unwrap(), isa, "check_1", generations);
        }
    }
}

#[test]
fn the_quick_way_finds_what_identify_does() {
    let sorted_apgcodes = |searcher: &Searcher| {
        let mut apgcodes = Vec::from_iter(searcher.found.iter().map(|&code| searcher.shapes.apgcode(code).to_owned()));
        apgcodes.sort();
        apgcodes
    };
    for (rule, soups) in [("B3/S23", 30), ("B36/S125", 30), ("B3678/S34678", 30), ("B3/S2-i34q", 30), ("B2/S34H", 30)] {
        let rule: Rule = rule.parse().unwrap();
        let mut searcher = Searcher::new(&rule, &kernel_for(&rule, Isa::chosen().unwrap()), &Options::default());
        for (number, symmetry) in (0..soups).zip(["C1", "C2_2", "C1", "D4_x1", "1x256"].iter().cycle()) {
            let soup = format!("check_{number}");
            let cells = NamedSoup::new(&soup, symmetry.parse().unwrap());
            run_to_end(searcher.search(cells, &mut Progress::none())).unwrap();
            let quick = sorted_apgcodes(&searcher);
            run_to_end(searcher.search_in_universe(cells, &mut Progress::none())).unwrap();
            assert_eq!(quick, sorted_apgcodes(&searcher), "{rule} {soup}");
        }
    }
}
