//! The settings of sites' failures and repairs, and of what happens to the jobs that they interrupt.

use gridloom_schema::Span;
use gridloom_schema::scenario::{DownWindow, SiteFailures};
use yew::prelude::*;

use crate::parts::form::{Bound, Editor, More, Section, bind, cells};

const HOUR: f64 = 3_600.0;

pub fn outages(editor: &Editor) -> Html {
    let settings = &editor.scenario.grid.outages;
    let windows = bind!(editor, grid.outages.windows);
    let sites = bind!(editor, grid.outages.sites);
    let new_window =
        DownWindow { site: 0, from: Span::from_secs(6.0 * HOUR), to: Span::from_secs(9.0 * HOUR) };
    let new_rate =
        SiteFailures { site: 0, mtbf: Span::from_secs(24.0 * HOUR), mttr: settings.mttr };
    html! {
        <Section title="Outages">
            { bind!(editor, grid.outages.mtbf)
                .field_or("never", "Time to failure", "", "Each site's mean time between failures, such as 30d.") }
            if settings.mtbf.is_some() || editor.is_wrong("grid.outages.mttr") {
                { bind!(editor, grid.outages.mttr).field("Time to repair", "", "The mean, such as 2h.") }
            }
            <More title="Single sites" in_use={!settings.windows.is_empty() || !settings.sites.is_empty()}>
                { windows.rows("outage", &["Site", "Down from", "To"], window_cells) }
                { sites.rows("rate", &["Site", "To failure", "To repair"], rate_cells) }
                <div class="buttons">
                    { windows.add_button("List an outage", new_window) }
                    { sites.add_button("Set a site's rate", new_rate) }
                </div>
                <p class="hint">{ "Sites count from 0, and times from the first submit." }</p>
            </More>
            if *settings != Default::default() {
                { bind!(editor, grid.outages.restart).menu("Restart at") }
                { bind!(editor, grid.outages.checkpoint_interval)
                    .field_or("never", "Checkpoint every", "", "A job loses only what it did since its last one.") }
                { bind!(editor, grid.outages.checkpoint_cost).field("Checkpoint cost", "", "How long one takes.") }
                { bind!(editor, grid.outages.retries)
                    .field("Retries", "", "A job that is interrupted more often fails.") }
                { bind!(editor, grid.outages.shape)
                    .field("Weibull shape", "", "Below 1, failures come in bursts. 1 is the exponential.") }
            }
        </Section>
    }
}

fn window_cells(window: Bound<DownWindow>, index: usize) -> Html {
    cells!(window, index, site: "Site of outage", from: "Start of outage", to: "End of outage")
}

fn rate_cells(rate: Bound<SiteFailures>, index: usize) -> Html {
    cells!(rate, index, site: "Site of rate", mtbf: "Time to failure of rate", mttr: "Time to repair of rate")
}
