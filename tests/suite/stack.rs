//! The tallest trees, on a stack as small as that of a program's main thread on Windows.

use gliderlab::render::{Film, Style, Viewpoint};
use gliderlab::{BigInt, Format, Pattern, PatternFile, ReadOptions, Rect, Transform, Universe, WriteOptions};

use crate::support::advanced;

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

fn saved_and_read(universe: &Universe) -> Universe {
    let mut options = WriteOptions::default();
    options.format = Some(Format::Macrocell);
    let mut text = Vec::new();
    PatternFile::from_universe(universe).write(&mut text, &options).unwrap();
    PatternFile::read(text.as_slice(), &ReadOptions::default()).unwrap().into_universe().unwrap()
}

#[test]
fn a_gun_is_run_saved_and_drawn_at_the_end_of_time() {
    on_small_stack(|| {
        let far = advanced("gosper-gun", "Life", BigInt::from(1) << 1023);
        let mut resumed = saved_and_read(&far);
        assert!(resumed.pattern() == far.pattern());
        resumed.advance(30).unwrap();
        assert_eq!(resumed.population(), far.population() + 5);
        let film = Film::still(&resumed);
        assert!(
            film.png(&Style::default()).is_ok() && film.spacetime(&Style::default(), &Viewpoint::default()).is_ok()
        );
    });
}

#[test]
fn the_algebra_of_patterns_spans_the_world() {
    on_small_stack(|| {
        let reach = (BigInt::from(1) << 1023u32) - 9u8;
        let pair = Pattern::from_states([(0, 0, 1), (1, 0, 200)]);
        let corners = pair.shift(&reach * -1, &reach * -1).unwrap().union(&pair.shift(reach.clone(), 3).unwrap());
        let both = corners.union(&corners.transform(Transform::TurnHalf));
        assert_eq!((both.population(), both.max_state()), (8.into(), 200));
        assert!(both.intersection(&corners) == corners && both.difference(&corners).population() == 4.into());
        assert!(both.crop(&Rect::new(reach.clone(), 3, 5, 5)) == pair.shift(reach, 3).unwrap());

        let mut universe = Universe::new(both, "/2/201".parse().unwrap(), Default::default()).unwrap();
        universe.advance(1).unwrap();
        assert_eq!(saved_and_read(&universe).pattern().in_state(2).population(), 4.into());
    });
}
