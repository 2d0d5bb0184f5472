//! A generation that the history has stored, with what was measured of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::board::{Board, next_serial};
use crate::{BigInt, Measures, Meter, Rect, Topology, Turnover};

/// The bytes that a keyframe takes besides its cells, with its point on the graph.
const OVERHEAD: u64 = 600;
/// Larger boards are measured for complexity only while the graphs are open.
const ALWAYS_MEASURED: u64 = 1 << 17;

/// The bytes that a history's keyframes hold. Each adds its own when it is made, and takes them off when it is dropped.
pub type MemoryCounter = Arc<AtomicU64>;

pub struct Keyframe {
    pub serial: u64,
    pub board: Board,
    pub bounds: Option<Rect>,
    pub point: Arc<GraphPoint>,
    bytes: u64,
    memory: MemoryCounter,
}

impl Keyframe {
    pub fn new(board: Board, turnover: Option<Turnover>, graph_is_open: bool, memory: &MemoryCounter) -> Arc<Self> {
        let cells = board.topology.width().zip(board.topology.height()).map(|(width, height)| width * height);
        let meter =
            cells.filter(|&cells| graph_is_open || cells <= ALWAYS_MEASURED).and_then(|_| meter(board.topology));
        let point = Arc::new(GraphPoint {
            generation: board.generation.clone(),
            population: board.pattern.population(),
            turnover,
            measures: meter.map(|meter| meter.measure(&board.pattern)),
        });
        let bytes = board.pattern.memory() + OVERHEAD;
        memory.fetch_add(bytes, Ordering::Relaxed);
        let bounds = board.pattern.bounds();
        Arc::new(Self { serial: next_serial(), board, bounds, point, bytes, memory: memory.clone() })
    }

    pub fn generation(&self) -> &BigInt {
        &self.board.generation
    }

    pub fn is_origin(&self) -> bool {
        self.board.is_origin()
    }
}

impl Drop for Keyframe {
    fn drop(&mut self) {
        self.memory.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

pub struct GraphPoint {
    pub generation: BigInt,
    pub population: BigInt,
    /// The births and deaths that led here from the generation before, if that was seen.
    pub turnover: Option<Turnover>,
    pub measures: Option<Measures>,
}

/// A meter takes milliseconds to make, so the latest few are kept.
fn meter(grid: Topology) -> Option<Arc<Meter>> {
    static KEPT: Mutex<Vec<(Topology, Arc<Meter>)>> = Mutex::new(Vec::new());
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, meter)) = kept().iter().find(|(known, _)| *known == grid) {
        return Some(meter.clone());
    }
    // The lock is not held meanwhile, as a browser's host may answer messages in the middle of this.
    let meter = Arc::new(Meter::new(grid).ok()?);
    let mut kept = kept();
    kept.insert(0, (grid, meter.clone()));
    kept.truncate(4);
    Some(meter)
}
