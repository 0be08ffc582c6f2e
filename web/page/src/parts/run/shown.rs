//! A result on screen.

use std::rc::Rc;

use gridloom_messages::{Query, Request};
use gridloom_schema::report::{AnyReport, Report};

use crate::engine::Ticket;
use crate::state::Input;

/// The worker holds the result's schedules for as long as this lives.
pub struct Shown {
    pub report: AnyReport,
    /// This is false for a best result so far, and for a study's results so far.
    pub is_final: bool,
    pub input: Input,
    /// How often the user had asked to run again when this run began.
    pub(super) restarts: u32,
    pub(super) ticket: Rc<Ticket>,
}

impl Shown {
    /// Returns the request that asks the worker about this result.
    pub fn question(&self, query: Query) -> Request {
        Request::About(self.ticket.id, query)
    }

    pub fn is_of_run(&self, other: &Self) -> bool {
        self.ticket.id == other.ticket.id
    }

    pub fn grid(&self) -> &Report {
        let AnyReport::Grid(report) = &self.report else {
            unreachable!("only a grid's report is shown as one")
        };
        report
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
