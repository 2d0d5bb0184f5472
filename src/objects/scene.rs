//! A whole scene as clusters, and the proof that they will leave each other alone for ever.

use rustc_hash::{FxHashMap, FxHashSet};

use super::disjoint_sets::DisjointSets;
use super::{Cell, Cluster, Motion, Part, Recognizer};
use crate::work::Progress;
use crate::{Edges, Result, Topology};

/// The cells of one generation, sorted by what they do in a window of the generations that follow.
pub(crate) struct Scene {
    /// Each repeats within the window, and touches nothing else during it.
    pub clusters: Vec<Cluster>,
    /// The groups of cells that do not repeat.
    pub aperiodic: Vec<Vec<Cell>>,
    window: u64,
    topology: Topology,
}

impl Scene {
    pub async fn new(
        recognizer: &mut Recognizer,
        cells: &[Cell],
        odd: bool,
        window: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Self> {
        let mut scene =
            Self { clusters: Vec::new(), aperiodic: Vec::new(), window, topology: recognizer.grid.world.topology };
        let mut aperiodic = Vec::new();
        for group in independent_groups(recognizer, cells, odd, window, progress).await? {
            progress.report(&()).await?;
            match recognizer.recognize(&group.start, odd, window, progress).await? {
                Some(cluster) => scene.clusters.push(cluster),
                None => aperiodic.push(group),
            }
        }
        if aperiodic.iter().any(|group| group.end.is_empty()) {
            scene.reunite_sparks(recognizer, &mut aperiodic, odd, progress).await?;
        }
        scene.aperiodic = aperiodic.into_iter().map(|group| group.start).filter(|cells| !cells.is_empty()).collect();
        Ok(scene)
    }

    /// All the cells as one cluster. This suits a loop in which each glider takes the place of the next.
    pub fn whole(cluster: Cluster, period: u64, topology: Topology) -> Self {
        Self { clusters: vec![cluster], aperiodic: Vec::new(), window: period, topology }
    }

    /// A spark that has left its object dies as a group of its own, and the object does not repeat without it. But the
    /// object has made new sparks by the end of the window, and winding it back shows which are its own.
    async fn reunite_sparks(
        &mut self,
        recognizer: &mut Recognizer,
        groups: &mut [Group],
        odd: bool,
        progress: &mut Progress<'_>,
    ) -> Result<()> {
        let members =
            groups.iter().enumerate().flat_map(|(index, group)| group.start.iter().map(move |&cell| (cell, index)));
        let group_of: FxHashMap<Cell, usize> = members.collect();
        let window = self.window;
        let odd_at_end = odd ^ (self.window % 2 == 1);
        for index in 0..groups.len() {
            let end = std::mem::take(&mut groups[index].end);
            let repeating =
                if end.is_empty() { None } else { recognizer.recognize(&end, odd_at_end, window, progress).await? };
            let Some(Motion { period, dx, dy }) = repeating.map(|cluster| cluster.motion()) else { continue };
            let periods = window.div_ceil(period);
            let later = recognizer.advance(end, odd_at_end, periods * period - window, progress).await?;
            let whole: Vec<Cell> =
                later.iter().map(|cell| cell.moved(-dx * periods as i64, -dy * periods as i64)).collect();
            let parts: Option<FxHashSet<usize>> = whole.iter().map(|cell| group_of.get(cell).copied()).collect();
            if let Some(parts) = parts
                && parts.iter().map(|&part| groups[part].start.len()).sum::<usize>() == whole.len()
                && let Some(cluster) = recognizer.recognize(&whole, odd, window, progress).await?
            {
                self.clusters.push(cluster);
                parts.into_iter().for_each(|part| groups[part] = Group::default());
            }
        }
        Ok(())
    }

    pub fn window(&self) -> u64 {
        self.window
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

/// Some cells at the start of the window, and their descendants at its end.
#[derive(Default)]
struct Group {
    start: Vec<Cell>,
    end: Vec<Cell>,
}

/// Splits the cells into groups whose descendants share no neighbour for `window` generations.
async fn independent_groups(
    recognizer: &Recognizer,
    start: &[Cell],
    odd: bool,
    window: u64,
    progress: &mut Progress<'_>,
) -> Result<Vec<Group>> {
    let mut groups = DisjointSets::new(start.len());
    let mut cells = start.to_vec();
    let mut ancestors: Vec<u32> = (0..cells.len() as u32).collect();
    for age in 0..window {
        progress.report(&()).await?;
        let mut next_ancestors = Vec::with_capacity(ancestors.len() + 8);
        cells = recognizer.grid.step_with(&cells, odd ^ (age % 2 == 1), |sight, lives| {
            let ancestor = groups.join(sight.cells().map(|index| ancestors[index]));
            next_ancestors.extend(ancestor.filter(|_| lives));
        });
        ancestors = next_ancestors;
    }
    let mut by_least: Vec<Group> = start.iter().map(|_| Group::default()).collect();
    (0..).zip(start).for_each(|(index, &cell)| by_least[groups.find(index) as usize].start.push(cell));
    ancestors.into_iter().zip(cells).for_each(|(index, cell)| by_least[groups.find(index) as usize].end.push(cell));
    by_least.retain(|group| !group.start.is_empty());
    Ok(by_least)
}
