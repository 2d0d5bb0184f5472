//! The integration tests. They share one binary, because each binary costs a link.

#[cfg(feature = "cli")]
mod cli;
mod formats;
mod support;
