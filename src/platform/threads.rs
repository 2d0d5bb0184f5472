//! Threads that each work on their own for a long time.
