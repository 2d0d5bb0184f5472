//! Merges gates of two inputs into as few as it can of three.
//!
//! A *cut* of a gate is a set of earlier nodes from which it can be computed. Each gate takes the cut that costs least,
//! where a node's cost is shared among all that read it.

use crate::kernel::compiled::program::{Node, Operation};

/// Each round counts the readers that the last one left.
const ROUNDS: usize = 3;

/// The inputs of a ternary gate, as its own table lists them.
const INPUT_TABLES: [u8; 3] = [0xf0, 0xcc, 0xaa];

type Cut = Vec<usize>;

/// Gates that are no longer read stay where they are.
pub fn merge_gates(nodes: &mut [Node]) {
    let cuts = all_cuts(nodes);
    let mut chosen = Vec::from_iter(nodes.iter().map(|node| &node.inputs));
    let mut shares = Vec::from_iter(count_readers(nodes, &chosen).into_iter().map(|readers| readers as f32));
    for _ in 0..ROUNDS {
        let mut costs = vec![0.0; nodes.len()];
        for (node, cuts) in cuts.iter().enumerate() {
            let cost = |cut: &Cut| 1.0 + cut.iter().map(|&input| costs[input]).sum::<f32>();
            if let Some(best) = cuts.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))) {
                chosen[node] = best;
                costs[node] = cost(best) / shares[node].max(1.0);
            }
        }
        for (share, readers) in shares.iter_mut().zip(count_readers(nodes, &chosen)) {
            *share = (*share + 2.0 * readers as f32) / 3.0;
        }
    }
    let merged =
        chosen.iter().enumerate().filter(|&(node, &cut)| !cut.iter().all(|input| nodes[node].inputs.contains(input)));
    let merged = Vec::from_iter(merged.map(|(node, cut)| {
        let inputs = Vec::from_iter(cut.iter().copied().cycle().take(3));
        (node, Node { operation: Operation::Ternary(table_of(nodes, node, &inputs)), inputs })
    }));
    for (number, node) in merged {
        nodes[number] = node;
    }
}

/// The table for the same function, once two of its inputs have changed places.
pub fn with_inputs_swapped(table: u8, a: usize, b: usize) -> u8 {
    let mut inputs = INPUT_TABLES;
    inputs.swap(a, b);
    (0..8).map(|bit| (table >> inputs.iter().fold(0, |entry, input| entry << 1 | input >> bit & 1) & 1) << bit).sum()
}

/// For each node, its distinct cuts, the smallest first.
fn all_cuts(nodes: &[Node]) -> Vec<Vec<Cut>> {
    let mut cuts: Vec<Vec<Cut>> = Vec::new();
    for node in nodes {
        let mut own: Vec<Cut> = Vec::new();
        if let (Operation::Gate(_), &[a, b]) = (node.operation, &node.inputs[..]) {
            let alone = [vec![a], vec![b]];
            for first in [&alone[0]].into_iter().chain(&cuts[a]) {
                for second in [&alone[1]].into_iter().chain(&cuts[b]) {
                    let more = second.iter().filter(|input| !first.contains(input));
                    if first.len() + more.clone().count() <= 3 {
                        let mut cut: Cut = first.iter().chain(more).copied().collect();
                        cut.sort_unstable();
                        if let Err(at) = own.binary_search_by(|known| (known.len(), known).cmp(&(cut.len(), &cut))) {
                            own.insert(at, cut);
                        }
                    }
                }
            }
        }
        cuts.push(own);
    }
    cuts
}

fn count_readers(nodes: &[Node], inputs: &[&Cut]) -> Vec<usize> {
    let mut readers = vec![0; nodes.len()];
    for node in (0..nodes.len()).rev() {
        if readers[node] > 0 || matches!(nodes[node].operation, Operation::Store(_)) {
            inputs[node].iter().for_each(|&input| readers[input] += 1);
        }
    }
    readers
}

fn table_of(nodes: &[Node], node: usize, cut: &[usize]) -> u8 {
    match (cut.iter().position(|&input| input == node), &nodes[node]) {
        (Some(place), _) => INPUT_TABLES[place],
        (None, Node { operation: Operation::Gate(gate), inputs }) => {
            gate.apply(table_of(nodes, inputs[0], cut), table_of(nodes, inputs[1], cut))
        }
        _ => unreachable!("only gates lie between a gate and its cut"),
    }
}
