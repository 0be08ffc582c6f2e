//! A result on screen.

use std::rc::Rc;

use gridloom_messages::{Query, Request};
use gridloom_schema::report::{AnyReport, Report};
use yew::prelude::*;

use crate::engine::Ticket;
use crate::state::Input;

/// The worker holds the result's schedules for as long as this lives.
pub struct Shown<R = AnyReport> {
    pub report: R,
    /// This is false for a best result so far, and for a study's results so far.
    pub is_final: bool,
    pub input: Input,
    /// How often the user had asked to run again when this run began.
    pub(super) restarts: u32,
    pub(super) ticket: Rc<Ticket>,
}

/// A result that has schedules of jobs on sites.
pub type ShownGrid = Shown<Report>;

impl<R> Shown<R> {
    /// Returns the request that asks the worker about this result.
    pub fn question(&self, query: Query) -> Request {
        Request::About(self.ticket.id, query)
    }

    pub fn is_of_run(&self, other: &Self) -> bool {
        self.ticket.id == other.ticket.id
    }
}

/// Returns the result as a grid's, if it is one. It stays the same value for as long as `shown` does.
#[hook]
pub fn use_grid(shown: &Rc<Shown>) -> Option<Rc<ShownGrid>> {
    let grid = use_memo(Rc::clone(shown), |shown| {
        let AnyReport::Grid(report) = &shown.report else { return None };
        Some(Rc::new(Shown {
            report: Report::clone(report),
            is_final: shown.is_final,
            input: shown.input.clone(),
            restarts: shown.restarts,
            ticket: Rc::clone(&shown.ticket),
        }))
    });
    Option::clone(&grid)
}

impl<R> PartialEq for Shown<R> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
