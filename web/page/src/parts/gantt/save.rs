//! Saves the chart as it is on screen: with each run that is shown, and all that is marked.

use std::cell::RefCell;
use std::rc::Rc;

use gridloom_charts::gantt::Figure;
use gridloom_messages::{Query, Reply};
use gridloom_schema::view::GanttView;

use super::state::GanttState;
use crate::parts::download::Picture;
use crate::parts::run::ShownGrid;
use crate::parts::services::Services;

/// Names a run in the name of a file.
pub fn file_stem(shown: &ShownGrid, row: usize) -> String {
    shown.report.row_name(row).replace(", ", ".").replace(' ', "-")
}

/// A picture that waits for the worker to cut each of its runs to size.
struct Download {
    picture: Picture,
    name: String,
    figure: Figure,
    rows: Vec<usize>,
    state: GanttState,
    views: RefCell<Vec<Option<GanttView>>>,
}

impl Download {
    /// Takes the view of one run, and saves the picture if that was the last to come.
    fn receive(&self, index: usize, view: GanttView) {
        let mut views = self.views.borrow_mut();
        views[index] = Some(view);
        if views.iter().all(Option::is_some) {
            let views: Vec<GanttView> = views.drain(..).flatten().collect();
            let marks: Vec<_> = self.rows.iter().map(|&row| self.state.marks(row)).collect();
            self.picture.save(&self.name, &self.figure.to_svg(&views, &marks));
        }
    }
}

pub fn save(
    picture: Picture,
    services: &Services,
    shown: &ShownGrid,
    row: usize,
    state: &GanttState,
) {
    let rows: Vec<usize> = std::iter::once(row).chain(state.beside).collect();
    let stems: Vec<String> = rows.iter().map(|&row| file_stem(shown, row)).collect();
    let download = Rc::new(Download {
        picture,
        name: format!("gantt.{}", stems.join(".")),
        figure: Figure::new(&shown.report, &rows, state.camera).coloured(state.colouring),
        views: vec![None; rows.len()].into(),
        rows,
        state: state.clone(),
    });
    for (index, viewport) in download.figure.viewports().enumerate() {
        let question = shown.question(Query::View { row: download.rows[index], viewport });
        let download = Rc::clone(&download);
        services.ask(question, move |reply| {
            if let Reply::View(view) = reply {
                download.receive(index, *view);
            }
        });
    }
}
