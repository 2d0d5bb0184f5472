//! The command line, end to end.

#[cfg(unix)]
mod faults;
mod patterns;
mod rules;
mod run;
mod sweep;
