//! Disjoint sets of the numbers below some bound.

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
        let mut lists: Vec<Vec<T>> = Vec::new();
        let mut list_of = vec![0; items.len()];
        for (index, &item) in items.iter().enumerate() {
            let least = self.find(index as u32) as usize;
            if least == index {
                list_of[index] = lists.len();
                lists.push(Vec::new());
            }
            lists[list_of[least]].push(item);
        }
        lists
    }
}
