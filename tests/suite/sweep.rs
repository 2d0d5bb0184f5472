//! Sweeps that an earlier version stored.

use gliderlab::{Options, Sweep};

/// It stops within the runs of one rule and density, so sums and not only means must have been kept.
#[test]
fn a_checkpoint_of_version_1_resumes_to_the_result_of_version_1() {
    let mut sweep = Sweep::from_json(include_str!("fixtures/sweep-checkpoint-v1.json")).unwrap();
    assert_eq!((sweep.done(), sweep.total()), (5, 24));
    sweep.run(&Options::default()).unwrap();
    assert_eq!(sweep, Sweep::from_json(include_str!("fixtures/sweep-v1.json")).unwrap());
}
