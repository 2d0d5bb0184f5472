//! The past of one board, for stepping back, scrubbing and graphs.

use std::sync::Arc;

use super::board::Board;
use super::graph_thinning::extremes;
use super::keyframe::{GraphPoint, Keyframe};
use crate::{BigInt, Pattern};

/// Past these, the older half is thinned out.
const MOST_KEYFRAMES: usize = 1024;
const MOST_POINTS: usize = 16384;
/// Each keeps up to eleven points, so that they add up to well under half of `MOST_POINTS`.
const THINNED_STRETCHES: u32 = 512;

/// Keyframes in order of generation. The first and every origin are always kept, so any generation between two of them
/// can be computed again. A clone shares all of them.
#[derive(Clone)]
pub struct Timeline {
    /// Stays the same through edits and runs, and differs for each board that is opened.
    pub lineage: u64,
    keyframes: Vec<Arc<Keyframe>>,
    /// The graph outlasts the keyframes that it was measured on.
    points: Vec<Arc<GraphPoint>>,
    /// One of the keyframes; or, in a past that had another rule, that keyframe's cells under the present rule.
    present: Arc<Keyframe>,
}

impl Timeline {
    pub fn new(start: Arc<Keyframe>) -> Self {
        Self {
            lineage: start.serial,
            points: vec![start.point.clone()],
            keyframes: vec![start.clone()],
            present: start,
        }
    }

    pub fn present(&self) -> &Arc<Keyframe> {
        &self.present
    }

    pub fn keyframes(&self) -> &[Arc<Keyframe>] {
        &self.keyframes
    }

    /// The place of the last keyframe at or before a generation.
    pub fn position_of(&self, generation: &BigInt) -> Option<usize> {
        self.keyframes.partition_point(|keyframe| keyframe.generation() <= generation).checked_sub(1)
    }

    pub fn position(&self) -> usize {
        self.position_of(self.present.generation()).expect("the present is not before the start")
    }

    /// The start, and each edit or change of rule that was made between it and the present.
    pub fn origins(&self) -> impl Iterator<Item = &Board> {
        let past = self.keyframes.iter().take_while(|keyframe| keyframe.generation() < self.present.generation());
        let origins = past.enumerate().filter(|(place, keyframe)| *place == 0 || keyframe.is_origin());
        origins.map(|(_, keyframe)| &keyframe.board)
    }

    /// The graph before the present.
    pub fn past_points(&self) -> &[Arc<GraphPoint>] {
        &self.points[..self.points.partition_point(|point| point.generation < *self.present.generation())]
    }

    /// The cells of up to `count` keyframes that end with the present, as far back as `suits` accepts each gap.
    pub fn recent(&self, count: usize, suits: impl FnMut(&BigInt) -> bool) -> Vec<Pattern> {
        let past = &self.keyframes[..=self.position()];
        let gaps = past.windows(2).rev().map(|pair| pair[1].generation() - pair[0].generation());
        let earlier = gaps.take(count.saturating_sub(1)).take_while(suits).count();
        let keyframes = past[past.len() - 1 - earlier..past.len() - 1].iter().chain([&self.present]);
        keyframes.map(|keyframe| keyframe.board.pattern.clone()).collect()
    }

    /// Like [`Timeline::recent`], with gaps that are all the same.
    pub fn evenly_spaced(&self, count: usize, widest_gap: &BigInt) -> Vec<Pattern> {
        let mut spacing = None;
        self.recent(count, |gap| gap <= widest_gap && gap == spacing.get_or_insert_with(|| gap.clone()))
    }

    /// The first generation, of those from `from` to the present, that could have a keyframe and has none.
    pub fn first_gap(&self, from: &BigInt) -> Option<BigInt> {
        let past = &self.keyframes[self.position_of(from).unwrap_or(0).min(self.position())..=self.position()];
        past.windows(2).find_map(|pair| {
            Some((pair[0].generation() + 1u8).max(from.clone())).filter(|missing| missing < pair[1].generation())
        })
    }

    /// Makes an origin the present. What was to follow no longer does.
    pub fn rewrite(&mut self, origin: Arc<Keyframe>) {
        self.forget_after(origin.generation());
        self.insert(origin.clone());
        self.present = origin;
    }

    /// Moves on to a keyframe that was computed from the present.
    pub fn advance(&mut self, keyframe: Arc<Keyframe>) {
        let position = self.position();
        let branches_off = !Arc::ptr_eq(&self.keyframes[position], &self.present);
        if branches_off || self.keyframes[position + 1..].iter().any(|later| later.is_origin()) {
            self.rewrite(self.present.clone());
        }
        self.insert(keyframe.clone());
        self.present = keyframe;
        if self.keyframes.iter().filter(|keyframe| !keyframe.is_origin()).count() > MOST_KEYFRAMES {
            self.thin(self.keyframes.len() / 2);
        }
        if self.points.len() > MOST_POINTS {
            let thinned = extremes(&self.points[..MOST_POINTS / 2], THINNED_STRETCHES);
            self.points.splice(..MOST_POINTS / 2, thinned);
        }
    }

    /// Goes to a keyframe of the past, which is to be shown as `present`.
    pub fn revisit(&mut self, keyframe: Arc<Keyframe>, present: Arc<Keyframe>) {
        self.insert(keyframe);
        self.present = present;
    }

    /// Drops every other one of the first `count` keyframes, of those that can be computed again. It says if any went.
    pub fn thin(&mut self, count: usize) -> bool {
        let before = self.keyframes.len();
        let present = self.position();
        let mut places = 0..;
        let mut drop_next = false;
        self.keyframes.retain(|keyframe| {
            let place = places.next().unwrap_or(0);
            let spare = (1..count).contains(&place) && place != present && !keyframe.is_origin();
            drop_next ^= spare;
            !(spare && drop_next)
        });
        self.keyframes.len() < before
    }

    /// Gives up the keyframe furthest from the present, for good. It says if there was one.
    pub fn shorten(&mut self) -> bool {
        match (self.position(), self.keyframes.len()) {
            (_, 1) => return false,
            (0, length) => self.forget_after(self.keyframes[length - 2].clone().generation()),
            _ => drop(self.keyframes.remove(0)),
        }
        true
    }

    fn forget_after(&mut self, generation: &BigInt) {
        self.keyframes.truncate(self.keyframes.partition_point(|keyframe| keyframe.generation() <= generation));
        self.points.truncate(self.points.partition_point(|point| point.generation <= *generation));
    }

    /// Adds a keyframe that was computed from the one before it.
    pub fn insert(&mut self, keyframe: Arc<Keyframe>) {
        put(&mut self.points, keyframe.point.clone(), |point| &point.generation);
        put(&mut self.keyframes, keyframe, Keyframe::generation);
    }
}

/// Puts an item into a sorted list, in place of any of the same generation.
fn put<T>(list: &mut Vec<Arc<T>>, item: Arc<T>, generation: fn(&T) -> &BigInt) {
    match list.binary_search_by(|listed| generation(listed).cmp(generation(&item))) {
        Ok(place) => list[place] = item,
        Err(place) => list.insert(place, item),
    }
}
