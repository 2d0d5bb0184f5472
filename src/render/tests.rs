use std::io::Cursor;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::{ErrorKind, Fate, Pattern, Rect, Rule, Topology, Universe, explain, parse_rule};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn universe(cells: &[(i64, i64)], rule: &str) -> Universe {
    let (rule, grid) = parse_rule(rule).unwrap();
    Universe::new(Pattern::from_cells(cells.iter().copied()), rule, grid.unwrap_or_default()).unwrap()
}

fn record(universe: &mut Universe, frames: u32) -> Film {
    Film::record(universe, frames, 1, u64::MAX, |_| ControlFlow::Continue(())).unwrap()
}

fn print_style(cell_size: u32) -> Style {
    Style { theme: "print".parse().unwrap(), cell_size: Some(cell_size), ..Style::default() }
}

/// The width, the height and the pixels.
fn decode_png(bytes: &[u8]) -> (usize, usize, Vec<Color>) {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut data).unwrap();
    (info.width as usize, info.height as usize, data.as_chunks().0.iter().map(|&rgb| Color(rgb)).collect())
}

fn scattered(states: u8) -> impl Strategy<Value = Vec<(i64, i64, u8)>> {
    prop::collection::vec((-150..150i64, -150..150i64, 1..=states), 0..200)
}

/// A rule of each family, on a grid of each kind.
fn world() -> impl Strategy<Value = (Rule, Topology)> {
    let neighborhoods = [crate::Neighborhood::Moore, crate::Neighborhood::Hexagonal, crate::Neighborhood::VonNeumann];
    let counting =
        (prop::sample::select(neighborhoods.to_vec()), any::<[u16; 2]>(), 2..6u16).prop_map(|(kind, masks, states)| {
            let [birth, survival] = masks.map(|mask| mask % (2 << kind.size()));
            Rule::from_counts(kind, if states > 2 { birth & !1 } else { birth }, survival, states).unwrap()
        });
    let lettered = prop::sample::select(vec!["B2-a/S12", "B3/S2-i34q", "B2o/S2m34H", "B2ci3ai/S02ae3eijkq/5", "W110"]);
    let grids = vec![":P0,0", ":P7,6", ":T7,6", ":T7+2,6", ":K7*,6", ":C7,6", ":S7", ":T0,6", ":P7,0", ":T1,2"];
    let rule = prop_oneof![3 => counting, 1 => lettered.prop_map(|text| text.parse().unwrap())];
    (rule, prop::sample::select(grids).prop_map(|text| text.parse().unwrap()))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn single_cells_are_sampled_exactly(cells in scattered(255), x in -200..100i64, y in -200..100i64, far in 0..900u32) {
        let offset = (BigInt::from(1) << far) - 1u32;
        let pattern = Pattern::from_states(cells).shift(offset.clone(), -&offset).unwrap();
        let window = Window::new(&offset + x, y - &offset, 0, 137, 90).unwrap();
        let mut expected = vec![0; 137 * 90];
        for (x, y, state) in pattern.crop(&Rect::new(window.x().clone(), window.y().clone(), 137, 90)).cells() {
            expected[usize::try_from((y - window.y()) * 137 + x - window.x()).unwrap()] = state;
        }
        let raster = Raster::new(&pattern, &"B2/S/256".parse().unwrap(), &window);
        prop_assert_eq!(raster.shades(), expected);
    }

    #[test]
    fn no_cell_vanishes_when_zoomed_out(cells in scattered(3), spread in 0..200u32, side in 4..300u16) {
        let far = |(x, y, state): (i64, i64, u8)| (BigInt::from(x) << spread, BigInt::from(y) << spread, state);
        let place = |pattern: Pattern, (x, y, state)| pattern.with_cell(x, y, state).unwrap();
        let pattern = cells.into_iter().take(12).map(far).fold(Pattern::from_cells([(3, 5)]), place);
        let window = Window::covering(&pattern.bounds().unwrap(), side, side);
        prop_assert!(window.columns().max(window.rows()) <= side.into());
        let raster = Raster::new(&pattern, &Rule::life(), &window);
        let in_samples = |(x, y, _): (BigInt, BigInt, u8)| {
            [(x >> window.level) - window.x(), (y >> window.level) - window.y()].map(|at| usize::try_from(at).unwrap())
        };
        let cells: Vec<_> = pattern.cells().map(in_samples).collect();
        let lit = raster.shades().iter().enumerate().filter(|(_, shade)| **shade > 0);
        let lit: Vec<_> = lit.map(|(at, _)| [at % window.columns, at / window.columns]).collect();
        let near = |a: &[usize; 2], b: &[usize; 2]| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1;
        prop_assert!(cells.iter().all(|cell| lit.iter().any(|sample| near(cell, sample))));
        prop_assert!(lit.iter().all(|sample| cells.iter().any(|cell| near(cell, sample))));
    }

    #[test]
    fn the_explained_fate_is_the_next_generation(
        (rule, topology) in world(),
        cells in prop::collection::vec((-4..4i64, -4..4i64, prop_oneof![3 => Just(1u8), 1 => 1..6u8]), 0..50),
        generation in 0..2u8,
    ) {
        let fits = |&(x, y, state): &(i64, i64, u8)| topology.locate(x, y) == Some((x, y)) && u16::from(state) < rule.states();
        let on_board = |x: i64, y: i64| {
            let (left, top) = topology.top_left();
            let within = |at: i64, first: i64, side: Option<u64>| side.is_none_or(|side| (0..side as i64).contains(&(at - first)));
            within(x, left, topology.width()) && within(y, top, topology.height())
        };
        let pattern = Pattern::from_states(cells.into_iter().filter(|&(x, y, _)| on_board(x, y)).filter(fits));
        let start = || {
            let mut universe = Universe::new(pattern.clone(), rule.clone(), topology).unwrap();
            universe.set_generation(generation).unwrap();
            universe
        };
        let now = start();
        let mut next = start();
        next.advance(1).unwrap();
        let tints = Raster::of_fates(&now, &Window::new(-6, -6, 0, 12, 12).unwrap());
        let later = next.pattern();
        for (at, &tint) in (0..).zip(tints.shades()) {
            let x = at % 12 - 6;
            let y = at / 12 - 6;
            let explanation = explain(&now, x, y);
            prop_assert_eq!(explanation.is_some(), on_board(x, y));
            prop_assert_eq!(tint, explanation.as_ref().map_or(0, |found| shade::of_fate(found.fate())));
            let Some(explanation) = explanation else { continue };
            let states = (pattern.get(x, y) ^ u8::from(now.background_alive()), later.get(x, y) ^ u8::from(next.background_alive()));
            prop_assert_eq!(explanation.next_state(), states.1);
            let fitting: &[Fate] = match states {
                (0, 0) => &[Fate::StaysDead],
                (0, _) => &[Fate::IsBorn],
                (1, 1) => &[Fate::Survives],
                (1, _) => &[Fate::DiesOfLoneliness, Fate::DiesOfOvercrowding, Fate::Dies],
                _ => &[Fate::Fades],
            };
            prop_assert!(fitting.contains(&explanation.fate()), "{states:?} is not {:?}", explanation.fate());
        }
    }
}

#[test]
fn a_coarse_sample_is_shaded_by_its_share_of_live_cells() {
    let soup = Pattern::soup(256, 256, 0.4, 1, u64::MAX).unwrap().crop(&Rect::new(3, 0, 250, 200));
    let pattern = soup.union(&Pattern::soup(64, 64, 1.0, 0, u64::MAX).unwrap());
    for level in 1..=7 {
        let side = 1 << level;
        let across = 256 >> level;
        let raster = Raster::new(&pattern, &Rule::life(), &Window::new(0, 0, level, across, across).unwrap());
        let mut counts = vec![0u16; (across * across) as usize];
        for (x, y, _) in pattern.cells() {
            counts[usize::try_from(y / side * across + x / side).unwrap()] += 1;
        }
        let shade = |&count: &u16| u8::from(count > 0) * shade::of_density(f32::from(count) / (side * side) as f32);
        assert_eq!(raster.shades(), counts.iter().map(shade).collect::<Vec<_>>(), "level {level}");
    }
}

#[test]
fn fates_are_put_into_words() {
    let told = |cells: &[(i64, i64)], rule, (x, y): (i64, i64)| {
        let explanation = explain(&universe(cells, rule), x, y).unwrap();
        format!("{}: {explanation}", explanation.fate())
    };
    let row = [(-1, 0), (0, 0), (1, 0)];
    let cross = [(-1, 0), (0, 0), (1, 0), (0, 1), (0, -1)];
    assert_eq!(
        told(&row, "Life", (0, 1)),
        "is born: It is dead, with 3 live neighbours. A cell is born with exactly 3."
    );
    assert!(told(&cross, "Life", (0, 0)).starts_with("dies of overcrowding: It is alive, with 4 live neighbours."));
    assert_eq!(told(&row, "B3/S13", (0, 0)), "dies: It is alive, with 2 live neighbours. A cell survives with 1 or 3.");
    assert!(told(&row, "Seeds", (0, 0)).ends_with("Under this rule no cell survives."));
    assert!(told(&row, "B3/S2-i34q", (0, 0)).ends_with("only in certain arrangements, and this is not one of them."));
    assert!(told(&row, "B3/S23:T3,3", (1, 0)).starts_with("survives: It is alive, with 2 live neighbours."));
    assert!(told(&row, "B3/S23:P3,3", (1, 0)).ends_with("Beyond the wall every cell is dead."));
}

#[test]
fn a_png_has_each_cell_in_its_place() {
    let style = print_style(10);
    let (width, height, pixels) = decode_png(&Film::still(&universe(&GLIDER, "Life")).png(&style).unwrap());
    assert_eq!((width, height), (71, 71));
    for (x, y) in (0..49).map(|at| (at % 7, at / 7)) {
        let alive = GLIDER.contains(&(x as i64 - 2, y as i64 - 2));
        assert_eq!(pixels[(y * 10 + 5) * width + x * 10 + 5], if alive { style.theme.live } else { style.theme.dead });
        assert_eq!(pixels[y * 10 * width + x * 10 + 5], style.theme.grid);
    }
}

#[test]
fn a_hexagon_has_six_sides_and_the_area_of_one() {
    let style = Style { grid_lines: false, ..print_style(100) };
    let film = Film::still(&universe(&[(0, 0)], "Hex Life"));
    let live = decode_png(&film.png(&style).unwrap()).2.iter().filter(|pixel| pixel.0[0] < 128).count();
    assert!(live.abs_diff(8660) < 120, "{live} pixels");
    let svg = film.svg(&style).unwrap();
    assert!(svg.contains(r#"d="M350.0 173.2 400.0 202.1 400.0 259.8 350.0 288.7 300.0 259.8 300.0 202.1z""#), "{svg}");
}

#[test]
fn an_svg_lists_runs_of_cells() {
    let svg = Film::still(&universe(&GLIDER, "Life")).svg(&print_style(2)).unwrap();
    assert!(svg.contains(r##"<path fill="#000000" d="M6 4h2v2h-2zM8 6h2v2h-2zM4 8h6v2h-6z"/>"##), "{svg}");
}

#[test]
fn a_gif_holds_each_generation_in_one_frame_of_view() {
    let style = Style { fps: 4.0, ..print_style(1) };
    let bytes = record(&mut universe(&GLIDER, "Life"), 5).gif(&style, |_| ControlFlow::Continue(())).unwrap();
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let live = |frame: &gif::Frame| {
        let cells = (0..).zip(frame.buffer.iter()).filter(|(_, shade)| (1..=32).contains(*shade));
        cells.map(|(at, _)| (at % 8 - 2, at / 8 - 2)).collect::<Vec<(i64, i64)>>()
    };
    assert_eq!((frames.len(), frames[0].width, frames[0].delay), (5, 8, 25));
    assert_eq!(live(&frames[0]), GLIDER);
    assert_eq!(live(&frames[4]), GLIDER.map(|(x, y)| (x + 1, y + 1)));
}

#[test]
fn a_gif_of_a_period_map_has_the_colours_of_its_legend() {
    let blinker = universe(&[(0, 0), (1, 0), (2, 0)], "Life");
    let film = Film::period_map(&crate::identify(&blinker).unwrap()).unwrap();
    let bytes = film.gif(&print_style(1), |_| ControlFlow::Continue(())).unwrap();
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let pixels = &decoder.read_next_frame().unwrap().unwrap().buffer;
    let count = |color: Color| pixels.iter().filter(|&&pixel| palette[usize::from(pixel)] == color.0).count();
    assert_eq!(Vec::from_iter(film.legend().iter().map(|&(period, color)| (period, count(color)))), [(2, 4), (1, 1)]);
}

#[test]
fn cells_age_and_leave_trails() {
    let film = record(&mut universe(&[(0, 1), (1, 1), (2, 1)], "Life"), 2);
    let raster = film.raster(&Window::new(0, 0, 0, 3, 3).unwrap());
    let theme = Theme::default();
    let color = |at: usize, theme: &Theme| raster.palette(theme)[usize::from(raster.shades()[at])];
    assert_eq!([0, 1, 4].map(|at| color(at, &theme)), [theme.dead, theme.accent, theme.live]);
    assert_ne!(color(3, &theme), theme.dead);
    let plain = Theme { age: false, trails: false, ..theme };
    assert_eq!([1, 3].map(|at| color(at, &plain)), [theme.live, theme.dead]);
}

#[test]
fn in_space_time_a_block_stands_and_a_glider_leans() {
    let lean = |cells: &[(i64, i64)]| {
        let viewpoint = Viewpoint { turn: 0.0, tilt: 0.0, depth: 40, width: 200, height: 200, zoom: 1.0 };
        let image = record(&mut universe(cells, "Life"), 40).spacetime(&Style::default(), &viewpoint).unwrap();
        let left_edge = |rows: std::ops::Range<usize>| {
            rows.filter_map(|y| image.pixels()[y * 200..][..200].iter().position(|&pixel| pixel > 3)).min().unwrap()
        };
        left_edge(20..40) as i64 - left_edge(164..184) as i64
    };
    assert_eq!(lean(&[(0, 0), (1, 0), (0, 1), (1, 1)]), 0);
    // 144 pixels are 32 generations, in which a glider goes 8 cells.
    assert!((31..=41).contains(&lean(&GLIDER)), "{}", lean(&GLIDER));
}

#[test]
fn space_time_shows_the_states_that_the_rule_calls_live() {
    let is_drawn = |rule: &str| {
        let film = Film::new(vec![Pattern::from_states([(0, 0, 2)])], rule.parse().unwrap(), Topology::plane());
        let viewpoint = Viewpoint { width: 100, height: 100, ..Viewpoint::default() };
        film.spacetime(&Style::default(), &viewpoint).unwrap().pixels().iter().any(|&pixel| pixel > 3)
    };
    assert_eq!(["WireWorld", "/2/3"].map(is_drawn), [true, false]);
}

#[test]
fn vast_patterns_fit_and_vast_pictures_are_refused() {
    let pattern = Pattern::from_cells([(0, 0)]).with_cell(BigInt::from(1) << 500, 7, 1).unwrap();
    let film = Film::new(vec![pattern], Rule::life(), Topology::plane());
    let (width, _, pixels) = decode_png(&film.png(&Style::default()).unwrap());
    assert!(width <= 1024 && pixels.iter().any(|&pixel| pixel != Theme::default().dead));
    assert_eq!(film.png(&print_style(1)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn every_kind_of_picture_keeps_to_the_memory_budget() {
    let film = Film::new(vec![Pattern::soup(300, 300, 0.5, 0, u64::MAX).unwrap()], Rule::life(), Topology::plane());
    for (memory, refusal) in [(1 << 20, Some(ErrorKind::Limit)), (16 << 20, None)] {
        let style = Style { memory, ..Style::default() };
        let pictures = [
            film.png(&style),
            film.svg(&style).map(String::into_bytes),
            film.gif(&style, |_| ControlFlow::Continue(())),
            film.spacetime_png(&style, &Viewpoint::default()),
        ];
        assert_eq!(pictures.map(|picture| picture.err().map(|error| error.kind())), [refusal; 4]);
    }
}
