//! The Market view's settings: the limits, the tasks, the resources and the strategies.

use gridloom_schema::Span;
use gridloom_schema::report::Bag;
use gridloom_schema::scenario::{Resource, Task};
use yew::prelude::*;

use crate::parts::files::{FileButton, drop_zone};
use crate::parts::form::{
    Bound, Editor, ExampleMenu, More, Section, bind, cells, mistake_line, slider,
};

/// A slider has this many stops for each doubling of its value.
const SLIDER_STOPS: u32 = 8;

pub fn limits(editor: &Editor, bag: Option<&Bag>) -> Html {
    let deadline = bind!(editor, market.deadline);
    let budget = bind!(editor, market.budget);
    let set_seconds = deadline.set.reform(Span::from_secs);
    html! {
        <Section title="Limits">
            { deadline.clone().field("Deadline", "", "A task that cannot finish by then is not run.") }
            if let Some(bag) = bag {
                { slider("Slide the deadline", bag.deadlines(SLIDER_STOPS), deadline.value.secs(), set_seconds) }
            }
            { budget.clone().field("Budget", "", "Nor is one that cannot be paid for.") }
            if let Some(bag) = bag {
                { slider("Slide the budget", bag.budgets(SLIDER_STOPS), budget.value, budget.set) }
            }
            <More title="Axes of the heat map">
                { bind!(editor, market.deadlines).field_or("automatic", "Deadlines", "", "With commas between them.") }
                { bind!(editor, market.budgets).field_or("automatic", "Budgets", "", "Likewise.") }
            </More>
        </Section>
    }
}

pub fn tasks(editor: &Editor) -> Html {
    let file = &editor.scenario.market.file;
    let tasks = bind!(editor, market.tasks);
    let another = tasks.value.last().copied().unwrap_or(Task { length: 10_000.0, data: 0.0 });
    // Typed tasks are a new bag, as a file is, so the heat map's axes start afresh.
    let type_them_in = editor.on(move |scenario, _| {
        scenario.market.tasks = vec![another];
        scenario.market.deadlines.clear();
        scenario.market.budgets.clear();
    });
    html! {
        <Section title="Tasks">
            { drop_zone(file.as_slice(), "table of tasks", "A CSV file with a length column") }
            <ExampleMenu />
            if (file.is_none() && tasks.value.is_empty()) || editor.is_wrong("market.generator") {
                { bind!(editor, market.generator.count).field("Tasks", "", "How many to generate.") }
                { bind!(editor, market.generator.length).field("Length", "MI", "One value, or low:high.") }
                { bind!(editor, market.generator.data)
                    .field("Data", "per MI", "It takes time only where a resource has a bandwidth.") }
            }
            if file.is_none() {
                { tasks.rows("task", &["Length (MI)", "Data"], task_cells) }
                <div class="buttons">
                    if tasks.value.is_empty() {
                        <button onclick={type_them_in}>{ "Type them in" }</button>
                    } else {
                        { tasks.add_button("Add a task", another) }
                        <button onclick={tasks.on_click(Vec::clear)}>{ "Generate them" }</button>
                    }
                </div>
            }
        </Section>
    }
}

fn task_cells(task: Bound<Task>, index: usize) -> Html {
    cells!(task, index, length: "Length of task", data: "Data of task")
}

pub fn resources(editor: &Editor) -> Html {
    let resources = bind!(editor, market.resources);
    let another =
        Resource { name: String::new(), pes: 4, mips: 400.0, price: 3.0, bandwidth: None };
    html! {
        <Section title="Resources">
            { resources.rows("resource", &["Name", "PEs", "MIPS", "Price", "Data/s"], resource_cells) }
            { mistake_line(editor.mistake("market.resources")) }
            <p class="hint">{ "A price is for a second on one processing element (PE)." }</p>
            <div class="buttons">
                { resources.add_button("Add a resource", another) }
                <button onclick={resources.set.reform(|_| Resource::wwg_like())}>{ "WWG-like" }</button>
                <FileButton class={classes!("button")}>{ "Load" }</FileButton>
            </div>
        </Section>
    }
}

fn resource_cells(resource: Bound<Resource>, index: usize) -> Html {
    cells!(resource, index,
        name: "Name of resource",
        pes: "PEs of resource",
        mips: "Speed of resource",
        price: "Price of resource",
        bandwidth: "Bandwidth of resource"
    )
}

pub fn strategies(editor: &Editor) -> Html {
    html! {
        <Section title="Strategies">
            { bind!(editor, market.strategies).checks() }
            { mistake_line(editor.mistake("market.strategies")) }
            <More title="Fine settings">
                { bind!(editor, market.count_queue)
                    .check("Count the queue", "utility counts a task's wait in its time utility.") }
            </More>
        </Section>
    }
}
