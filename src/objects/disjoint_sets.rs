//! Disjoint sets of the numbers below some bound.

#[derive(Clone)]
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Each number in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The least member of a number's set.
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Makes one set of the members' sets, and returns a member of it.
    pub fn join(&mut self, members: impl IntoIterator<Item = u32>) -> Option<u32> {
        members.into_iter().reduce(|a, b| {
            if a == b {
                return a;
            }
            let a = self.find(a);
            let b = self.find(b);
            self.parents[a.max(b) as usize] = a.min(b);
            a.min(b)
        })
    }

    /// Takes one item for each number, and lists the items of each set in their order.
    pub fn partition<T: Copy>(&mut self, items: &[T]) -> Vec<Vec<T>> {
        let mut by_least = vec![Vec::new(); items.len()];
        for (index, &item) in (0..).zip(items) {
            by_least[self.find(index) as usize].push(item);
        }
        by_least.into_iter().filter(|list| !list.is_empty()).collect()
    }
}
