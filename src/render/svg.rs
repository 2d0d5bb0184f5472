//! A raster as SVG: one path for each colour.

use std::collections::BTreeMap;

use super::layout::{HEX_CORNERS, Layout};
use super::{Raster, Theme, Window};
use crate::platform::yield_to_host;

/// About the most memory that the text takes while it is put together, which is three times its length.
pub(super) fn bytes(raster: &Raster, layout: &Layout) -> u128 {
    const RUN: u128 = 24;
    const HEXAGON: u128 = 80;
    let shades = raster.shades();
    3 * if layout.hexagonal {
        let outlines = if layout.grid_lines { shades.len() } else { 0 };
        HEXAGON * (outlines + shades.iter().filter(|&&shade| shade != 0).count()) as u128
    } else {
        RUN * shades.chunk_by(|a, b| a == b).filter(|run| run[0] != 0).count() as u128
    }
}

pub(super) fn svg(raster: &Raster, layout: &Layout, theme: &Theme) -> String {
    let Layout { width, height, scale, .. } = *layout;
    let palette = raster.palette(theme);
    let shape = |column: usize, row: usize, run: usize| match layout.hexagonal {
        true => (column..column + run).map(|column| hexagon(layout, column, row)).collect(),
        false => format!("M{} {}h{}v{scale}h-{2}z", column * scale, row * scale, run * scale),
    };
    let mut paths = BTreeMap::<String, String>::new();
    for (row, shades) in raster.shades().chunks(layout.window.columns).enumerate() {
        yield_to_host();
        let mut column = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            let color = palette[usize::from(run[0])];
            if color != theme.dead {
                *paths.entry(color.to_string()).or_default() += &shape(column, row, run.len());
            }
            column += run.len();
        }
    }
    let crisp = if layout.hexagonal { "" } else { r#" shape-rendering="crispEdges""# };
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"{crisp}>"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, theme.dead),
    ];
    lines.extend(paths.iter().map(|(color, path)| format!(r#"<path fill="{color}" d="{path}"/>"#)));
    if layout.grid_lines {
        lines.push(format!(r#"<path fill="none" stroke="{}" d="{}"/>"#, theme.grid, grid(layout)));
    }
    lines.join("\n") + "\n</svg>\n"
}

fn hexagon(layout: &Layout, column: usize, row: usize) -> String {
    let center = layout.hexagon_center(column as f64, row as f64);
    let side = layout.scale as f64;
    let corners = HEX_CORNERS.map(|(x, y)| format!("{:.1} {:.1}", center.0 + x * side, center.1 + y * side));
    format!("M{}z", corners.join(" "))
}

fn grid(layout: &Layout) -> String {
    let Layout { window: Window { columns, rows, .. }, scale, .. } = *layout;
    if layout.hexagonal {
        return (0..columns * rows).map(|at| hexagon(layout, at % columns, at / columns)).collect();
    }
    let down = (0..=columns).map(|column| format!("M{}.5 0V{}", column * scale, layout.height));
    down.chain((0..=rows).map(|row| format!("M0 {}.5H{}", row * scale, layout.width))).collect()
}
