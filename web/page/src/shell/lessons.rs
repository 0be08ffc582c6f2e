//! Short lessons: a question, a scenario in which to find the answer, and the answer.

use yew::prelude::*;

use crate::state::Lesson;

struct Text {
    title: &'static str,
    question: &'static str,
    task: &'static str,
    answer: &'static str,
}

fn text(lesson: Lesson) -> Text {
    match lesson {
        Lesson::Backfill => Text {
            title: "Why backfill?",
            question: "Job B is too wide to start, and three processors stand idle. May a later job use them without \
            making B wait longer?",
            task: "Under Schedule, press Playback and step through EASY's decisions. Then choose Beside FCFS.",
            answer: "Yes. EASY works out B's shadow time: when it will fit, going by the estimates. A job may jump the \
            queue if it should end by then, as C does, or if it needs only processors that B will leave over, as D \
            does. B starts at 40 minutes either way. Only the first in line has that promise, so others can be \
            delayed.",
        },
        Lesson::Estimates => Text {
            title: "What wrong estimates cost",
            question: "Users ask for far more time than they need. Which policies suffer when estimates are up to 20 \
            times too long?",
            task: "Guess first, then follow each line from left to right. The table's paired differences say which gaps \
            are real.",
            answer: "FCFS never reads an estimate, so its line is flat. SJF sorts by estimates, so it loses the most as \
            they blur. Backfilling is surprisingly robust: a job looks too long for a hole, but the running jobs look \
            longer too, which makes the hole look larger.",
        },
        Lesson::Brokers => Text {
            title: "Choosing a broker",
            question: "Three sites share the same jobs. How much does it matter which site gets each job?",
            task: "Press All brokers and sort by mean wait. Click a job that waited long, and then Why did it wait? to \
            see each site's score.",
            answer: "A great deal. Min_LB evens out the estimated work per processor, but cannot see whether this job \
            would fit a hole now, and here it waits longer than Random. Min_ST plans each site's queue and finds \
            those holes. One workload proves little, so try New seed, or Sweep these settings, before you crown \
            one.",
        },
        Lesson::Genetic => Text {
            title: "How a genetic algorithm searches",
            question: "It begins with a hundred random allocations, and knows no rule of scheduling. How does it improve, \
            and why does it stop?",
            task: "Read the convergence curve, and watch a crossover under Genetic operators. Then try a population of \
            10, and a tournament of 20.",
            answer: "Better allocations win more tournaments and have more children, and crossover joins good parts of \
            two parents. That uses up variety: once the population is all alike, only rare mutations bring anything \
            new, and the search stalls. A small population or a harsh tournament gets there sooner, and usually at a \
            worse answer.",
        },
        Lesson::Replicas => Text {
            title: "What replicas buy",
            question: "Nodes and links fail. What does it cost to make a workflow likely to finish anyway?",
            task: "Pick heft, choose Click to kill, and click a busy node. Do the same under ftsa. Then raise R, and \
            watch the compute use.",
            answer: "With one copy of each task, any failure in use is fatal. Replicas buy reliability with processor \
            time and messages, and each further nine costs more. Trust the simulated figure: the formula counts a \
            message as delivered even if its sender died.",
        },
        Lesson::Market => Text {
            title: "Deadline against budget",
            question: "Fast resources cost more. When does more money get more tasks done, and when does only more time \
            help?",
            task: "Slide the deadline up and watch the cost. Put it back, and slide the budget instead.",
            answer: "A tight deadline forces work onto dear resources, so money helps until every processor is busy, and \
            then no budget does. A loose deadline lets the cheap resources do everything, so the cost falls to a \
            floor. The bound shows what no strategy can beat.",
        },
    }
}

pub fn title(lesson: Lesson) -> &'static str {
    text(lesson).title
}

pub fn card(lesson: Lesson, onclose: Callback<MouseEvent>) -> Html {
    let text = text(lesson);
    html! {
        <section key={lesson.slug()} class="lesson" aria-label="Lesson">
            <h2>{ text.title }</h2>
            <button class="quiet" aria-label="Close the lesson" onclick={onclose}>{ "✕" }</button>
            <p>{ text.question }</p>
            <p><strong>{ "Try it. " }</strong>{ text.task }</p>
            <details><summary>{ "Show the explanation" }</summary><p>{ text.answer }</p></details>
        </section>
    }
}
