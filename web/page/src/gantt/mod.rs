//! The interactive Gantt chart. It asks the worker for each viewport, and meanwhile draws the last
//! one where it belongs.

mod asker;
mod details;
mod gesture;

use std::rc::Rc;

use asker::Asker;
pub use details::tooltip;
pub use gesture::{Gesture, zoom_buttons};
use gloo::events::EventListener;
use gridloom_charts::gantt::{self, Camera, Figure, Layout};
use gridloom_schema::message::{Query, Reply, Request};
use gridloom_schema::view::{Content, GanttView, JobDetails, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use crate::app::Services;
use crate::canvas;
use crate::download::{Download, Picture};
use crate::draft::Action;
use crate::parts::Card;
use crate::run::Shown;

/// More would be slow to draw, and too small to see.
const MAX_BARS: u32 = 8_000;
/// A press that moves less than this many pixels is a click.
pub const CLICK_SLACK: f64 = 4.0;

pub type Point = (f64, f64);

pub fn position(event: &MouseEvent) -> Point {
    (event.offset_x().into(), event.offset_y().into())
}

#[derive(PartialEq, Properties)]
pub struct GanttProps {
    pub shown: Rc<Shown>,
    pub row: usize,
}

impl GanttProps {
    fn period(&self) -> (f64, f64) {
        self.shown.grid().row(self.row).period.unwrap_or_default()
    }
}

pub enum Message {
    Measure,
    Gesture(Gesture),
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    Press(PointerEvent),
    Move(Point),
    Release(Point),
    Leave,
    Viewed(Reply),
    Hovered(Reply),
    Picked(Reply),
    Unpick,
    Save(Picture),
}

struct Drag {
    last: Point,
    distance: f64,
}

pub struct Gantt {
    services: Services,
    canvas: NodeRef,
    layout: Layout,
    view: Option<Box<GanttView>>,
    asked_for: Option<Viewport>,
    pointer: Option<Point>,
    drag: Option<Drag>,
    hovered: Option<Box<JobDetails>>,
    picked: Option<Box<JobDetails>>,
    views: Asker,
    hovers: Asker,
    picks: Asker,
    needs_paint: bool,
    listeners: Vec<EventListener>,
}

impl Component for Gantt {
    type Message = Message;
    type Properties = GanttProps;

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
            layout: Layout::new(
                ctx.props().shown.grid().sites_of(ctx.props().row),
                1_000.0,
                0.0,
                Camera::whole(ctx.props().period()),
            ),
            view: None,
            asked_for: None,
            pointer: None,
            drag: None,
            hovered: None,
            picked: None,
            views: asker(Message::Viewed),
            hovers: asker(Message::Hovered),
            picks: asker(Message::Picked),
            needs_paint: true,
            listeners: Vec::new(),
            services,
        }
    }

    fn changed(&mut self, ctx: &Context<Self>, old: &GanttProps) -> bool {
        let (props, (was, now)) = (ctx.props(), (old.shown.grid(), ctx.props().shown.grid()));
        let is_same_ground = was.workload == now.workload
            && was.sites == now.sites
            && old.period().0 == props.period().0;
        [&mut self.views, &mut self.hovers, &mut self.picks].into_iter().for_each(Asker::cancel);
        (self.asked_for, self.hovered, self.picked) = (None, None, None);
        // A run's best so far replaces the last without a blank frame between them.
        self.view.take_if(|_| !props.shown.is_of_run(&old.shown) || props.row != old.row);
        let camera = if is_same_ground {
            self.layout.camera.carried_to(props.period())
        } else {
            Camera::whole(props.period())
        };
        self.aim(props, self.layout.width, camera);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let props = ctx.props();
        match message {
            Message::Measure => self.measure(props),
            Message::Gesture(gesture) => _ = self.perform(props, gesture),
            Message::Wheel(event) => {
                // With nothing left to zoom out of, the wheel scrolls the page as usual.
                if self.perform(props, Gesture::of_wheel(&event, self.layout.plot))
                    || !self.layout.camera.time.is_whole()
                {
                    event.prevent_default();
                }
            }
            Message::Key(event) => self.on_key(props, &event),
            Message::Press(event) => {
                // So that a drag goes on outside the canvas.
                _ = event
                    .target_unchecked_into::<web_sys::Element>()
                    .set_pointer_capture(event.pointer_id());
                self.drag = Some(Drag { last: position(&event), distance: 0.0 });
            }
            Message::Move(point) => self.on_move(props, point),
            Message::Release(point) => {
                if self.drag.take().is_some_and(|drag| drag.distance < CLICK_SLACK) {
                    self.pick(props, point);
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
                self.needs_paint |= take_job(&mut self.hovered, reply);
            }
            Message::Picked(reply) => {
                self.picks.answered();
                self.needs_paint |= take_job(&mut self.picked, reply);
            }
            Message::Unpick => (self.picked, self.needs_paint) = (None, true),
            Message::Save(picture) => self.save(props, picture),
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let (GanttProps { shown, row }, link) = (ctx.props(), ctx.link());
        let strategy = shown.grid().row(*row).strategy;
        let on = |gesture: Gesture| link.callback(move |_: MouseEvent| Message::Gesture(gesture));
        let (time, is_whole) = (self.layout.camera.time, self.layout.camera.is_whole());
        let actions = html! {
            <>
                { zoom_buttons(is_whole, &link.callback(Message::Gesture)) }
                { Picture::buttons("gantt", &link.callback(Message::Save)) }
                <Download label="Jobs CSV" name={format!("jobs.{strategy}.csv")} request={shown.question(Query::JobsCsv { row: *row })} />
            </>
        };
        let content =
            self.view.as_ref().filter(|_| !self.views.is_waiting()).map(|view| {
                match view.content {
                    Content::Bars(_) => "jobs",
                    Content::Occupancy(_) => "occupancy",
                }
            });
        html! {
            <Card title="Schedule" subtitle={strategy.to_string()} {actions}>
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
                        ondblclick={on(Gesture::Fit)} />
                    if let (Some(job), Some(point)) = (&self.hovered, self.pointer) {
                        { tooltip(&details::brief(job), point, self.layout.width) }
                    }
                </div>
                <div class="chart-footer" aria-live="polite">
                    if let Some(job) = &self.picked {
                        { details::details(job, &shown.grid().sites, time.origin()) }
                        <button title="Or press F" onclick={on(Gesture::Focus)}>{ "Zoom to it" }</button>
                        <button class="quiet" aria-label="Close the details" onclick={link.callback(|_| Message::Unpick)}>{ "✕" }</button>
                    } else {
                        { details::help() }
                    }
                </div>
            </Card>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>() else { return };
        if self.listeners.is_empty() {
            self.listeners = canvas::listen(
                &canvas,
                ctx.link().callback(Message::Wheel),
                ctx.link().callback(|()| Message::Measure),
            );
        }
        let width = f64::from(canvas.client_width());
        if width > 0.0 && (width != self.layout.width || self.asked_for.is_none()) {
            ctx.link().send_message(Message::Measure);
        } else if std::mem::take(&mut self.needs_paint) {
            let marked: Vec<&JobDetails> =
                [&self.picked, &self.hovered].into_iter().flatten().map(AsRef::as_ref).collect();
            canvas::paint(&canvas, &gantt::draw(&self.layout, self.view.as_deref(), &marked))
                .unwrap_throw();
        }
    }
}

/// Says whether it is another job.
fn take_job(slot: &mut Option<Box<JobDetails>>, reply: Reply) -> bool {
    let job = if let Reply::Job(job) = reply { job } else { None };
    std::mem::replace(slot, job) != *slot
}

impl Gantt {
    fn aim(&mut self, props: &GanttProps, width: f64, camera: Camera) {
        self.layout = Layout::new(props.shown.grid().sites_of(props.row), width, 0.0, camera);
        self.needs_paint = true;
        let viewport = self.layout.viewport(1.0, MAX_BARS);
        if self.asked_for.replace(viewport.clone()).as_ref() != Some(&viewport) {
            self.views.ask(props.shown.question(Query::View { row: props.row, viewport }));
        }
    }

    fn measure(&mut self, props: &GanttProps) {
        let width =
            self.canvas.cast::<HtmlCanvasElement>().map_or(0, |canvas| canvas.client_width());
        if width > 0 {
            self.aim(props, width.into(), self.layout.camera);
        }
    }

    /// Says whether the camera moved.
    fn perform(&mut self, props: &GanttProps, gesture: Gesture) -> bool {
        let camera = gesture.apply(self.layout.camera, self.picked.as_deref());
        let has_moved = camera != self.layout.camera;
        if has_moved {
            self.stop_hovering();
            self.aim(props, self.layout.width, camera);
        }
        has_moved
    }

    fn on_key(&mut self, props: &GanttProps, event: &KeyboardEvent) {
        match (Gesture::of_key(event), event.key().as_str()) {
            (Some(gesture), _) if self.perform(props, gesture) => event.prevent_default(),
            (None, "Enter") => self.pick(props, self.layout.plot.centre()),
            (None, "Escape") => (self.picked, self.needs_paint) = (None, true),
            _ => {}
        }
    }

    fn on_move(&mut self, props: &GanttProps, point: Point) {
        if let Some(drag) = &mut self.drag {
            let (right, down) = (point.0 - drag.last.0, point.1 - drag.last.1);
            *drag = Drag { last: point, distance: drag.distance + right.abs() + down.abs() };
            let plot = self.layout.plot;
            self.perform(props, Gesture::Pan(-right / plot.width(), -down / plot.height()));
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

    fn pick(&mut self, props: &GanttProps, point: Point) {
        if let Some(question) = self.question_at(props, point) {
            self.picks.ask(question);
        }
    }

    fn question_at(&self, props: &GanttProps, point: Point) -> Option<Request> {
        let (time, processor) = self.layout.locate(point)?;
        Some(props.shown.question(Query::JobAt { row: props.row, time, processor }))
    }

    fn save(&self, GanttProps { shown, row }: &GanttProps, picture: Picture) {
        let figure = Figure::new(shown.grid(), *row, self.layout.camera);
        let name = format!("gantt.{}", shown.grid().row(*row).strategy);
        self.services.ask(
            shown.question(Query::View { row: *row, viewport: figure.viewport() }),
            move |reply| {
                if let Reply::View(view) = reply {
                    picture.save(&name, &figure.to_svg(&view));
                }
            },
        );
    }
}
