//! Figure 9: the genetic algorithm that picks one task's replicas.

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
    /// By node. On a large platform most are never needed, and stay empty.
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

    /// The first to finish of those that meet the target, or else the most reliable.
    pub fn run(mut self) -> Vec<Pick> {
        (0..self.settings.population).for_each(|_| self.add_random());
        for _ in 0..self.settings.generations {
            let parents = self.pool.len();
            self.cross();
            (0..parents).for_each(|parent| self.mutate(parent));
            self.select();
        }
        let meeting = self.pool.iter().filter(|individual| individual.chance >= self.target);
        let best = meeting
            .min_by(|a, b| a.finish.total_cmp(&b.finish))
            .or(self.pool.iter().max_by(|a, b| a.chance.total_cmp(&b.chance)));
        self.picks(&best.expect("a population is not empty").genes)
    }

    fn picks(&self, genes: &Genes) -> Vec<Pick> {
        genes.iter().map(|(&node, &index)| Pick { node, at: self.positions[node][index] }).collect()
    }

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

    fn add_random(&mut self) {
        let (mut genes, mut chance) = (Genes::new(), NEVER);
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
        let mates = index::sample(
            self.random,
            self.pool.len(),
            self.pool.len().min(self.settings.mates as usize),
        )
        .into_vec();
        for &pair in mates.as_chunks::<2>().0 {
            if !self.random.random_bool(self.settings.crossover_rate) {
                continue;
            }
            let [mut one, mut other] = pair.map(|mate| self.pool[mate].genes.clone());
            let nodes: BTreeSet<usize> = one.keys().chain(other.keys()).copied().collect();
            let mut differing: Vec<usize> =
                nodes.into_iter().filter(|node| one.get(node) != other.get(node)).collect();
            if differing.is_empty() {
                continue;
            }
            differing.shuffle(self.random);
            for &node in &differing[..self.random.random_range(1..=differing.len())] {
                let (ours, theirs) = (one.remove(&node), other.remove(&node));
                one.extend(theirs.map(|index| (node, index)));
                other.extend(ours.map(|index| (node, index)));
            }
            self.admit(one);
            self.admit(other);
        }
    }

    /// The four ways of section 6.2.3.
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
            match genes
                .iter()
                .choose(self.random)
                .map(|(&node, &index)| (node, index))
                .expect("an individual has replicas")
            {
                (node, 0) => genes.remove(&node),
                (node, index) => genes.insert(node, self.random.random_range(0..index)),
            };
        }
        self.admit(genes);
    }

    /// Takes turns between the ranking by finish and the ranking by reliability.
    fn select(&mut self) {
        let ranked = |key: fn(&Individual) -> f64| {
            let mut ranking: Vec<usize> = (0..self.pool.len()).collect();
            ranking.sort_by(|&a, &b| key(&self.pool[a]).total_cmp(&key(&self.pool[b])));
            ranking.into_iter()
        };
        let mut rankings =
            [ranked(|individual| individual.finish), ranked(|individual| -individual.chance)];
        let mut pool: Vec<Option<Individual>> = self.pool.drain(..).map(Some).collect();
        let turns = (0..self.settings.population as usize)
            .filter_map(|turn| rankings[turn % 2].find_map(|index| pool[index].take()));
        self.pool.extend(turns);
    }
}
