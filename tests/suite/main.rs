//! The integration tests. They share one binary, because each binary costs a link.

mod census;
#[cfg(feature = "cli")]
mod cli;
mod formats;
mod golly;
mod identify;
mod pitfalls;
mod published;
mod support;
