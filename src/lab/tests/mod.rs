mod bench;
mod editing;
mod random;
mod saving;
mod session;
