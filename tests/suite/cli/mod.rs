//! The command line, end to end.

#[cfg(target_os = "linux")]
mod faults;
mod patterns;
mod program;
mod rules;
mod run;
mod sweep;
mod trajectories;
#[cfg(windows)]
mod windows;
