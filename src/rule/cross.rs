//! A whole family of rules that exists only in tests, and shows that a new one needs no change outside this folder.
//!
//! In `Cross2`, a cell's next state is the sum of those up to two steps along its row and column, modulo 3. So it has
//! range 2, and its state 2 is as alive as its state 1.

use std::fmt;

use super::{Capabilities, Offset};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct CrossRule(Vec<Offset>);

impl CrossRule {
    pub fn parse(text: &str) -> Option<Self> {
        let range = text.strip_prefix("Cross")?.parse().ok()?;
        Some(Self((1..=range).flat_map(|step: i64| [(step, 0), (-step, 0), (0, step), (0, -step)]).collect()))
    }
}

impl Capabilities for CrossRule {
    fn states(&self) -> u16 {
        3
    }

    fn offsets(&self) -> &[Offset] {
        &self.0
    }

    fn next_state(&self, _: u8, neighbors: &[u8]) -> u8 {
        neighbors.iter().sum::<u8>() % 3
    }

    fn describe(&self) -> String {
        "A cell becomes the sum of its cross, modulo 3.".into()
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        (state == 2).then_some([1, 2, 3])
    }
}

impl fmt::Display for CrossRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cross{}", self.range())
    }
}

#[cfg(test)]
mod tests {
    use crate::render::{Color, Film, Raster, Style, Theme, Window};
    use crate::*;

    fn universe(grid: &str, cells: &[(i64, i64, u8)]) -> Universe {
        let pattern = Pattern::from_states(cells.iter().copied());
        Universe::new(pattern, "Cross2".parse().unwrap(), grid.parse().unwrap()).unwrap()
    }

    fn cross(arm: i64, state: u8) -> Pattern {
        Pattern::from_states([-2 * arm, -arm, arm, 2 * arm].into_iter().flat_map(|at| [(at, 0, state), (0, at, state)]))
    }

    #[test]
    fn it_runs_on_the_plane_and_across_edges() {
        // Modulo 3, the cube of a sum is the sum of the cubes. So three generations give the first again, spread out.
        let mut plane = universe("", &[(0, 0, 2)]);
        plane.advance(9).unwrap();
        assert_eq!((plane.pattern(), plane.engine()), (cross(9, 2), Engine::Reference));

        let after_one = |grid| {
            let mut board = universe(grid, &[(-1, 0, 1)]);
            board.advance(1).unwrap();
            [-1, 0, 1].map(|x| board.pattern().get(x, 0))
        };
        assert_eq!([":P3,9", ":T3,9"].map(after_one), [[0, 1, 1], [0, 2, 2]]);

        let mut cells = [0, 0, 0, 2];
        let mut array = BoardStepper::new(plane.rule().clone(), Edges::Dead, 4, 1, &Options::default()).unwrap();
        array.step(&mut cells, 1).unwrap();
        assert_eq!(cells, [0, 2, 2, 0]);
    }

    #[test]
    fn it_is_saved_and_read_back() {
        let mut start = universe(":T20,20", &[(0, 0, 2), (1, 1, 1)]);
        start.advance(2).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let mut text = Vec::new();
            let options = WriteOptions { format: Some(format), ..WriteOptions::default() };
            PatternFile::from_universe(&start).write(&mut text, &options).unwrap();
            let read = PatternFile::read(&text[..], &ReadOptions::default()).unwrap().into_universe().unwrap();
            assert_eq!(
                (read.rule(), read.topology(), read.pattern()),
                (start.rule(), start.topology(), start.pattern())
            );
        }
    }

    #[test]
    fn it_is_explained_and_drawn() {
        let board = universe(":T8,8", &[(-4, 0, 2)]);
        let why = explain(&board, 2, 0).unwrap();
        assert_eq!((why.fate(), why.next_state(), why.neighbors().len()), (Fate::IsBorn, 2, 8));
        assert!(why.neighbors().contains(&((-4).into(), 0.into(), true)));
        assert!(why.to_string().ends_with("will be in state 2. Some of its neighbours lie across the edge."), "{why}");

        let window = Window::new(-4, 0, 0, 8, 1).unwrap();
        let fates = Raster::of_fates(&board, &window);
        assert!(fates.shades().iter().map(|&shade| shade != 0).eq([1, 1, 1, 0, 0, 0, 1, 1].map(|lit| lit == 1)));
        assert_eq!(fates.palette(&Theme::default())[usize::from(fates.shades()[0])], Color::of_fate(Fate::Dies));
        assert!(Film::still(&board).svg(&Style::default()).unwrap().contains("#010203"));
    }

    #[test]
    fn what_needs_a_table_of_blocks_refuses_it() {
        let mut plane = universe("", &[(0, 0, 1)]);
        let refusal = plane.set_options(Options { engine: Engine::HashLife, ..Options::default() }).unwrap_err();
        assert_eq!(refusal.to_string(), "the hashlife engine cannot run Cross2; use auto");
        let twisted = Universe::new(Pattern::default(), plane.rule().clone(), ":K8*,8".parse().unwrap());
        assert_eq!(twisted.unwrap_err().kind(), ErrorKind::Unsupported);
        assert_eq!((plane.rule().counts(), plane.rule().to_map()), (None, "Cross2".into()));
    }
}
