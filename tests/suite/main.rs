//! The integration tests. They share one binary, because each binary costs a link.

mod analysis;
mod api;
mod census;
#[cfg(feature = "cli")]
mod cli;
mod families;
mod formats;
mod golly;
mod identify;
mod imports;
mod pitfalls;
mod published;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod serve;
mod stack;
mod support;
mod sweep;
mod traits;
