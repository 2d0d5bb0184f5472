//! The command line, end to end.

mod rules;
mod run;
