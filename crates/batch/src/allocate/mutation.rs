//! The three mutations of Yaurima et al., section 3.2.

use gridloom_base::random::Random;
use gridloom_schema::scenario::Mutation;
use rand::RngExt;

use super::Allocation;
use super::crossover::columns;

/// Draws the two queue positions that the paper calls S1 and S2. They differ unless there is only one column.
pub fn draw_columns(
    kind: Mutation,
    allocation: &Allocation,
    random: &mut Random,
) -> (usize, usize) {
    let count = columns(allocation);
    if count < 2 {
        return (0, 0);
    }
    let one = random.random_range(0..count - 1);
    match kind {
        Mutation::Switch => (one, one + 1),
        Mutation::Insert | Mutation::Swap => {
            let other = random.random_range(0..count);
            // Stepping over `other` makes every pair of different columns equally likely.
            (one + usize::from(one >= other), other)
        }
    }
}

/// Moves column `s2` to `s1`, or swaps the two, in every queue. A queue that lacks either column is left alone.
pub fn mutate(kind: Mutation, allocation: &mut Allocation, (s1, s2): (usize, usize)) {
    for queue in allocation.iter_mut().filter(|queue| queue.len() > s1.max(s2)) {
        match kind {
            Mutation::Insert => {
                let job = queue.remove(s2);
                queue.insert(s1, job);
            }
            Mutation::Swap | Mutation::Switch => queue.swap(s1, s2),
        }
    }
}
