//! What the engines' common tests do not reach: threads that share a table, and the claims of a paused jump.

use num_bigint::BigInt;

use super::{HashLife, store};
use crate::engine::{Resources, Slice, Stepper, World};
use crate::platform::Instant;
use crate::{Options, Pattern, Rule, Topology};

/// Three threads add the same keys in different orders. All keys have one hash, so every thread fights for the same
/// slots, and the bucket overflows. Each must end with the same number for a key, and find that key under it.
macro_rules! threads_agree_on_numbers {
    ($table:ident, $spawn:path) => {{
        const KEYS: u32 = 10;
        let mut table = $table::Table::new(4, 5).unwrap();
        table.grow(256, 256).unwrap();
        assert!(table.reindex(None));
        let table = std::sync::Arc::new(table);
        let threads = [1, 3, 7].map(|stride| {
            let table = table.clone();
            $spawn(move || {
                let mut reserved = $table::Reservation::new(true);
                let mut numbers = [0; KEYS as usize];
                for index in (0..KEYS).map(|turn| turn * stride % KEYS) {
                    let key = [index + 1, 2, 3, index + 4];
                    let number = table.intern(&mut reserved, &key, 77, &[index]).unwrap();
                    let item = table.item(number, 5).iter().map(|word| word.load(std::sync::atomic::Ordering::Relaxed));
                    assert!(item.eq(key.into_iter().chain([index])));
                    numbers[index as usize] = number;
                }
                (numbers, reserved)
            })
        });
        let [first, second, third] = threads.map(|thread| thread.join().unwrap());
        assert_eq!([second.0, third.0], [first.0; 2]);
        let mut table = std::sync::Arc::into_inner(table).unwrap();
        [first.1, second.1, third.1].into_iter().for_each(|reserved| table.release(reserved));
        assert_eq!(table.used(), 1 + KEYS as usize);
    }};
}

#[test]
fn real_threads_agree_on_the_tables_numbers() {
    use super::table;
    threads_agree_on_numbers!(table, std::thread::spawn);
}

#[test]
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(miri, ignore = "shuttle switches stacks, which Miri cannot follow")]
fn the_tables_numbers_agree_under_any_schedule() {
    use shuttle::scheduler::{PctScheduler, RandomScheduler};
    use under_shuttle::table;
    let test = || threads_agree_on_numbers!(table, shuttle::thread::spawn);
    shuttle::Runner::new(RandomScheduler::new_from_seed(1970, 200), Default::default()).run(test);
    shuttle::Runner::new(PctScheduler::new_from_seed(1970, 3, 200), Default::default()).run(test);
}

/// The table's own source, compiled again over shuttle's atomics.
#[cfg(not(target_family = "wasm"))]
#[allow(dead_code, clippy::duplicate_mod)]
#[path = "."]
mod under_shuttle {
    pub mod table;

    mod atomics {
        pub use shuttle::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
        pub use word_by_word::{load_four, matches, store_four};

        mod word_by_word;

        /// Shuttle's atomics cannot be made from zeroed memory.
        pub type Buffer<T> = Vec<T>;

        pub trait BufferMethods<T: Default>: AsMut<Vec<T>> {
            fn zeroed(len: usize) -> crate::Result<Vec<T>> {
                Ok((0..len).map(|_| T::default()).collect())
            }

            fn enlarge(&mut self, len: usize, _: usize, _: usize) -> crate::Result<bool> {
                self.as_mut().resize_with(len, T::default);
                Ok(false)
            }
        }

        impl<T: Default> BufferMethods<T> for Vec<T> {}
    }
}

#[test]
fn a_paused_jump_leaves_no_claims() {
    let world = World::new(Rule::life(), Topology::plane());
    let resources = Resources::new(&Options { threads: 1, ..Default::default() }).unwrap();
    let mut hashlife =
        HashLife::start(&Pattern::soup(400, 400, 0.5, 1, u64::MAX).unwrap(), &world, &resources).unwrap();
    let mut pauses = 0;
    while hashlife.advance(&Slice { remaining: &64.into(), generation: 0, deadline: Instant::now() })
        == Ok(BigInt::ZERO)
    {
        pauses += usize::from(hashlife.jump_under_way().is_some());
        let mut results = (0..hashlife.store.nodes.capacity() as store::Id).map(|node| hashlife.store.result(node));
        assert!(results.all(|result| store::is_known(result) || result == store::UNKNOWN));
    }
    assert!(pauses > 0);
}
