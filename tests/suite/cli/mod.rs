//! The command line, end to end.

mod patterns;
mod rules;
mod run;
