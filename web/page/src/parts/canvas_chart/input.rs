//! What the pointer and the keys do to a chart on a canvas.

use gridloom_base::text::duration;
use gridloom_charts::{Cursor, Lines, Rect};
use yew::prelude::*;

use super::keys::Key;
use super::{CanvasChart, CanvasChartProps};
use crate::parts::gantt::{Gesture, Point, TooltipText, position};

impl<T: Clone + PartialEq + 'static> CanvasChart<T> {
    /// Applies a gesture to the time axis, and says whether the camera moved.
    pub(super) fn perform(&mut self, props: &CanvasChartProps<T>, gesture: Gesture) -> bool {
        let time = gesture.apply(self.camera, None).time;
        let moves = props.period.is_some() && time != self.camera.time;
        if moves {
            self.camera.time = time;
            self.redraw(props, self.chart.scene.width);
        }
        moves
    }

    pub(super) fn on_move(&mut self, props: &CanvasChartProps<T>, point: Point) {
        let last_point = self.pointer.replace(point);
        if let Some((last_x, _)) = last_point
            && let Some(dragged) = &mut self.dragged
        {
            let (x, _) = point;
            *dragged += (x - last_x).abs();
            let across = (last_x - x) / self.chart.plot.width();
            self.perform(props, Gesture::Pan { across, down: 0.0 });
        }
    }

    pub(super) fn on_click(&self, props: &CanvasChartProps<T>, event: &MouseEvent) {
        // The second click of a double click would undo a choice, or kill a node twice.
        let is_first_click = event.detail() <= 1 && !self.was_dragged;
        let point = position(event);
        if is_first_click
            && let Some(onclick) = &props.onclick
            && let Some(item) = self.chart.at(point)
        {
            onclick.emit((item.clone(), self.time_at(point)));
        }
    }

    pub(super) fn on_key(&mut self, props: &CanvasChartProps<T>, key: Key) {
        match key {
            Key::Step(direction) => {
                let lines = if props.period.is_some() { Lines::Rows } else { Lines::Columns };
                self.cursor = self.chart.step(self.cursor, direction, lines);
            }
            Key::Choose => {
                if let Some(onclick) = &props.onclick
                    && let Some((area, item)) =
                        self.cursor.and_then(|cursor| self.chart.under(cursor))
                {
                    onclick.emit((item.clone(), self.time_of(*area)));
                }
            }
            Key::Leave => self.cursor = None,
            Key::Gesture(gesture) => {
                self.perform(props, gesture);
            }
        }
    }

    fn time_at(&self, point: Point) -> f64 {
        let (across, _) = self.chart.plot.shares(point);
        self.camera.time.at(across)
    }

    /// The time at which a key clicks an item: the middle of a bar, or the start of a whole lane.
    fn time_of(&self, area: Rect) -> f64 {
        let is_lane = area.width() >= self.chart.plot.width();
        if is_lane { self.camera.time.from } else { self.time_at(area.centre()) }
    }

    pub(super) fn describe_cursor(
        &self,
        props: &CanvasChartProps<T>,
        cursor: Cursor,
    ) -> Option<(Rect, TooltipText)> {
        let (area, item) = self.chart.under(cursor)?;
        let mut text = props.describe.emit(item.clone());
        if props.onclick.is_some() && props.period.is_some() {
            text.line += &format!(". Enter clicks at {}.", duration(self.time_of(*area)));
        }
        Some((*area, text))
    }
}
