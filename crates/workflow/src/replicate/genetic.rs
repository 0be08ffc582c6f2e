//! The genetic algorithm that picks one task's replicas, from figure 9 of the paper. Chances and targets are
//! logarithms.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::random::Random;
use gridloom_schema::scenario::{ReplicaGenetic, Starts};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom, index};

use super::choice::{Pick, Position, chance_of};
use super::positions::positions;
use crate::builder::Builder;
use crate::chance::{NEVER, either};

/// For each node that has a replica, the index of its position.
type Genes = BTreeMap<usize, usize>;

/// One choice of replicas, with the last of their finishes and the chance that any succeeds.
#[derive(Clone)]
struct Individual {
    genes: Genes,
    finish: f64,
    chance: f64,
}

pub(super) struct Evolution<'a> {
    builder: &'a mut Builder,
    random: &'a mut Random,
    settings: ReplicaGenetic,
    target: f64,
    /// The positions on each node. On a large platform most nodes are never tried, and theirs stay empty.
    positions: Vec<Vec<Position>>,
    pool: Vec<Individual>,
}

impl<'a> Evolution<'a> {
    pub fn new(
        builder: &'a mut Builder,
        random: &'a mut Random,
        settings: ReplicaGenetic,
        target: f64,
    ) -> Self {
        Self {
            positions: vec![Vec::new(); builder.problem.node_count()],
            builder,
            random,
            settings,
            target,
            pool: Vec::new(),
        }
    }

    /// Evolves the population, and gives the first individual to finish of those that meet the target, or else the most
    /// reliable.
    pub fn run(mut self) -> Vec<Pick> {
        for _ in 0..self.settings.population {
            self.add_random();
        }
        for _ in 0..self.settings.generations {
            let parents = self.pool.len();
            self.cross();
            for parent in 0..parents {
                self.mutate(parent);
            }
            self.select();
        }
        let meeting = self.pool.iter().filter(|individual| individual.chance >= self.target);
        let earliest = meeting.min_by(|a, b| a.finish.total_cmp(&b.finish));
        let most_reliable = self.pool.iter().max_by(|a, b| a.chance.total_cmp(&b.chance));
        let best = earliest.or(most_reliable).expect("a population is not empty");
        self.picks(&best.genes)
    }

    fn picks(&self, genes: &Genes) -> Vec<Pick> {
        genes.iter().map(|(&node, &index)| Pick { node, at: self.positions[node][index] }).collect()
    }

    /// Adds an individual to the pool, if its number of replicas is allowed.
    fn admit(&mut self, genes: Genes) {
        if (1..=self.builder.problem.most_replicas()).contains(&genes.len()) {
            let picks = self.picks(&genes);
            self.pool.push(Individual {
                genes,
                finish: picks.iter().map(|pick| pick.at.finish).fold(0.0, f64::max),
                chance: chance_of(&picks),
            });
        }
    }

    fn random_position(&mut self, node: usize) -> usize {
        if self.positions[node].is_empty() {
            self.positions[node] = positions(self.builder, node, Starts::General);
        }
        self.random.random_range(0..self.positions[node].len())
    }

    /// Adds an individual that takes random positions until it meets the target.
    fn add_random(&mut self) {
        let mut genes = Genes::new();
        let mut chance = NEVER;
        while chance < self.target && genes.len() < self.builder.problem.most_replicas() {
            let node = self.random.random_range(0..self.positions.len());
            if genes.contains_key(&node) {
                continue;
            }
            let index = self.random_position(node);
            genes.insert(node, index);
            chance = either(chance, self.positions[node][index].chance);
        }
        self.admit(genes);
    }

    /// The mates are paired off, and trade one or more of the nodes on which they differ (condition 2).
    fn cross(&mut self) {
        let mate_count = self.pool.len().min(self.settings.mates as usize);
        let mates = index::sample(self.random, self.pool.len(), mate_count).into_vec();
        let (pairs, _) = mates.as_chunks();
        for &[first_mate, second_mate] in pairs {
            if !self.random.random_bool(self.settings.crossover_rate) {
                continue;
            }
            let mut one = self.pool[first_mate].genes.clone();
            let mut other = self.pool[second_mate].genes.clone();
            let nodes: BTreeSet<usize> = one.keys().chain(other.keys()).copied().collect();
            let mut differing: Vec<usize> =
                nodes.into_iter().filter(|node| one.get(node) != other.get(node)).collect();
            if differing.is_empty() {
                continue;
            }
            differing.shuffle(self.random);
            let traded = self.random.random_range(1..=differing.len());
            for &node in &differing[..traded] {
                let from_one = one.remove(&node);
                let from_other = other.remove(&node);
                if let Some(index) = from_other {
                    one.insert(node, index);
                }
                if let Some(index) = from_one {
                    other.insert(node, index);
                }
            }
            self.admit(one);
            self.admit(other);
        }
    }

    /// Adds a mutant, in one of the four ways of section 6.2.3. A parent that does not exceed the target delays a
    /// replica or gains one. Any other parent starts a replica sooner or loses one.
    fn mutate(&mut self, parent: usize) {
        if !self.random.random_bool(self.settings.mutation_rate) {
            return;
        }
        let Individual { mut genes, chance, .. } = self.pool[parent].clone();
        if chance <= self.target {
            let node = self.random.random_range(0..self.positions.len());
            let index = match genes.get(&node) {
                Some(&index) if index + 1 == self.positions[node].len() => return,
                Some(&index) => self.random.random_range(index + 1..self.positions[node].len()),
                None => self.random_position(node),
            };
            genes.insert(node, index);
        } else {
            let (&node, &index) =
                genes.iter().choose(self.random).expect("an individual has replicas");
            if index == 0 {
                genes.remove(&node);
            } else {
                genes.insert(node, self.random.random_range(0..index));
            }
        }
        self.admit(genes);
    }

    /// Picks the next population, taking turns between the ranking by finish and the ranking by reliability.
    fn select(&mut self) {
        let ranked = |key: fn(&Individual) -> f64| {
            let mut ranking: Vec<usize> = (0..self.pool.len()).collect();
            ranking.sort_by(|&a, &b| key(&self.pool[a]).total_cmp(&key(&self.pool[b])));
            ranking.into_iter()
        };
        let mut rankings =
            [ranked(|individual| individual.finish), ranked(|individual| -individual.chance)];
        let mut pool: Vec<Option<Individual>> = self.pool.drain(..).map(Some).collect();
        for turn in 0..self.settings.population as usize {
            // An individual that the other ranking has taken is passed over.
            for index in &mut rankings[turn % 2] {
                if let Some(individual) = pool[index].take() {
                    self.pool.push(individual);
                    break;
                }
            }
        }
    }
}
