//! An oscillator's cells, each in the colour of its own period.

use super::theme::hex;
use super::{Color, Film};
use crate::{Error, Identification, Pattern, Result, Topology};

const STATOR: Color = hex(0x6b7285);
/// From the full period down. Each shows on a light board and on a dark one.
const ROTOR: [u32; 11] =
    [0x3d74f0, 0xf0a81c, 0x22b573, 0xdc3c4c, 0xb45ad6, 0x2cc4d6, 0xf07fb4, 0x9c6b30, 0xa6c42c, 0x1f3f9c, 0x9c1f5c];

impl Film {
    /// The period map of an oscillator or a still life. [`Film::legend`] has its colours.
    pub fn period_map(found: &Identification) -> Result<Self> {
        let map = found.statistics().map(|statistics| statistics.period_map()).filter(|map| !map.is_empty());
        let map =
            map.ok_or_else(|| Error::invalid(format!("only an oscillator or a still life has a period map. {found}")))?;
        let mut legend = Vec::new();
        let mut states = Pattern::default();
        for ((period, cells), state) in map.iter().rev().zip(1..u8::MAX) {
            let rotor = hex(ROTOR[usize::from(state - 1) % ROTOR.len()]);
            legend.push((*period, if *period == 1 { STATOR } else { rotor }));
            states |= cells.bounds().map(|bounds| Pattern::filled(&bounds, state) & cells).unwrap_or_default();
        }
        Ok(Self::new(vec![states], found.rule.clone(), Topology::plane()).with_legend(legend))
    }
}
