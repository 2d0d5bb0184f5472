//! A table that gives each distinct key one small number, for as long as that is in use. Threads can share it.
//!
//! Items lie in an arena, so those that are made together stay together in the cache. They are found through an index
//! of 4-byte slots, which is at most half full. A slot holds an item's number, and in its spare high bits a tag from the
//! hash, so that a miss seldom touches the arena. Only a full bucket of slots overflows into the next.
#![allow(unsafe_code, reason = "a key is read as plain words, while other threads add to the arena")]

use crate::platform::Instant;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::bucket::{Bucket, SLOTS, filled, matches};
use crate::Result;
use crate::kernel::prefetch;
use crate::platform::Buffer;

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
    /// One bit for each item that there is room for, set if it is in use or in a [`Supply`].
    taken: Vec<AtomicU64>,
    /// No word of `taken` before this one has a clear bit.
    next_word: AtomicUsize,
    /// The index holds the items before this word of `taken`. It is rebuilt a little at a time.
    indexed: usize,
}

/// Free numbers that one thread has set aside: some of the 64 of one word. It must go back with [`Table::take_back`].
pub struct Supply {
    word: usize,
    free: u64,
    /// Whether other threads are using the table.
    shared: bool,
}

impl Supply {
    pub fn new(shared: bool) -> Self {
        Self { word: 0, free: 0, shared }
    }
}

impl Table {
    pub fn new(key_words: usize, item_words: usize) -> Result<Self> {
        let items = Buffer::zeroed(64 * item_words)?;
        let buckets = Buffer::zeroed(2 * 64 / SLOTS)?;
        let taken = vec![AtomicU64::new(1)];
        let next_word = AtomicUsize::new(0);
        Ok(Self {
            key_words,
            item_words,
            items,
            bucket_count: buckets.len(),
            buckets,
            stale: 0,
            number_mask: 63,
            taken,
            next_word,
            indexed: 1,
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

    /// The first `length` words of an item, which must have come from [`Self::intern`] and not have been freed since.
    #[inline(always)]
    pub fn key(&self, number: u32, length: usize, item_words: usize) -> &[u32] {
        debug_assert!(length == self.key_words && item_words == self.item_words);
        let words = &self.items[number as usize * item_words..][..length];
        // SAFETY: `AtomicU32` has the layout of `u32`. A key is written only while its number is in a supply, and no
        // other thread learns the number before the release store that follows. Freeing it takes `&mut self`.
        unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), length) }
    }

    /// All items' words. Only those after a key may be stored to.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU32] {
        &self.items
    }

    #[inline(always)]
    pub fn hash(key: &[u32]) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let mut sum = 0u64;
        let mut salt = 0x9e37_79b9_7f4a_7c15u64;
        for &words in key.as_chunks::<4>().0 {
            let [a, b]: [u64; 2] = bytemuck::cast(words);
            sum = sum.wrapping_add(fold(a ^ salt, b ^ salt.rotate_left(23)));
            salt = salt.wrapping_add(0xd1b5_4a32_d192_ed03);
        }
        sum
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.bucket_count as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.bucket_count { 0 } else { bucket + 1 }
    }

    /// It is never 0, so no empty slot has it.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash as u32 & !self.number_mask).max(self.number_mask + 1)
    }

    /// Starts to fetch the bucket for a hash.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.home(hash));
    }

    /// The item that most likely has this hash, or else item 0.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let tag = self.tag(hash);
        let bucket = &self.buckets[self.home(hash)];
        let place = (matches(bucket, !self.number_mask, tag) | 1 << (SLOTS - 1)).trailing_zeros();
        let number = bucket[place as usize].load(Acquire) ^ tag;
        std::hint::select_unpredictable(number <= self.number_mask, number, 0)
    }

    /// An item may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch_item(&self, number: u32, item_words: usize) {
        prefetch(&self.items, number as usize * item_words);
        prefetch(&self.items, (number as usize + 1) * item_words - 1);
    }

    /// The number of the item with this key. If there is none it is made, with `rest` after the key, unless the table
    /// is full.
    #[inline(always)]
    pub fn intern(&self, supply: &mut Supply, key: &[u32], hash: u64, rest: &[u32]) -> Option<u32> {
        debug_assert!(self.indexed == self.taken.len());
        let tag = self.tag(hash);
        let item_words = key.len() + rest.len();
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            // If another thread adds the key after this, the exchange below fails.
            let free = filled(bucket);
            let mut tagged = matches(bucket, !self.number_mask, tag);
            while tagged != 0 {
                let number = bucket[tagged.trailing_zeros() as usize % SLOTS].load(Acquire) ^ tag;
                if self.key(number, key.len(), item_words) == key {
                    return Some(number);
                }
                tagged &= tagged - 1;
            }
            let Some(slot) = bucket.get(free) else {
                at = self.after(at);
                continue;
            };
            if supply.free == 0 {
                self.refill(supply)?;
            }
            let number = 64 * supply.word as u32 + supply.free.trailing_zeros();
            let (own_key, own_rest) = self.items[number as usize * item_words..][..item_words].split_at(key.len());
            // SAFETY: the number is in this thread's supply, so nothing else reads or writes these words.
            unsafe { own_key.as_ptr().cast::<u32>().cast_mut().copy_from_nonoverlapping(key.as_ptr(), key.len()) };
            own_rest.iter().zip(rest).for_each(|(word, &value)| word.store(value, Relaxed));
            if !supply.shared {
                slot.store(tag | number, Release);
            } else if slot.compare_exchange(0, tag | number, Release, Relaxed).is_err() {
                continue;
            }
            supply.free &= supply.free - 1;
            return Some(number);
        }
    }

    #[cold]
    fn refill(&self, supply: &mut Supply) -> Option<()> {
        while supply.free == 0 {
            let word = self.next_word.fetch_add(1, Relaxed);
            supply.free = !self.taken.get(word)?.swap(u64::MAX, Relaxed);
            supply.word = word;
        }
        Some(())
    }

    pub fn take_back(&mut self, supply: Supply) {
        let next_word = self.next_word.get_mut();
        *next_word = (*next_word).min(if supply.free == 0 { self.taken.len() } else { supply.word });
        *self.taken[supply.word].get_mut() &= !supply.free;
    }

    /// Makes room for `capacity` items, a multiple of 64. `most` is what the budget could ever hold.
    /// [`Self::reindex`] must follow.
    pub fn grow(&mut self, capacity: usize, most: usize) -> Result<()> {
        let kept = self.capacity() * self.item_words;
        self.items.enlarge(capacity * self.item_words, most * self.item_words, kept)?;
        let is_fresh = self.buckets.enlarge(2 * capacity / SLOTS, 2 * most / SLOTS, 0)?;
        self.stale = if is_fresh { 0 } else { self.bucket_count };
        self.indexed = 0;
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
        while let Some(taken) = self.taken.get(self.indexed) {
            let mut batch = [(0, 0); 64];
            let mut count = 0;
            let mut rest = taken.load(Relaxed) & !u64::from(self.indexed == 0);
            while rest != 0 {
                let number = 64 * self.indexed as u32 + rest.trailing_zeros();
                let key = self.key(number, self.key_words, self.item_words);
                let hash = if key.len() == 4 { Self::hash(&key[..4]) } else { Self::hash(key) };
                self.prefetch(hash);
                batch[count] = (hash, number);
                count = count + 1;
                rest = rest & (rest - 1);
            }
            for &(hash, number) in &batch[..count] {
                let mut at = self.home(hash);
                loop {
                    let bucket = &self.buckets[at];
                    match bucket.get(filled(bucket)) {
                        Some(slot) => break slot.store(self.tag(hash) | number, Relaxed),
                        None => at = self.after(at),
                    }
                }
            }
            self.indexed += 1;
            if self.indexed.is_multiple_of(16) && is_late() {
                return false;
            }
        }
        true
    }
}
