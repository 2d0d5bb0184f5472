mod bench;
mod editing;
mod saving;
mod session;
