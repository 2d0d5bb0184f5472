//! A table that gives each distinct key one small number, for as long as that is in use. Threads can share it.
//!
//! Items lie in an arena, so those that are made together stay together in the cache. They are found through an index
//! of 4-byte slots, which is at most half full. A slot holds an item's number, and in its spare high bits a tag from the
//! hash, so that a miss seldom touches the arena. Only a full bucket of slots overflows into the next.
//!
//! The tag is the part of the hash that comes after the bucket's number. So when the index doubles, a slot's first bit
//! says which of two buckets it goes to, and the items need not be read.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::atomics::*;
use crate::Result;
use crate::kernel::prefetch;
use crate::pattern::set_bits;
use crate::platform::Instant;

const SLOTS: usize = 8;

/// Slots of the index that are searched at once. It fills from its start, and an empty slot is 0.
type Bucket = [AtomicU32; SLOTS];

/// Buckets are emptied this many at a time.
const CLEARED_AT_ONCE: usize = 1 << 15;

pub const MAX_ITEMS: usize = 1 << 30;

/// Item 0 is all zeros, and is never in the index.
pub struct Table {
    key_words: usize,
    item_words: usize,
    items: Buffer<AtomicU32>,
    buckets: Buffer<Bucket>,
    /// The buckets in use, and how many at their start still hold an old index.
    bucket_count: usize,
    stale: usize,
    number_mask: u32,
    /// One bit for each item that there is room for, set if it is in use or in a [`Reservation`].
    taken: Vec<AtomicU64>,
    /// No word of `taken` before this one has a clear bit.
    next_word: AtomicUsize,
    /// The index holds the items before this word of `taken`. It is rebuilt a little at a time.
    indexed: usize,
    /// While the index doubles: how many of the old buckets have yet to be split, and the items that were found away
    /// from their own.
    unsplit: usize,
    displaced: Vec<u32>,
}

/// Free numbers that one thread has set aside: some of the 64 of one word. It must go back with [`Table::release`].
pub struct Reservation {
    word: usize,
    free: u64,
    /// Whether other threads are using the table. If this is wrongly false, a key may be given two numbers.
    shared: bool,
}

impl Reservation {
    pub fn new(shared: bool) -> Self {
        Self { word: 0, free: 0, shared }
    }
}

impl Table {
    pub fn new(key_words: usize, item_words: usize) -> Result<Self> {
        Ok(Self {
            key_words,
            item_words,
            items: Buffer::zeroed(64 * item_words)?,
            buckets: Buffer::zeroed(2 * 64 / SLOTS)?,
            bucket_count: 2 * 64 / SLOTS,
            stale: 0,
            number_mask: 63,
            taken: vec![AtomicU64::new(1)],
            next_word: AtomicUsize::new(0),
            indexed: 1,
            unsplit: 0,
            displaced: Vec::new(),
        })
    }

    /// With its two slots and its marks.
    pub fn bytes_per_item(&self) -> usize {
        4 * (self.item_words + 2) + 1
    }

    pub fn capacity(&self) -> usize {
        64 * self.taken.len()
    }

    pub fn used(&self) -> usize {
        let full_words = self.next_word.load(Relaxed).min(self.taken.len());
        64 * full_words
            + self.taken[full_words..].iter().map(|word| word.load(Relaxed).count_ones() as usize).sum::<usize>()
    }

    /// An item's key, and the words after it, which alone may be stored to. Callers pass its length, as a constant.
    #[inline(always)]
    pub fn item(&self, number: u32, item_words: usize) -> &[AtomicU32] {
        debug_assert!(item_words == self.item_words);
        let start = number as usize * item_words;
        &self.items[start..start + item_words]
    }

    #[inline(always)]
    pub fn hash(key: &[u32]) -> u64 {
        hash_fours(key.as_chunks().0.iter().copied())
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.bucket_count as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.bucket_count { 0 } else { bucket + 1 }
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        ((hash >> 32) as u32).wrapping_mul(self.bucket_count as u32) & !self.number_mask
    }

    /// Starts to fetch the bucket for each hash.
    #[inline(always)]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        prefetch(&self.buckets, hashes.map(|hash| [self.home(hash)]));
    }

    /// The item that most likely has this hash, or else item 0.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let tag = self.tag(hash);
        let bucket = &self.buckets[self.home(hash)];
        let place = (Slots::of(bucket).matching(!self.number_mask, tag) | 1 << (SLOTS - 1)).trailing_zeros();
        let number = bucket[place as usize].load(Acquire) ^ tag;
        std::hint::select_unpredictable(number <= self.number_mask, number, 0)
    }

    /// An item may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch_items(&self, numbers: impl Iterator<Item = u32>, item_words: usize) {
        let starts = numbers.map(|number| number as usize * item_words);
        prefetch(&self.items, starts.map(|start| [start, start + item_words - 1]));
    }

    /// The number of the item with this key. If there is none it is made, with `rest` after the key, unless the table
    /// is full.
    #[inline(always)]
    pub fn intern(&self, reservation: &mut Reservation, key: &[u32], hash: u64, rest: &[u32]) -> Option<u32> {
        debug_assert!(self.indexed == self.taken.len());
        let tag = self.tag(hash);
        let item_words = key.len() + rest.len();
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            // If another thread adds the key after this, the exchange below fails.
            let slots = Slots::of(bucket);
            let mut tagged = slots.matching(!self.number_mask, tag);
            while tagged != 0 {
                let number = bucket[tagged.trailing_zeros() as usize % SLOTS].load(Acquire) & self.number_mask;
                let stored = fours(&self.item(number, item_words)[..key.len()]);
                if stored.zip(key.as_chunks::<4>().0).all(|(stored, wanted)| stored == *wanted) {
                    return Some(number);
                }
                tagged &= tagged - 1;
            }
            let Some(slot) = bucket.get(slots.filled()) else {
                at = self.after(at);
                continue;
            };
            if reservation.free == 0 {
                self.refill(reservation)?;
            }
            let number = 64 * reservation.word as u32 + reservation.free.trailing_zeros();
            let (own_key, own_rest) = self.item(number, item_words).split_at(key.len());
            own_key.as_chunks().0.iter().zip(key.as_chunks().0).for_each(|(words, &values)| store_four(words, values));
            own_rest.iter().zip(rest).for_each(|(word, &value)| word.store(value, Relaxed));
            if !reservation.shared {
                slot.store(tag | number, Release);
            } else if slot.compare_exchange(0, tag | number, Release, Relaxed).is_err() {
                continue;
            }
            reservation.free &= reservation.free - 1;
            return Some(number);
        }
    }

    #[cold]
    fn refill(&self, reservation: &mut Reservation) -> Option<()> {
        while reservation.free == 0 {
            let word = self.next_word.fetch_add(1, Relaxed);
            reservation.free = !self.taken.get(word)?.swap(u64::MAX, Relaxed);
            reservation.word = word;
        }
        Some(())
    }

    pub fn release(&mut self, reservation: Reservation) {
        let next_word = self.next_word.get_mut();
        *next_word = (*next_word).min(if reservation.free == 0 { self.taken.len() } else { reservation.word });
        *self.taken[reservation.word].get_mut() &= !reservation.free;
    }

    /// Makes room for `capacity` items, a multiple of 64. `most` is what the budget could ever hold.
    /// [`Self::reindex`] must follow.
    pub fn grow(&mut self, capacity: usize, most: usize) -> Result<()> {
        let kept = self.capacity() * self.item_words;
        self.items.enlarge(capacity * self.item_words, most * self.item_words, kept)?;
        let doubles = capacity == 2 * self.capacity();
        let kept = if doubles { self.bucket_count } else { 0 };
        let is_fresh = self.buckets.enlarge(2 * capacity / SLOTS, 2 * most / SLOTS, kept)?;
        self.unsplit = kept;
        self.stale = if is_fresh || doubles { 0 } else { self.bucket_count };
        self.indexed = if doubles { capacity / 64 } else { 0 };
        self.bucket_count = 2 * capacity / SLOTS;
        self.number_mask = capacity.next_power_of_two() as u32 - 1;
        self.taken.resize_with(capacity / 64, AtomicU64::default);
        Ok(())
    }

    /// Frees every item but the marked ones. [`Self::reindex`] must follow.
    pub fn keep_only(&mut self, mut marks: Vec<u64>) {
        marks[0] |= 1;
        self.taken = marks.into_iter().map(AtomicU64::new).collect();
        self.next_word = AtomicUsize::new(0);
        self.unsplit = 0;
        self.displaced.clear();
        self.stale = self.bucket_count;
        self.indexed = 0;
    }

    /// Goes on with rebuilding the index, and says whether it is complete.
    pub fn reindex(&mut self, deadline: Option<Instant>) -> bool {
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        while self.stale > 0 {
            let rest = self.stale.saturating_sub(CLEARED_AT_ONCE);
            self.buckets[rest..self.stale].fill_with(Bucket::default);
            self.stale = rest;
            if is_late() {
                return false;
            }
        }
        while self.unsplit > 0 {
            self.unsplit -= 1;
            self.split(self.unsplit);
            if self.unsplit.is_multiple_of(4096) && is_late() {
                return false;
            }
        }
        while !self.displaced.is_empty() {
            let rest = self.displaced.len().saturating_sub(64);
            self.add_to_index(self.displaced[rest..].iter().copied());
            self.displaced.truncate(rest);
            if (rest / 64).is_multiple_of(16) && is_late() {
                return false;
            }
        }
        while let Some(taken) = self.taken.get(self.indexed) {
            let numbers = set_bits((taken.load(Relaxed) & !u64::from(self.indexed == 0)).into());
            self.add_to_index(numbers.map(|bit| (64 * self.indexed + bit) as u32));
            self.indexed += 1;
            if self.indexed.is_multiple_of(16) && is_late() {
                return false;
            }
        }
        true
    }

    /// Shares an old bucket between its two new ones. Those before it are still old.
    #[inline(always)]
    fn split(&mut self, old: usize) {
        let slots = Slots::of(&self.buckets[old]);
        let old_mask = self.number_mask >> 1;
        let mut halves = [[0; SLOTS]; 2];
        if old == 0 || self.buckets[old - 1][SLOTS - 1].load(Relaxed) != 0 {
            self.displaced.extend(slots.0.as_flattened()[..slots.filled()].iter().map(|slot| slot & old_mask));
        } else {
            let mut in_second = 0;
            for (count, &slot) in slots.0.as_flattened().iter().enumerate() {
                let half = (slot >> 31) as usize;
                let place = std::hint::select_unpredictable(half == 0, count - in_second, in_second);
                halves[half][place % SLOTS] = (slot & !old_mask) << 1 | slot & old_mask;
                in_second += half;
            }
        }
        for (bucket, slots) in self.buckets[2 * old..].iter().zip(halves) {
            bucket.as_chunks().0.iter().zip(slots.as_chunks().0).for_each(|(words, &values)| store_four(words, values));
        }
    }

    /// There are at most 64.
    #[inline(always)]
    fn add_to_index(&self, numbers: impl Iterator<Item = u32>) {
        let mut batch = [(0, 0); 64];
        let mut count = 0;
        for number in numbers {
            let key = &self.item(number, self.item_words)[..self.key_words];
            // A constant length unrolls the hash of a node.
            let hash = if key.len() == 4 { hash_fours(fours(&key[..4])) } else { hash_fours(fours(key)) };
            batch[count] = (hash, number);
            count += 1;
        }
        self.prefetch(batch[..count].iter().map(|&(hash, _)| hash));
        for &(hash, number) in &batch[..count] {
            let mut at = self.home(hash);
            loop {
                let bucket = &self.buckets[at];
                match bucket.get(Slots::of(bucket).filled()) {
                    Some(slot) => break slot.store(self.tag(hash) | number, Relaxed),
                    None => at = self.after(at),
                }
            }
        }
    }
}

/// The words of a key, four at a time.
#[inline(always)]
fn fours(words: &[AtomicU32]) -> impl Iterator<Item = [u32; 4]> {
    words.as_chunks().0.iter().map(load_four)
}

#[inline(always)]
fn hash_fours(key: impl Iterator<Item = [u32; 4]>) -> u64 {
    let mut sum = 0u64;
    let mut salt = 0x9e37_79b9_7f4a_7c15u64;
    for words in key {
        let [a, b]: [u64; 2] = bytemuck::cast(words);
        sum = sum.wrapping_add(mix(a ^ salt, b ^ salt.rotate_left(23)));
        salt = salt.wrapping_add(0xd1b5_4a32_d192_ed03);
    }
    sum
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    if usize::BITS == 64 {
        let product = u128::from(a) * u128::from(b);
        return product as u64 ^ (product >> 64) as u64;
    }
    // WebAssembly has no product of 128 bits.
    let mixed = a.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32) ^ b;
    (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb)
}

/// A copy of a bucket.
struct Slots([[u32; 4]; 2]);

impl Slots {
    #[inline(always)]
    fn of(bucket: &Bucket) -> Self {
        let halves = bucket.as_chunks().0;
        Self([load_four(&halves[0]), load_four(&halves[1])])
    }

    /// One bit for each slot whose bits under `mask` are `value`.
    #[inline(always)]
    fn matching(&self, mask: u32, value: u32) -> u32 {
        matches(self.0[0], mask, value) | matches(self.0[1], mask, value) << 4
    }

    /// The place of the first empty slot, or else [`SLOTS`].
    #[inline(always)]
    fn filled(&self) -> usize {
        (self.matching(u32::MAX, 0) | 1 << SLOTS).trailing_zeros() as usize
    }
}
