//! The real operators, at work on individuals small enough for a classroom.

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{JobId, Time};
use gridloom_batch::allocate::{
    Allocation, Beliefs, Pattern, Problem, cross, draw_columns, mutate,
};
use gridloom_jobs::Job;
use gridloom_schema::Overrun;
use gridloom_schema::report::{Demonstration, Panel, Tone};
use gridloom_schema::scenario::{Crossover, Mutation, Operator, Weights};

const SIZES: [u32; 3] = [4, 8, 8];
const WIDTHS: [u32; 14] = [2, 8, 1, 4, 1, 6, 2, 3, 1, 4, 2, 5, 1, 3];
const COLUMNS: usize = 5;

pub fn demonstrate(operator: Operator, seed: u64) -> Demonstration {
    let job = |width| Job { submit: Time::ZERO, run: Time::TICK, estimate: Time::TICK, width };
    let problem = Problem {
        jobs: WIDTHS.map(job).into(),
        sizes: SIZES.into(),
        speeds: Vec::new(),
        overrun: Overrun::Run,
        weights: Weights::PAPER,
    };
    let mut random = random::stream(seed, Stream::Genetic);
    let parents = [(); 2].map(|()| {
        draw_until(
            || problem.random_allocation(&mut random),
            |parent| parent.iter().all(|queue| queue.len() <= COLUMNS),
        )
    });
    let panels = match operator {
        Operator::Crossover(kind) => crossover(kind, &problem, parents.each_ref(), &mut random),
        Operator::Mutation(kind) => mutation(kind, &parents[0], &mut random),
    };
    let (name, explanation) = operator.name_and_summary();
    Demonstration {
        operator: name.into(),
        explanation: explanation.into(),
        sizes: SIZES.into(),
        widths: WIDTHS.into(),
        panels,
    }
}

fn draw_until<T>(draw: impl FnMut() -> T, is_telling: impl Fn(&T) -> bool) -> T {
    std::iter::repeat_with(draw).find(is_telling).expect("the draws never end")
}

fn panel(
    title: &str,
    headings: Vec<String>,
    allocation: &Allocation,
    tone: impl Fn(JobId) -> Tone,
) -> Panel {
    let cells =
        |queue: &Vec<JobId>| queue.iter().map(|&job| (job.index() as u32, tone(job))).collect();
    Panel { title: title.into(), headings, queues: allocation.iter().map(cells).collect() }
}

fn crossover(
    kind: Crossover,
    problem: &Problem,
    parents: [&Allocation; 2],
    random: &mut Random,
) -> Vec<Panel> {
    let is_chosen = |pattern: &Pattern, column: usize| {
        pattern.mask.get(column).copied().unwrap_or(pattern.segment.contains(&column))
    };
    // A pattern that takes all or nothing shows nothing.
    let pattern = draw_until(
        || Pattern::draw(kind, parents, random),
        |pattern| {
            (2..=3).contains(&(0..COLUMNS).filter(|&column| is_chosen(pattern, column)).count())
        },
    );
    let marks = if kind.has_mask() { ["0", "1"] } else { ["", "S"] };
    let headings: Vec<String> =
        (0..COLUMNS).map(|column| marks[usize::from(is_chosen(&pattern, column))].into()).collect();
    let (child, from_first) = cross(kind, parents, &pattern, &Beliefs::Actual.literal(problem));
    let source =
        |job: JobId| if from_first[job.index()] == Some(true) { Tone::First } else { Tone::Second };
    let if_from =
        |wanted: Tone| move |job| if source(job) == wanted { wanted } else { Tone::Plain };
    vec![
        panel("Parent 1", headings.clone(), parents[0], if_from(Tone::First)),
        panel("Parent 2", headings, parents[1], if_from(Tone::Second)),
        panel("Child", Vec::new(), &child, source),
    ]
}

fn mutation(kind: Mutation, before: &Allocation, random: &mut Random) -> Vec<Panel> {
    let (s1, s2) = draw_columns(kind, before, random);
    let mut after = before.clone();
    mutate(kind, &mut after, (s1, s2));
    let is_in =
        |column: usize, job: JobId| before.iter().any(|queue| queue.get(column) == Some(&job));
    let tone = |job| {
        if is_in(s1, job) {
            Tone::First
        } else if is_in(s2, job) {
            Tone::Second
        } else {
            Tone::Plain
        }
    };
    let mut headings = vec![String::new(); COLUMNS];
    headings[s1] = "S1".into();
    headings[s2] = "S2".into();
    vec![panel("Before", headings, before, tone), panel("After", Vec::new(), &after, tone)]
}
