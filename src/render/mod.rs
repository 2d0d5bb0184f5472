//! Pictures of patterns.
//!
//! A [`Film`] is one generation or several, and becomes a PNG, an SVG, an animated GIF or a space-time picture:
//!
//! ```
//! use gliderlab::render::{Film, Style};
//! use gliderlab::{Pattern, Rule, Topology, Universe};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
//! let universe = Universe::new(glider, Rule::life(), Topology::plane())?;
//! let png = Film::still(&universe).png(&Style::default())?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), gliderlab::Error>(())
//! ```
//!
//! For an interactive view, a [`Raster`] holds a shade for each sample of a [`Window`]. Its cost follows the number of
//! samples, not the number of cells, and a sample that covers a live cell is never dead.

mod fates;
mod film;
mod image;
mod layout;
mod period_map;
mod raster;
mod sample;
mod shade;
mod spacetime;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod window;

pub use film::Film;
#[cfg(feature = "lab")]
pub(crate) use film::bounds_with_margin;
pub use image::Image;
pub use raster::Raster;
#[cfg(feature = "lab")]
pub(crate) use shade::state_palette;
pub use spacetime::Viewpoint;
pub use style::Style;
pub use theme::{Color, Theme};
pub use window::Window;
