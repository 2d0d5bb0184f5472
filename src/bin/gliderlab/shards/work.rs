//! A census and a sweep, seen as one kind of thing.

use std::ops::{ControlFlow, Range};
use std::path::Path;

use gliderlab::{Census, Options, Result, Sweep};

/// A census or a sweep.
pub trait Work: Sized {
    /// What is numbered, in the plural.
    const UNIT: &'static str;

    fn load(path: &Path) -> Result<Self>;
    fn save(&self, path: &Path) -> Result<()>;
    fn to_json(&self) -> String;
    fn total(&self) -> u64;
    fn done(&self) -> u64;
    fn missing(&self) -> Vec<Range<u64>>;
    fn merge(&mut self, other: &Self) -> Result<()>;
    fn resume(&mut self, checkpoint: &Self, part: Range<u64>) -> Result<()>;
    fn run(&mut self, part: Range<u64>, options: &Options, report: impl FnMut(&Self) -> ControlFlow<()>) -> Result<()>;
}

/// Both types have all these methods of their own.
macro_rules! impl_work {
    ($work:ty, $unit:literal) => {
        impl Work for $work {
            const UNIT: &'static str = $unit;

            fn load(path: &Path) -> Result<Self> {
                Self::load(path)
            }

            fn save(&self, path: &Path) -> Result<()> {
                self.save(path)
            }

            fn to_json(&self) -> String {
                self.to_json()
            }

            fn total(&self) -> u64 {
                self.total()
            }

            fn done(&self) -> u64 {
                self.done()
            }

            fn missing(&self) -> Vec<Range<u64>> {
                self.missing()
            }

            fn merge(&mut self, other: &Self) -> Result<()> {
                self.merge(other)
            }

            fn resume(&mut self, checkpoint: &Self, part: Range<u64>) -> Result<()> {
                self.resume(checkpoint, part)
            }

            fn run(
                &mut self,
                part: Range<u64>,
                options: &Options,
                report: impl FnMut(&Self) -> ControlFlow<()>,
            ) -> Result<()> {
                self.run_with(part, options, report)
            }
        }
    };
}

impl_work!(Census, "soups");
impl_work!(Sweep, "boards");
