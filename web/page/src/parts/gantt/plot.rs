//! One run's canvas. It asks the worker for each viewport, and meanwhile draws the last one where it belongs.

use std::rc::Rc;

use gridloom_charts::gantt::{self, Camera, Layout, Marks};
use gridloom_messages::{Query, Reply, Request};
use gridloom_schema::view::{Colouring, Content, GanttView, JobDetails, Moment, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::throttle::RequestThrottle;
use super::{CLICK_SLACK, Gesture, Point, details, position, tooltip};
use crate::parts::canvas;
use crate::parts::run::ShownGrid;
use crate::parts::services::Services;
use crate::state::Action;

/// More bars than this would be slow to draw, and too small to see.
const MAX_BARS: u32 = 4_000;

#[derive(PartialEq, Properties)]
pub struct PlotProps {
    pub shown: Rc<ShownGrid>,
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
    last_point: Point,
    /// How far the pointer has moved in all, in pixels.
    distance: f64,
    /// The time at which a selection began.
    selects_from: Option<f64>,
}

pub struct Plot {
    services: Services,
    canvas: NodeRef,
    layout: Layout,
    view: Option<Box<GanttView>>,
    /// The viewport that the worker was last asked for.
    asked_for: Option<Viewport>,
    pointer: Option<Point>,
    drag: Option<Drag>,
    hovered: Option<Box<JobDetails>>,
    view_requests: RequestThrottle,
    hover_requests: RequestThrottle,
    pick_requests: RequestThrottle,
    needs_paint: bool,
    listeners: Option<canvas::Listeners>,
}

fn layout(props: &PlotProps, width: f64) -> Layout {
    let mut layout = Layout::of_run(&props.shown.report, props.row, width, 0.0, props.camera);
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
        let throttle = |message: fn(Reply) -> Message| {
            RequestThrottle::new(&services.engine, ctx.link().callback(message))
        };
        Self {
            canvas: NodeRef::default(),
            layout: layout(ctx.props(), canvas::WIDTH_UNTIL_MEASURED),
            view: None,
            asked_for: None,
            pointer: None,
            drag: None,
            hovered: None,
            view_requests: throttle(Message::Viewed),
            hover_requests: throttle(Message::Hovered),
            pick_requests: throttle(Message::Picked),
            needs_paint: true,
            listeners: None,
            services,
        }
    }

    fn changed(&mut self, ctx: &Context<Self>, old: &PlotProps) -> bool {
        let props = ctx.props();
        if props.shown != old.shown || props.row != old.row {
            self.view_requests.cancel();
            self.pick_requests.cancel();
            self.asked_for = None;
            // A run's best so far replaces the last without a blank frame between them.
            if !props.shown.is_of_run(&old.shown) || props.row != old.row {
                self.view = None;
            }
        }
        if self.asked_for.is_none() || props.camera != old.camera {
            self.stop_hovering();
        }
        self.lay_out(props, self.layout.width);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let props = ctx.props();
        match message {
            Message::Measure => {
                if let Some(width) = canvas::width_of(&self.canvas) {
                    self.lay_out(props, width);
                }
            }
            Message::Wheel(event) => self.on_wheel(props, &event),
            Message::Key(event) => self.on_key(props, &event),
            Message::Press(event) => self.on_press(&event),
            Message::Move(point) => self.on_move(props, point),
            Message::Release(point) => {
                let is_click = self.drag.take().is_some_and(|drag| drag.distance < CLICK_SLACK);
                if is_click {
                    self.pick(props, point);
                }
            }
            Message::Leave => {
                self.drag = None;
                self.stop_hovering();
            }
            Message::Viewed(reply) => {
                self.view_requests.answered();
                match reply {
                    Reply::View(view) => {
                        self.view = Some(view);
                        self.needs_paint = true;
                    }
                    Reply::Failed(message) => {
                        self.services.dispatch.emit(Action::ShowError(message))
                    }
                    _ => {}
                }
            }
            Message::Hovered(reply) => {
                self.hover_requests.answered();
                let hovered = job_in(reply);
                self.needs_paint |= hovered != self.hovered;
                self.hovered = hovered;
            }
            Message::Picked(reply) => {
                self.pick_requests.answered();
                props.onpick.emit(job_in(reply));
            }
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let props = ctx.props();
        let link = ctx.link();
        let strategy = props.shown.report.row_name(props.row);
        let time = props.camera.time;
        let content = match &self.view {
            Some(view) if !self.view_requests.is_waiting() => match view.content {
                Content::Bars(_) => Some("jobs"),
                Content::Occupancy(_) => Some("occupancy"),
            },
            _ => None,
        };
        let onpointerdown = link.batch_callback(|event: PointerEvent| {
            let is_main_button = event.button() == 0;
            is_main_button.then_some(Message::Press(event))
        });
        html! {
            <div class="chart">
                <canvas ref={&self.canvas} tabindex="0" role="img" style={format!("height:{}px", self.layout.height)}
                    aria-label={format!("Gantt chart of {strategy}, above utilization and queue length")}
                    class={classes!(self.hovered.is_some().then_some("over-job"))}
                    data-content={content} data-from={time.from.to_string()} data-to={time.to.to_string()}
                    onkeydown={link.callback(Message::Key)}
                    {onpointerdown}
                    onpointermove={link.callback(|event: PointerEvent| Message::Move(position(&event)))}
                    onpointerup={link.callback(|event: PointerEvent| Message::Release(position(&event)))}
                    onpointerleave={link.callback(|_| Message::Leave)}
                    ondblclick={props.ongesture.reform(|_| Gesture::Fit)} />
                if let (Some(job), Some(point)) = (&self.hovered, self.pointer) {
                    { tooltip(&details::tooltip_text(job), point, self.layout.width) }
                }
            </div>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>() else { return };
        if self.listeners.is_none() {
            let on_wheel = ctx.link().callback(Message::Wheel);
            let on_outdated = ctx.link().callback(|()| Message::Measure);
            self.listeners = Some(canvas::Listeners::new(&canvas, on_wheel, on_outdated));
        }
        let needs_layout = canvas::width_of(&self.canvas)
            .is_some_and(|width| width != self.layout.width || self.asked_for.is_none());
        if needs_layout {
            ctx.link().send_message(Message::Measure);
        } else if self.needs_paint {
            self.needs_paint = false;
            self.paint(ctx.props(), &canvas);
        }
    }
}

impl Plot {
    fn paint(&self, props: &PlotProps, canvas: &HtmlCanvasElement) {
        let marks = Marks {
            jobs: [props.picked.as_deref(), self.hovered.as_deref()]
                .into_iter()
                .flatten()
                .collect(),
            selection: props.selection,
            moment: props.moment.as_deref(),
        };
        let scene = gantt::draw(&self.layout, self.view.as_deref(), &marks);
        canvas::paint(canvas, &scene).unwrap_throw();
    }

    fn time_at(&self, point: Point) -> f64 {
        let (across, _) = self.layout.plot.shares(point);
        self.layout.camera.time.at(across)
    }

    /// Lays the chart out at this width, and asks the worker for the viewport if that has changed.
    fn lay_out(&mut self, props: &PlotProps, width: f64) {
        self.layout = layout(props, width);
        self.needs_paint = true;
        let viewport = self.layout.viewport(1.0, MAX_BARS);
        if self.asked_for.as_ref() != Some(&viewport) {
            self.asked_for = Some(viewport.clone());
            self.view_requests.ask(props.shown.question(Query::View { row: props.row, viewport }));
        }
    }

    fn on_wheel(&self, props: &PlotProps, event: &WheelEvent) {
        let gesture = Gesture::of_wheel(event, self.layout.plot);
        // With nothing left to zoom out of, the wheel scrolls the page as usual.
        if !props.camera.time.is_whole() || gesture.apply(props.camera, None) != props.camera {
            event.prevent_default();
            props.ongesture.emit(gesture);
        }
    }

    fn on_press(&mut self, event: &PointerEvent) {
        // Capturing the pointer lets a drag go on outside the canvas.
        let canvas: web_sys::Element = event.target_unchecked_into();
        _ = canvas.set_pointer_capture(event.pointer_id());
        let point = position(event);
        let selects_from = event.shift_key().then(|| self.time_at(point));
        self.drag = Some(Drag { last_point: point, distance: 0.0, selects_from });
    }

    fn on_key(&mut self, props: &PlotProps, event: &KeyboardEvent) {
        match (Gesture::of_key(event), event.key().as_str()) {
            (Some(Gesture::Focus), _) => props.ongesture.emit(Gesture::Focus),
            (Some(gesture), _) if gesture.apply(props.camera, None) != props.camera => {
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
        let time = self.time_at(point);
        let plot = self.layout.plot;
        if let Some(drag) = &mut self.drag {
            let (x, y) = point;
            let (last_x, last_y) = drag.last_point;
            let right = x - last_x;
            let down = y - last_y;
            drag.last_point = point;
            drag.distance = drag.distance + right.abs() + down.abs();
            if let Some(from) = drag.selects_from {
                let span = (from.min(time), from.max(time));
                props.onselect.emit((from != time).then_some(span));
            } else {
                props.ongesture.emit(Gesture::Pan {
                    across: -right / plot.width(),
                    down: -down / plot.height(),
                });
            }
        } else if let Some(question) = self.question_at(props, point) {
            self.pointer = Some(point);
            self.hover_requests.ask(question);
        } else {
            self.stop_hovering();
        }
    }

    fn stop_hovering(&mut self) {
        self.hover_requests.cancel();
        self.needs_paint |= self.hovered.take().is_some();
    }

    fn pick(&mut self, props: &PlotProps, point: Point) {
        if let Some(question) = self.question_at(props, point) {
            self.pick_requests.ask(question);
        }
    }

    /// Returns the request for the job under a point, unless the point is outside the lanes.
    fn question_at(&self, props: &PlotProps, point: Point) -> Option<Request> {
        let (time, processor) = self.layout.locate(point)?;
        Some(props.shown.question(Query::JobAt { row: props.row, time, processor }))
    }
}
