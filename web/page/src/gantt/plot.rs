//! One run's canvas. It asks the worker for each viewport, and meanwhile draws the last one where it belongs.

use std::rc::Rc;

use gloo::events::EventListener;
use gridloom_charts::gantt::{self, Camera, Layout, overlay};
use gridloom_schema::message::{Query, Reply, Request};
use gridloom_schema::view::{Colouring, Content, GanttView, JobDetails, Moment, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::asker::Asker;
use super::{CLICK_SLACK, Gesture, Point, details, position, tooltip};
use crate::app::Services;
use crate::canvas;
use crate::draft::Action;
use crate::run::Shown;

/// More would be slow to draw, and too small to see.
const MAX_BARS: u32 = 4_000;

#[derive(PartialEq, Properties)]
pub struct PlotProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    pub camera: Camera,
    pub colouring: Colouring,
    pub picked: Option<Rc<JobDetails>>,
    pub selection: Option<(f64, f64)>,
    pub moment: Option<Rc<Moment>>,
    pub ongesture: Callback<Gesture>,
    pub onpick: Callback<Option<Box<JobDetails>>>,
    pub onselect: Callback<Option<(f64, f64)>>,
}

pub enum Message {
    Measure,
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    Press(PointerEvent),
    Move(Point),
    Release(Point),
    Leave,
    Viewed(Reply),
    Hovered(Reply),
    Picked(Reply),
}

struct Drag {
    last: Point,
    distance: f64,
    /// The time at which a selection began.
    selects_from: Option<f64>,
}

pub struct Plot {
    services: Services,
    canvas: NodeRef,
    layout: Layout,
    view: Option<Box<GanttView>>,
    asked_for: Option<Viewport>,
    pointer: Option<Point>,
    drag: Option<Drag>,
    hovered: Option<Box<JobDetails>>,
    views: Asker,
    hovers: Asker,
    picks: Asker,
    needs_paint: bool,
    listeners: Vec<EventListener>,
}

fn layout(props: &PlotProps, width: f64) -> Layout {
    let mut layout = Layout::new(props.shown.grid().sites_of(props.row), width, 0.0, props.camera);
    layout.colouring = props.colouring;
    layout
}

fn job_in(reply: Reply) -> Option<Box<JobDetails>> {
    if let Reply::Job(job) = reply { job } else { None }
}

impl Component for Plot {
    type Message = Message;
    type Properties = PlotProps;

    fn create(ctx: &Context<Self>) -> Self {
        let (services, _) = ctx
            .link()
            .context::<Services>(Callback::noop())
            .expect("the app provides its services");
        let asker = |message: fn(Reply) -> Message| {
            Asker::new(&services.engine, ctx.link().callback(message))
        };
        Self {
            canvas: NodeRef::default(),
            layout: layout(ctx.props(), 1_000.0),
            view: None,
            asked_for: None,
            pointer: None,
            drag: None,
            hovered: None,
            views: asker(Message::Viewed),
            hovers: asker(Message::Hovered),
            picks: asker(Message::Picked),
            needs_paint: true,
            listeners: Vec::new(),
            services,
        }
    }

    fn changed(&mut self, ctx: &Context<Self>, old: &PlotProps) -> bool {
        let props = ctx.props();
        if props.shown != old.shown || props.row != old.row {
            [&mut self.views, &mut self.picks].into_iter().for_each(Asker::cancel);
            self.asked_for = None;
            // A run's best so far replaces the last without a blank frame between them.
            self.view.take_if(|_| !props.shown.is_of_run(&old.shown) || props.row != old.row);
        }
        if self.asked_for.is_none() || props.camera != old.camera {
            self.stop_hovering();
        }
        self.aim(props, self.layout.width);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let props = ctx.props();
        match message {
            Message::Measure => self.width().map_or((), |width| self.aim(props, width)),
            Message::Wheel(event) => {
                let gesture = Gesture::of_wheel(&event, self.layout.plot);
                // With nothing left to zoom out of, the wheel scrolls the page as usual.
                if !props.camera.time.is_whole()
                    || gesture.apply(props.camera, None) != props.camera
                {
                    event.prevent_default();
                    props.ongesture.emit(gesture);
                }
            }
            Message::Key(event) => self.on_key(props, &event),
            Message::Press(event) => {
                // So that a drag goes on outside the canvas.
                _ = event
                    .target_unchecked_into::<web_sys::Element>()
                    .set_pointer_capture(event.pointer_id());
                let last = position(&event);
                self.drag = Some(Drag {
                    last,
                    distance: 0.0,
                    selects_from: event.shift_key().then(|| self.time_at(last)),
                });
            }
            Message::Move(point) => self.on_move(props, point),
            Message::Release(point) => {
                if self.drag.take().is_some_and(|drag| drag.distance < CLICK_SLACK) {
                    self.pick(props, point)
                }
            }
            Message::Leave => {
                self.drag = None;
                self.stop_hovering();
            }
            Message::Viewed(reply) => {
                self.views.answered();
                match reply {
                    Reply::View(view) => (self.view, self.needs_paint) = (Some(view), true),
                    Reply::Failed(message) => {
                        self.services.dispatch.emit(Action::Error(Some(message)))
                    }
                    _ => {}
                }
            }
            Message::Hovered(reply) => {
                self.hovers.answered();
                self.needs_paint |=
                    std::mem::replace(&mut self.hovered, job_in(reply)) != self.hovered;
            }
            Message::Picked(reply) => {
                self.picks.answered();
                props.onpick.emit(job_in(reply));
            }
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let (props, link) = (ctx.props(), ctx.link());
        let (strategy, time) = (props.shown.grid().row(props.row).strategy, props.camera.time);
        let content =
            self.view.as_ref().filter(|_| !self.views.is_waiting()).map(|view| {
                match view.content {
                    Content::Bars(_) => "jobs",
                    Content::Occupancy(_) => "occupancy",
                }
            });
        html! {
            <div class="chart">
                <canvas ref={&self.canvas} tabindex="0" role="img" style={format!("height:{}px", self.layout.height)}
                    aria-label={format!("Gantt chart of {strategy}, above utilization and queue length")}
                    class={classes!(self.hovered.is_some().then_some("over-job"))}
                    data-content={content} data-from={time.from.to_string()} data-to={time.to.to_string()}
                    onkeydown={link.callback(Message::Key)}
                    onpointerdown={link.batch_callback(|event: PointerEvent| (event.button() == 0).then_some(Message::Press(event)))}
                    onpointermove={link.callback(|event: PointerEvent| Message::Move(position(&event)))}
                    onpointerup={link.callback(|event: PointerEvent| Message::Release(position(&event)))}
                    onpointerleave={link.callback(|_| Message::Leave)}
                    ondblclick={props.ongesture.reform(|_| Gesture::Fit)} />
                if let (Some(job), Some(point)) = (&self.hovered, self.pointer) {
                    { tooltip(&details::brief(job), point, self.layout.width) }
                }
            </div>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let (Some(canvas), props) = (self.canvas.cast::<HtmlCanvasElement>(), ctx.props()) else {
            return;
        };
        if self.listeners.is_empty() {
            self.listeners = canvas::listen(
                &canvas,
                ctx.link().callback(Message::Wheel),
                ctx.link().callback(|()| Message::Measure),
            );
        }
        if self.width().is_some_and(|width| width != self.layout.width || self.asked_for.is_none())
        {
            ctx.link().send_message(Message::Measure);
        } else if std::mem::take(&mut self.needs_paint) {
            let marked: Vec<&JobDetails> =
                [props.picked.as_deref(), self.hovered.as_deref()].into_iter().flatten().collect();
            let mut scene = gantt::draw(&self.layout, self.view.as_deref(), &marked);
            scene.shapes.extend(
                props.selection.into_iter().flat_map(|span| overlay::selection(&self.layout, span)),
            );
            scene.shapes.extend(
                props.moment.iter().flat_map(|moment| overlay::moment(&self.layout, moment)),
            );
            canvas::paint(&canvas, &scene).unwrap_throw();
        }
    }
}

impl Plot {
    fn width(&self) -> Option<f64> {
        self.canvas
            .cast::<HtmlCanvasElement>()
            .map(|canvas| f64::from(canvas.client_width()))
            .filter(|&width| width > 0.0)
    }

    fn time_at(&self, point: Point) -> f64 {
        self.layout.camera.time.at(self.layout.plot.shares(point).0)
    }

    fn aim(&mut self, props: &PlotProps, width: f64) {
        (self.layout, self.needs_paint) = (layout(props, width), true);
        let viewport = self.layout.viewport(1.0, MAX_BARS);
        if self.asked_for.replace(viewport.clone()).as_ref() != Some(&viewport) {
            self.views.ask(props.shown.question(Query::View { row: props.row, viewport }));
        }
    }

    fn on_key(&mut self, props: &PlotProps, event: &KeyboardEvent) {
        match (Gesture::of_key(event), event.key().as_str()) {
            (Some(gesture), _)
                if gesture.apply(props.camera, props.picked.as_deref()) != props.camera =>
            {
                event.prevent_default();
                props.ongesture.emit(gesture);
            }
            (None, "Enter") => self.pick(props, self.layout.plot.centre()),
            (None, "m") => {
                props.onselect.emit(Some((props.camera.time.from, props.camera.time.to)))
            }
            (None, "Escape") => {
                props.onpick.emit(None);
                props.onselect.emit(None);
            }
            _ => {}
        }
    }

    fn on_move(&mut self, props: &PlotProps, point: Point) {
        let (time, plot) = (self.time_at(point), self.layout.plot);
        if let Some(drag) = &mut self.drag {
            let (right, down) = (point.0 - drag.last.0, point.1 - drag.last.1);
            (drag.last, drag.distance) = (point, drag.distance + right.abs() + down.abs());
            match drag.selects_from {
                Some(from) => {
                    props.onselect.emit((from != time).then_some((from.min(time), from.max(time))))
                }
                None => {
                    props.ongesture.emit(Gesture::Pan(-right / plot.width(), -down / plot.height()))
                }
            }
        } else if let Some(question) = self.question_at(props, point) {
            self.pointer = Some(point);
            self.hovers.ask(question);
        } else {
            self.stop_hovering();
        }
    }

    fn stop_hovering(&mut self) {
        self.hovers.cancel();
        self.needs_paint |= self.hovered.take().is_some();
    }

    fn pick(&mut self, props: &PlotProps, point: Point) {
        if let Some(question) = self.question_at(props, point) {
            self.picks.ask(question);
        }
    }

    fn question_at(&self, props: &PlotProps, point: Point) -> Option<Request> {
        let (time, processor) = self.layout.locate(point)?;
        Some(props.shown.question(Query::JobAt { row: props.row, time, processor }))
    }
}
