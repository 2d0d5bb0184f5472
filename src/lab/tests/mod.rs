mod editing;
mod host;
mod phase;
mod random_sessions;
mod random_update;
mod running;
mod saving;
