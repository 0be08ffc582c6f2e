//! If any k tasks can be done, so can the k shortest, with the least data of any. So it is enough to show
//! that those cannot, even if they may be split between PEs.

use crate::Problem;
use crate::problem::ROUNDING;

/// No plan completes more tasks.
pub fn bound(problem: &Problem) -> usize {
    let lengths = problem.shortest_first().into_iter().map(|task| problem.tasks[task].length);
    let sums: Vec<f64> = [0.0]
        .into_iter()
        .chain(lengths.scan(0.0, |sum, length| {
            *sum += length;
            Some(*sum)
        }))
        .collect();
    let least_data = problem.tasks.iter().map(|task| task.data).fold(f64::INFINITY, f64::min);
    let deadline = problem.deadline * (1.0 + ROUNDING);
    let mut offers: Vec<Offer> = problem
        .resources
        .iter()
        .map(|resource| {
            let transfer = resource.bandwidth.map_or(0.0, |bandwidth| least_data / bandwidth);
            let whole_tasks = largest(problem.tasks.len(), |count| {
                sums[count] / resource.mips + count as f64 * transfer <= deadline
            });
            Offer {
                price: resource.price_per_mi(),
                length: f64::from(resource.pes) * resource.mips * deadline,
                tasks: whole_tasks.saturating_mul(resource.pes as usize),
            }
        })
        .collect();
    offers.sort_by(|a, b| a.price.total_cmp(&b.price));
    largest(problem.tasks.len(), |count| {
        least_cost(&sums[..=count], &offers)
            .is_some_and(|cost| cost <= problem.budget * (1.0 + ROUNDING))
    })
}

/// What a resource can do by the deadline.
struct Offer {
    price: f64,
    length: f64,
    tasks: usize,
}

/// Pours the tasks into the cheapest first. Resources that hold n whole tasks between them take no
/// more than the n longest. `sums` are of the shortest tasks, from none to all.
fn least_cost(sums: &[f64], offers: &[Offer]) -> Option<f64> {
    let (count, total) = (sums.len() - 1, sums[sums.len() - 1]);
    let (mut left_out, mut poured, mut cost) = (count, 0.0, 0.0);
    for offer in offers {
        left_out = left_out.saturating_sub(offer.tasks);
        let more = (total - sums[left_out] - poured)
            .min(offer.length)
            .min(total - sums[count.saturating_sub(offer.tasks)]);
        (poured, cost) = (poured + more, cost + more * offer.price);
    }
    (left_out == 0 && poured >= total * (1.0 - ROUNDING)).then_some(cost)
}

/// By bisection, a count up to `most` that `holds` while the next does not. It takes 0 to hold.
pub(crate) fn largest(most: usize, mut holds: impl FnMut(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, most + 1);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if holds(middle) { &mut low } else { &mut high } = middle;
    }
    low
}
