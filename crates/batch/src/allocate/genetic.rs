//! The genetic algorithm of Yaurima et al., section 3.

use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::scenario::Genetic;
use rand::RngExt;

use super::{
    Allocation, Beliefs, Fitness, Front, Optimiser, Pattern, Problem, Task, cross, draw_columns,
    mutate,
};

/// Scores an allocation. It is a trait so that tests and benchmarks can put the plain twin in the fast path's place.
pub trait Evaluate {
    fn evaluate(&mut self, tasks: &[Task], problem: &Problem, allocation: &Allocation) -> Fitness;
}

#[derive(Clone)]
struct Individual {
    allocation: Allocation,
    /// The ordered weighted average of its makespan and turnaround. Less is better.
    owa: f64,
}

pub struct GeneticAlgorithm<E> {
    problem: Arc<Problem>,
    tasks: Vec<Task>,
    settings: Genetic,
    evaluator: E,
    random: Random,
    /// The last full generation, which is empty while the first, random one is being made.
    parents: Vec<Individual>,
    children: Vec<Individual>,
    best_owa: f64,
    generations_without_gain: u32,
    front: Front,
}

impl<E: Evaluate> GeneticAlgorithm<E> {
    pub fn new(
        problem: Arc<Problem>,
        beliefs: Beliefs,
        settings: Genetic,
        seed: u64,
        evaluator: E,
    ) -> Self {
        Self {
            tasks: beliefs.literal(&problem),
            front: Front::new(problem.weights),
            problem,
            settings,
            evaluator,
            random: random::stream(seed, Stream::Genetic),
            parents: Vec::new(),
            children: Vec::new(),
            best_owa: f64::INFINITY,
            generations_without_gain: 0,
        }
    }

    /// The index of the best of a few parents drawn at random.
    fn tournament(&mut self) -> usize {
        let drawn =
            (0..self.settings.tournament).map(|_| self.random.random_range(0..self.parents.len()));
        drawn
            .min_by(|&a, &b| self.parents[a].owa.total_cmp(&self.parents[b].owa))
            .expect("a tournament has entrants")
    }

    fn breed(&mut self) -> Allocation {
        let Genetic { crossover, crossover_rate, mutation, mutation_rate, .. } = self.settings;
        let first = self.tournament();
        let second = self.tournament();
        let parents = [&self.parents[first].allocation, &self.parents[second].allocation];
        let mut child = if self.random.random_bool(crossover_rate) {
            let pattern = Pattern::draw(crossover, parents, &mut self.random);
            let (child, _) = cross(crossover, parents, &pattern, &self.tasks);
            child
        } else {
            parents[0].clone()
        };
        if self.random.random_bool(mutation_rate) {
            let columns = draw_columns(mutation, &child, &mut self.random);
            mutate(mutation, &mut child, columns);
        }
        child
    }

    /// Makes the children the parents. The best of them lives on into the next generation.
    fn begin_generation(&mut self) {
        self.parents = std::mem::take(&mut self.children);
        let best = self
            .parents
            .iter()
            .min_by(|a, b| a.owa.total_cmp(&b.owa))
            .expect("a generation is not empty");
        self.generations_without_gain =
            if best.owa < self.best_owa { 0 } else { self.generations_without_gain + 1 };
        self.best_owa = best.owa;
        self.children.push(best.clone());
    }
}

impl<E: Evaluate> Optimiser for GeneticAlgorithm<E> {
    fn step(&mut self) {
        let allocation = if self.parents.is_empty() {
            self.problem.random_allocation(&mut self.random)
        } else {
            self.breed()
        };
        let fitness = self.evaluator.evaluate(&self.tasks, &self.problem, &allocation);
        self.front.offer(&allocation, fitness);
        self.children.push(Individual { allocation, owa: fitness.owa(self.problem.weights) });
        if self.children.len() >= self.settings.population as usize {
            self.begin_generation();
        }
    }

    fn has_stalled(&self) -> bool {
        self.generations_without_gain >= self.settings.patience
    }

    fn front(&self) -> &Front {
        &self.front
    }
}
