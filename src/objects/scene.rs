//! A whole scene as clusters, and the proof that they will leave each other alone for ever.

use rustc_hash::{FxHashMap, FxHashSet};

use super::disjoint_sets::DisjointSets;
use super::{Cell, Cluster, Motion, Part, Phase, Recognizer};
use crate::work::Progress;
use crate::{Edges, Result, Topology};

/// The cells of one generation, sorted by what they do in a window of the generations that follow.
pub(crate) struct Scene {
    /// Each repeats within the window, and touches nothing else during it.
    pub clusters: Vec<Cluster>,
    /// The groups of cells that do not repeat.
    pub aperiodic: Vec<Vec<Cell>>,
    pub window: u64,
    topology: Topology,
}

impl Scene {
    /// All the cells as one cluster. This suits a loop in which each glider takes the place of the next.
    pub fn whole(cluster: Cluster, period: u64, topology: Topology) -> Self {
        Self { clusters: vec![cluster], aperiodic: Vec::new(), window: period, topology }
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        self.clusters.iter().flat_map(Cluster::parts)
    }

    /// The aperiodic cells, as one list.
    pub fn aperiodic_cells(&self) -> Vec<Cell> {
        let mut cells = self.aperiodic.concat();
        cells.sort_unstable();
        cells
    }

    /// The motion of the whole, if all of it keeps pace.
    pub fn motion(&self) -> Option<Motion> {
        let mut motions = self.clusters.iter().map(Cluster::motion);
        let first = motions.next()?;
        motions.try_fold(first, Motion::with)
    }

    /// The generations after which every cluster is in the same phase again.
    pub fn period(&self) -> Option<u64> {
        self.clusters.iter().map(|cluster| cluster.motion().period).try_fold(1, Motion::common_period)
    }

    /// Whether it is certain that every cluster goes on repeating.
    pub fn is_settled(&self) -> bool {
        let finite = [self.topology.width(), self.topology.height()].map(|side| side.is_some());
        let runs_into_edge = |Motion { dx, dy, .. }| {
            self.topology.edges() != Edges::Wrap && ((finite[0] && dx != 0) || (finite[1] && dy != 0))
        };
        if !self.aperiodic.is_empty() || self.clusters.iter().map(Cluster::motion).any(runs_into_edge) {
            return false;
        }
        // Two clusters that keep pace, and repeat together within the window, have shown all that they will do.
        let seen_together = |a: Motion, b| a.with(b).is_some_and(|both| both.period <= self.window);
        let mut tracks: Vec<_> = self.clusters.iter().map(|it| (it.motion(), it.track().spread(finite))).collect();
        tracks.sort_by_key(|(motion, _)| (motion.period, motion.dx, motion.dy));
        let kinds: Vec<_> = tracks.chunk_by(|a, b| a.0 == b.0).collect();
        kinds.iter().enumerate().all(|(index, these)| {
            kinds[..index]
                .iter()
                .filter(|those| !seen_together(these[0].0, those[0].0))
                .all(|those| these.iter().all(|(_, this)| those.iter().all(|(_, that)| !this.meets(that, self.window))))
        })
    }
}

/// When cells count as affecting each other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contact {
    /// They share a neighbour. Cells that never do are sure to ignore each other.
    SharedNeighbor,
    /// They make a live cell together, or crowd a dead one. It cuts up a close trail of objects, but proves nothing.
    Close,
}

/// Some cells at the start of the window, and their descendants at its end.
#[derive(Default)]
struct Group {
    start: Phase,
    end: Vec<Cell>,
}

impl Recognizer {
    pub async fn scene(&mut self, start: &Phase, window: u64, progress: &mut Progress<'_>) -> Result<Scene> {
        self.scene_by(Contact::SharedNeighbor, start, window, progress).await
    }

    pub async fn scene_by(
        &mut self,
        contact: Contact,
        start: &Phase,
        window: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Scene> {
        let mut clusters = Vec::new();
        let mut rest = Vec::new();
        for group in self.independent_groups(contact, start, window, progress).await? {
            progress.report(&()).await?;
            match self.cluster(&group.start, window, progress).await? {
                Some(cluster) => clusters.push(cluster),
                None => rest.push(group),
            }
        }
        if rest.iter().any(|group| group.end.is_empty()) {
            clusters.extend(self.reunite_sparks(&mut rest, window, progress).await?);
        }
        let aperiodic = rest.into_iter().map(|group| group.start.cells).filter(|cells| !cells.is_empty()).collect();
        Ok(Scene { clusters, aperiodic, window, topology: self.grid.world.topology })
    }

    /// Splits the cells into groups whose descendants have no contact for `window` generations.
    async fn independent_groups(
        &self,
        contact: Contact,
        start: &Phase,
        window: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<Group>> {
        let mut groups = DisjointSets::new(start.cells.len());
        let mut cells = start.cells.clone();
        let mut ancestors: Vec<u32> = (0..cells.len() as u32).collect();
        for age in 0..window {
            progress.report(&()).await?;
            let mut next_ancestors = Vec::with_capacity(ancestors.len() + 8);
            cells = self.grid.step_with(&cells, start.odd ^ (age % 2 == 1), |sight, lives| {
                if contact == Contact::SharedNeighbor || lives || sight.center.is_some() || sight.neighbors.len() > 3 {
                    let ancestor = groups.join(sight.cells().map(|index| ancestors[index]));
                    next_ancestors.extend(ancestor.filter(|_| lives));
                }
            });
            ancestors = next_ancestors;
        }
        let empty = |_| Group { start: Phase { cells: Vec::new(), odd: start.odd }, end: Vec::new() };
        let mut by_least: Vec<Group> = start.cells.iter().map(empty).collect();
        (0..).zip(&start.cells).for_each(|(index, &cell)| by_least[groups.find(index) as usize].start.cells.push(cell));
        ancestors.into_iter().zip(cells).for_each(|(index, cell)| by_least[groups.find(index) as usize].end.push(cell));
        by_least.retain(|group| !group.start.cells.is_empty());
        Ok(by_least)
    }

    /// A spark that has left its object dies as a group of its own, and the object does not repeat without it. But the
    /// object has made new sparks by the end of the window, and winding it back shows which are its own.
    async fn reunite_sparks(
        &mut self,
        groups: &mut [Group],
        window: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<Cluster>> {
        let members = (0..).zip(&*groups).flat_map(|(at, group)| group.start.cells.iter().map(move |&cell| (cell, at)));
        let group_of: FxHashMap<Cell, usize> = members.collect();
        let odd = groups[0].start.odd;
        let mut clusters = Vec::new();
        for index in 0..groups.len() {
            let end = Phase { cells: std::mem::take(&mut groups[index].end), odd: odd ^ (window % 2 == 1) };
            let repeating = if end.cells.is_empty() { None } else { self.cluster(&end, window, progress).await? };
            let Some(Motion { period, dx, dy }) = repeating.map(|cluster| cluster.motion()) else { continue };
            let periods = window.div_ceil(period);
            let later = self.advance(end, periods * period - window, progress).await?;
            let cells = Vec::from_iter(later.iter().map(|cell| cell.moved(-dx * periods as i64, -dy * periods as i64)));
            let parts: Option<FxHashSet<usize>> = cells.iter().map(|cell| group_of.get(cell).copied()).collect();
            if let Some(parts) = parts
                && parts.iter().map(|&part| groups[part].start.cells.len()).sum::<usize>() == cells.len()
                && let Some(cluster) = self.cluster(&Phase { cells, odd }, window, progress).await?
            {
                clusters.push(cluster);
                parts.into_iter().for_each(|part| groups[part] = Group::default());
            }
        }
        Ok(clusters)
    }
}
