mod bench;
mod building;
mod editing;
mod random;
mod saving;
mod session;
