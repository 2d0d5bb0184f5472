//! The past of one board, for stepping back, scrubbing and graphs.

use std::sync::Arc;

use crate::{BigInt, Pattern};

use super::graph::Point;
use super::moment::Moment;

/// Past these, the older half is thinned out.
const MOST_MOMENTS: usize = 1024;
const MOST_POINTS: usize = 16384;

/// Moments in order of generation. The first and every origin are always kept, so any generation between two moments
/// can be computed again. A clone shares all of them.
#[derive(Clone)]
pub struct Timeline {
    moments: Vec<Arc<Moment>>,
    /// The graph outlasts the moments that it was measured on.
    points: Vec<Arc<Point>>,
    /// One of the moments; or, in a past that had another rule, that moment's cells under the rule of today.
    present: Arc<Moment>,
}

impl Timeline {
    pub fn new(start: Arc<Moment>) -> Self {
        Self { points: vec![start.point.clone()], moments: vec![start.clone()], present: start }
    }

    pub fn present(&self) -> &Arc<Moment> {
        &self.present
    }

    pub fn moments(&self) -> &[Arc<Moment>] {
        &self.moments
    }

    /// The place of the last moment at or before a generation.
    pub fn position_of(&self, generation: &BigInt) -> Option<usize> {
        self.moments.partition_point(|moment| moment.generation() <= generation).checked_sub(1)
    }

    pub fn position(&self) -> usize {
        self.position_of(self.present.generation()).expect("the present is not before the start")
    }

    /// The graph up to the present.
    pub fn points(&self) -> impl Iterator<Item = &Point> + Clone {
        let past = self.points.partition_point(|point| point.generation < *self.present.generation());
        self.points[..past].iter().chain([&self.present.point]).map(Arc::as_ref)
    }

    /// The cells of up to `count` moments that end with the present, evenly spaced and at most `widest_gap` apart.
    pub fn recent(&self, count: usize, widest_gap: &BigInt) -> Vec<Pattern> {
        let past = &self.moments[..=self.position()];
        let mut gaps = past.windows(2).rev().map(|pair| pair[1].generation() - pair[0].generation()).peekable();
        let spacing = gaps.peek().filter(|&gap| gap <= widest_gap).cloned();
        let earlier = gaps.take(count.saturating_sub(1)).take_while(|gap| Some(gap) == spacing.as_ref()).count();
        let moments = past[past.len() - 1 - earlier..past.len() - 1].iter().chain([&self.present]);
        moments.map(|moment| moment.scene.pattern.clone()).collect()
    }

    /// The first generation, of those from `from` to the present, that could have a moment and has none.
    pub fn first_gap(&self, from: &BigInt) -> Option<BigInt> {
        let past = &self.moments[self.position_of(from).unwrap_or(0).min(self.position())..=self.position()];
        past.windows(2).find_map(|pair| {
            Some((pair[0].generation() + 1u8).max(from.clone())).filter(|missing| missing < pair[1].generation())
        })
    }

    /// Makes an origin the present. What was to follow no longer does.
    pub fn rewrite(&mut self, origin: Arc<Moment>) {
        self.forget_after(origin.generation());
        self.insert(origin.clone());
        self.present = origin;
    }

    /// Moves on to a moment that was computed from the present.
    pub fn advance(&mut self, moment: Arc<Moment>) {
        let position = self.position();
        let branches_off = !Arc::ptr_eq(&self.moments[position], &self.present);
        if branches_off || self.moments[position + 1..].iter().any(|later| later.is_origin()) {
            self.rewrite(self.present.clone());
        }
        self.insert(moment.clone());
        self.present = moment;
        if self.moments.iter().filter(|moment| !moment.is_origin()).count() > MOST_MOMENTS {
            self.thin(self.moments.len() / 2);
        }
        if self.points.len() > MOST_POINTS {
            let mut places = 0..;
            self.points.retain(|_| places.next().is_some_and(|place| place % 2 == 0 || place > MOST_POINTS / 2));
        }
    }

    /// Goes to a moment of the past, which is to be shown as `present`.
    pub fn revisit(&mut self, moment: Arc<Moment>, present: Arc<Moment>) {
        self.insert(moment);
        self.present = present;
    }

    /// Drops every other one of the first `count` moments, of those that can be computed again. It says if any went.
    pub fn thin(&mut self, count: usize) -> bool {
        let before = self.moments.len();
        let present = self.position();
        let mut places = 0..;
        let mut drop_next = false;
        self.moments.retain(|moment| {
            let place = places.next().unwrap_or(0);
            let spare = (1..count).contains(&place) && place != present && !moment.is_origin();
            drop_next ^= spare;
            !(spare && drop_next)
        });
        self.moments.len() < before
    }

    /// Gives up the moment furthest from the present, for good. It says if there was one.
    pub fn shorten(&mut self) -> bool {
        match (self.position(), self.moments.len()) {
            (_, 1) => return false,
            (0, length) => self.forget_after(self.moments[length - 2].clone().generation()),
            _ => drop(self.moments.remove(0)),
        }
        true
    }

    fn forget_after(&mut self, generation: &BigInt) {
        self.moments.truncate(self.moments.partition_point(|moment| moment.generation() <= generation));
        self.points.truncate(self.points.partition_point(|point| point.generation <= *generation));
    }

    /// Adds a moment that was computed from the one before it.
    pub fn insert(&mut self, moment: Arc<Moment>) {
        put(&mut self.points, moment.point.clone(), |point| &point.generation);
        put(&mut self.moments, moment, Moment::generation);
    }
}

/// Puts an item into a sorted list, in place of any of the same generation.
fn put<T>(list: &mut Vec<Arc<T>>, item: Arc<T>, generation: fn(&T) -> &BigInt) {
    match list.binary_search_by(|listed| generation(listed).cmp(generation(&item))) {
        Ok(place) => list[place] = item,
        Err(place) => list.insert(place, item),
    }
}
