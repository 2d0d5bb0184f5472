//! A table that gives each distinct key one small number, for as long as that is in use.
//!
//! Items lie in an arena, so those that are made together stay together in the cache. They are found through an
//! open-addressed index of 4-byte slots, which is at most half full. A slot holds an item's number, and in its spare
//! high bits a little of the hash, so that a miss seldom touches the arena.

use std::time::Instant;

use crate::Result;
use crate::kernel::{Buffer, prefetch};

/// Past this size the arena takes address space for all it may ever need, so that it is never copied again.
const COPIED_UP_TO: usize = 16 << 20;

pub const MAX_ITEMS: usize = 1 << 30;

/// Item 0 is all zeros, and is never in the index.
pub struct Table {
    key_words: usize,
    item_words: usize,
    items: Buffer<u32>,
    /// How many items there may be.
    capacity: usize,
    slots: Buffer<u32>,
    number_mask: u32,
    /// In use are all items before `next`, and those that the last collection `kept`.
    next: usize,
    kept: Vec<u64>,
    used: usize,
    /// The index holds the items before this one. It is rebuilt a little at a time.
    indexed: usize,
}

impl Table {
    pub fn new(key_words: usize, item_words: usize, capacity: usize) -> Result<Self> {
        let (items, slots) = (Buffer::zeroed(item_words)?, Buffer::zeroed(0)?);
        let mut table = Self {
            key_words,
            item_words,
            items,
            capacity: 1,
            slots,
            number_mask: 0,
            next: 1,
            kept: Vec::new(),
            used: 1,
            indexed: 0,
        };
        table.grow(capacity, 0)?;
        table.indexed = usize::MAX;
        Ok(table)
    }

    /// With its two slots and its marks.
    pub fn bytes_per_item(&self) -> usize {
        4 * (self.item_words + 2) + 1
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        &self.items
    }

    /// Only the words after an item's key may be changed.
    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.items
    }

    #[inline(always)]
    pub fn hash(key: &[u32]) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let (mut sum, mut salt) = (0u64, 0x9e37_79b9_7f4a_7c15u64);
        for &words in key.as_chunks::<4>().0 {
            let [a, b]: [u64; 2] = bytemuck::cast(words);
            sum = sum.wrapping_add(fold(a ^ salt, b ^ salt.rotate_left(23)));
            salt = salt.wrapping_add(0xd1b5_4a32_d192_ed03);
        }
        fold(sum, 0xbf58_476d_1ce4_e5b9)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Starts to fetch the slot for a hash.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// Starts to fetch the item that the slot for a hash points to, if that seems to match.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64) {
        let number = self.slots[self.home(hash)] ^ (hash as u32 & !self.number_mask);
        let number = std::hint::select_unpredictable(number <= self.number_mask, number, 0);
        prefetch(&self.items, number as usize * self.item_words + 2);
    }

    /// The number of the item with this key. If there is none it is made, with `rest` after the key, unless the table
    /// is full.
    #[inline(always)]
    pub fn intern(&mut self, key: &[u32], hash: u64, rest: &[u32]) -> Option<u32> {
        debug_assert!(
            self.indexed == usize::MAX && key.len() == self.key_words && key.len() + rest.len() == self.item_words
        );
        let (tag, item_words) = (hash as u32 & !self.number_mask, key.len() + rest.len());
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let number = self.slots[at] ^ tag;
            if number <= self.number_mask && self.items[number as usize * item_words..][..key.len()] == *key {
                return Some(number);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        if self.used == self.capacity {
            return None;
        }
        while is_marked(&self.kept, self.next) {
            self.next += 1;
        }
        let number = self.next;
        (self.next, self.used) = (number + 1, self.used + 1);
        let item = &mut self.items[number * item_words..][..item_words];
        item[..key.len()].copy_from_slice(key);
        item[key.len()..].copy_from_slice(rest);
        self.slots[at] = tag | number as u32;
        Some(number as u32)
    }

    /// Makes room for `capacity` items. `most` is what the budget could ever hold. [`Self::reindex`] must follow.
    pub fn grow(&mut self, capacity: usize, most: usize) -> Result<()> {
        let (words, kept) = (capacity * self.item_words, self.capacity * self.item_words);
        if words > self.items.len() {
            let reserved =
                4 * words > COPIED_UP_TO && self.items.resize(words.max(most * self.item_words), kept).is_ok();
            if !reserved {
                self.items.resize(words, kept)?;
            }
        }
        self.clear_index(capacity)
    }

    /// Frees every item but the marked ones, of which there are `count`. [`Self::reindex`] must follow.
    pub fn keep_only(&mut self, marks: Vec<u64>, count: usize) -> Result<()> {
        self.clear_index(self.capacity)?;
        (self.kept, self.next, self.used) = (marks, 1, count + 1);
        Ok(())
    }

    fn clear_index(&mut self, capacity: usize) -> Result<()> {
        // Fresh pages are zeroed as they are touched, which spreads the cost over the rebuilding.
        self.slots = Buffer::zeroed(2 * capacity)?;
        (self.capacity, self.number_mask, self.indexed) = (capacity, capacity.next_power_of_two() as u32 - 1, 1);
        Ok(())
    }

    /// Goes on with rebuilding the index, and says whether it is complete.
    pub fn reindex(&mut self, deadline: Option<Instant>) -> bool {
        const BATCH: usize = 64;
        let end = self.next.max(64 * self.kept.len());
        while self.indexed < end {
            let (mut batch, mut count) = ([(0, 0); BATCH], 0);
            for number in self.indexed..end.min(self.indexed + BATCH) {
                if number < self.next || is_marked(&self.kept, number) {
                    let key = &self.items[number * self.item_words..][..self.key_words];
                    let hash = if key.len() == 4 { Self::hash(&key[..4]) } else { Self::hash(key) };
                    self.prefetch(hash);
                    (batch[count], count) = ((hash, number as u32), count + 1);
                }
            }
            for &(hash, number) in &batch[..count] {
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
                }
                self.slots[at] = hash as u32 & !self.number_mask | number;
            }
            self.indexed += BATCH;
            if self.indexed % (16 * BATCH) < BATCH && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
        }
        self.indexed = usize::MAX;
        true
    }
}

#[inline(always)]
pub fn is_marked(marks: &[u64], number: usize) -> bool {
    marks.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
}
