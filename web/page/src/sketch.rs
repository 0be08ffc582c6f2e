//! A card with a chart that the page draws whole. It can be pointed at, and zoomed if it has a time axis.

use gloo::events::EventListener;
use gridloom_charts::Chart;
use gridloom_charts::gantt::{Camera, Extent};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use crate::canvas;
use crate::download::Picture;
use crate::gantt::{CLICK_SLACK, Gesture, Point, position, tooltip, zoom_buttons};
use crate::parts::Card;

#[derive(PartialEq, Properties)]
pub struct SketchProps<T: PartialEq> {
    pub title: AttrValue,
    #[prop_or_default]
    pub subtitle: AttrValue,
    /// Of the file that it is saved as, without `.svg`.
    pub name: AttrValue,
    #[prop_or_default]
    pub period: Option<(f64, f64)>,
    /// Takes the width, and the times in view.
    pub draw: Callback<(f64, Extent), Chart<T>>,
    pub describe: Callback<T, [String; 2]>,
    /// Hears what was clicked, and the time there.
    #[prop_or_default]
    pub onclick: Callback<(T, f64)>,
    #[prop_or_default]
    pub children: Html,
}

pub enum Message {
    Measure,
    Gesture(Gesture),
    Wheel(WheelEvent),
    Press(Point),
    Move(Point),
    Release(Point),
    Leave,
    Save(Picture),
}

pub struct Sketch<T> {
    canvas: NodeRef,
    camera: Camera,
    chart: Chart<T>,
    pointer: Option<Point>,
    /// How far the pointer has been dragged, while it is down.
    dragged: Option<f64>,
    needs_paint: bool,
    listeners: Vec<EventListener>,
}

impl<T: Clone + PartialEq + 'static> Sketch<T> {
    fn redraw(&mut self, props: &SketchProps<T>, width: f64) {
        (self.chart, self.needs_paint) = (props.draw.emit((width, self.camera.time)), true);
    }

    /// Says whether the camera moved.
    fn perform(&mut self, props: &SketchProps<T>, gesture: Gesture) -> bool {
        let time = gesture.apply(self.camera, None).time;
        let moves = props.period.is_some() && time != self.camera.time;
        if moves {
            self.camera.time = time;
            self.redraw(props, self.chart.scene.width);
        }
        moves
    }

    fn width(&self) -> Option<f64> {
        self.canvas
            .cast::<HtmlCanvasElement>()
            .map(|canvas| f64::from(canvas.client_width()))
            .filter(|&width| width > 0.0)
    }
}

impl<T: Clone + PartialEq + 'static> Component for Sketch<T> {
    type Message = Message;
    type Properties = SketchProps<T>;

    fn create(ctx: &Context<Self>) -> Self {
        let camera = Camera::whole(ctx.props().period.unwrap_or_default());
        Self {
            canvas: NodeRef::default(),
            camera,
            chart: ctx.props().draw.emit((1_000.0, camera.time)),
            pointer: None,
            dragged: None,
            needs_paint: true,
            listeners: Vec::new(),
        }
    }

    fn changed(&mut self, ctx: &Context<Self>, _: &SketchProps<T>) -> bool {
        self.camera = self.camera.carried_to(ctx.props().period.unwrap_or_default());
        self.redraw(ctx.props(), self.chart.scene.width);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let (props, plot) = (ctx.props(), self.chart.plot);
        match message {
            Message::Measure => self.width().map_or((), |width| self.redraw(props, width)),
            Message::Gesture(gesture) => _ = self.perform(props, gesture),
            Message::Wheel(event) => {
                if self.perform(props, Gesture::of_wheel(&event, plot)) {
                    event.prevent_default()
                }
            }
            Message::Press(point) => (self.pointer, self.dragged) = (Some(point), Some(0.0)),
            Message::Move(point) => {
                if let (Some(last), Some(dragged)) =
                    (self.pointer.replace(point), &mut self.dragged)
                {
                    *dragged += (point.0 - last.0).abs();
                    self.perform(props, Gesture::Pan((last.0 - point.0) / plot.width(), 0.0));
                }
            }
            Message::Release(point) => {
                if self.dragged.take().is_some_and(|dragged| dragged < CLICK_SLACK)
                    && let Some(thing) = self.chart.at(point)
                {
                    props.onclick.emit((thing.clone(), self.camera.time.at(plot.shares(point).0)));
                }
            }
            Message::Leave => (self.pointer, self.dragged) = (None, None),
            Message::Save(picture) => picture.save(&props.name, &self.chart.scene.to_svg()),
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let (props, link) = (ctx.props(), ctx.link());
        let on = |message: fn(Point) -> Message| {
            link.callback(move |event: PointerEvent| message(position(&event)))
        };
        let hovered = self.pointer.and_then(|point| Some((self.chart.at(point)?.clone(), point)));
        let actions = html! {
            <>
                if props.period.is_some() { { zoom_buttons(self.camera.is_whole(), &link.callback(Message::Gesture)) } }
                { Picture::buttons(&props.name, &link.callback(Message::Save)) }
            </>
        };
        html! {
            <Card title={&props.title} subtitle={&props.subtitle} {actions}>
                <div class="chart">
                    <canvas ref={&self.canvas} tabindex={props.period.map(|_| "0")} role="img" aria-label={self.chart.scene.title.clone()} data-content="sketch"
                        style={format!("height:{}px", self.chart.scene.height)} class={classes!("sketch", hovered.is_some().then_some("over-job"))}
                        onkeydown={link.batch_callback(|event| Gesture::of_key(&event).map(Message::Gesture))}
                        onpointerdown={on(Message::Press)} onpointermove={on(Message::Move)} onpointerup={on(Message::Release)} onpointerleave={on(|_| Message::Leave)} />
                    if let Some((thing, point)) = hovered { { tooltip(&props.describe.emit(thing), point, self.chart.scene.width) } }
                </div>
                { props.children.clone() }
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
        if self.width().is_some_and(|width| width != self.chart.scene.width) {
            ctx.link().send_message(Message::Measure);
        } else if std::mem::take(&mut self.needs_paint) {
            canvas::paint(&canvas, &self.chart.scene).unwrap_throw();
        }
    }
}
