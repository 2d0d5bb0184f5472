//! The `gliderlab` program.

fn main() {}
