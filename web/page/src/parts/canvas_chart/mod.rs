//! A card with a chart that the page draws whole. The pointer and the keys reach its items, and its time zooms.

mod input;
mod keys;

use gridloom_charts::gantt::{Camera, Extent};
use gridloom_charts::{Chart, Cursor};
use keys::Key;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use crate::parts::canvas;
use crate::parts::card::Card;
use crate::parts::download::Picture;
use crate::parts::gantt::{
    CLICK_SLACK, Gesture, Point, TooltipText, position, tooltip, zoom_buttons,
};

#[derive(PartialEq, Properties)]
pub struct CanvasChartProps<T: PartialEq> {
    pub title: AttrValue,
    #[prop_or_default]
    pub subtitle: AttrValue,
    /// The name of the file that the chart is saved as, without its extension.
    pub name: AttrValue,
    /// The span of the time axis. A chart without one cannot be zoomed.
    #[prop_or_default]
    pub period: Option<(f64, f64)>,
    /// This callback draws the chart, given the width and the times in view.
    pub draw: Callback<(f64, Extent), Chart<T>>,
    /// This callback gives the text of an item's tooltip.
    pub describe: Callback<T, TooltipText>,
    /// This callback hears which item was clicked or chosen by key, and at what time on the axis.
    #[prop_or_default]
    pub onclick: Option<Callback<(T, f64)>>,
    #[prop_or_default]
    pub children: Html,
}

pub enum Message {
    Measure,
    Gesture(Gesture),
    Wheel(WheelEvent),
    Press(Point),
    Move(Point),
    Click(MouseEvent),
    Release,
    Key(Key),
    Leave,
    Save(Picture),
}

/// `T` identifies an item of the chart that can be pointed at.
pub struct CanvasChart<T> {
    canvas: NodeRef,
    camera: Camera,
    chart: Chart<T>,
    pointer: Option<Point>,
    /// How far the pointer has been dragged, while it is down.
    dragged: Option<f64>,
    /// Whether the latest press has ended as a drag, and so is no click.
    was_dragged: bool,
    cursor: Option<Cursor>,
    needs_paint: bool,
    listeners: Option<canvas::Listeners>,
}

impl<T: Clone + PartialEq + 'static> CanvasChart<T> {
    fn redraw(&mut self, props: &CanvasChartProps<T>, width: f64) {
        self.chart = props.draw.emit((width, self.camera.time));
        self.needs_paint = true;
    }
}

impl<T: Clone + PartialEq + 'static> Component for CanvasChart<T> {
    type Message = Message;
    type Properties = CanvasChartProps<T>;

    fn create(ctx: &Context<Self>) -> Self {
        let camera = Camera::whole(ctx.props().period.unwrap_or_default());
        Self {
            canvas: NodeRef::default(),
            camera,
            chart: ctx.props().draw.emit((canvas::WIDTH_UNTIL_MEASURED, camera.time)),
            pointer: None,
            dragged: None,
            was_dragged: false,
            cursor: None,
            needs_paint: true,
            listeners: None,
        }
    }

    fn changed(&mut self, ctx: &Context<Self>, _: &CanvasChartProps<T>) -> bool {
        self.camera = self.camera.carried_to(ctx.props().period.unwrap_or_default());
        self.redraw(ctx.props(), self.chart.scene.width);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let props = ctx.props();
        match message {
            Message::Measure => {
                if let Some(width) = canvas::width_of(&self.canvas) {
                    self.redraw(props, width);
                }
            }
            Message::Gesture(gesture) => {
                self.perform(props, gesture);
            }
            Message::Wheel(event) => {
                let has_moved = self.perform(props, Gesture::of_wheel(&event, self.chart.plot));
                if has_moved {
                    event.prevent_default();
                }
            }
            Message::Press(point) => {
                self.pointer = Some(point);
                self.dragged = Some(0.0);
                self.cursor = None;
            }
            Message::Move(point) => self.on_move(props, point),
            Message::Release => {
                self.was_dragged =
                    self.dragged.take().is_some_and(|dragged| dragged >= CLICK_SLACK);
            }
            Message::Click(event) => self.on_click(props, &event),
            Message::Key(key) => self.on_key(props, key),
            Message::Leave => {
                self.pointer = None;
                self.dragged = None;
            }
            Message::Save(picture) => picture.save(&props.name, &self.chart.scene.to_svg()),
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let props = ctx.props();
        let link = ctx.link();
        let scene = &self.chart.scene;
        let at_pointer = |message: fn(Point) -> Message| {
            link.callback(move |event: PointerEvent| message(position(&event)))
        };
        let hovered = self.pointer.and_then(|point| Some((self.chart.at(point)?.clone(), point)));
        let reached = self.cursor.and_then(|cursor| self.describe_cursor(props, cursor));
        let hint = keys::hint(props.onclick.is_some(), props.period.is_some());
        let actions = html! {
            <>
                if props.period.is_some() {
                    { zoom_buttons(self.camera.is_whole(), &link.callback(Message::Gesture)) }
                }
                { Picture::buttons(&props.name, &link.callback(Message::Save)) }
            </>
        };
        html! {
            <Card title={&props.title} subtitle={&props.subtitle} {actions}>
                <div class="chart">
                    <canvas ref={&self.canvas} tabindex="0" role="application"
                        aria-label={scene.title.clone()} aria-description={hint.clone()} data-content="sketch"
                        style={format!("height:{}px", scene.height)}
                        class={classes!("sketch", hovered.is_some().then_some("over-job"))}
                        onkeydown={link.batch_callback(|event| Key::take(&event).map(Message::Key))}
                        onblur={link.callback(|_| Message::Key(Key::Leave))}
                        onclick={link.callback(Message::Click)}
                        onpointerdown={at_pointer(Message::Press)}
                        onpointermove={at_pointer(Message::Move)}
                        onpointerup={link.callback(|_| Message::Release)}
                        onpointerleave={link.callback(|_| Message::Leave)} />
                    <p class="chart-keys" aria-hidden="true">{ hint }</p>
                    { keys::announcement(reached.as_ref().map(|(_, text)| text)) }
                    if let Some((area, text)) = &reached {
                        { keys::frame(*area) }
                        { tooltip(text, (area.left, area.bottom), scene.width) }
                    } else if let Some((item, point)) = hovered {
                        { tooltip(&props.describe.emit(item), point, scene.width) }
                    }
                </div>
                { props.children.clone() }
            </Card>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let Some(canvas) = self.canvas.cast::<HtmlCanvasElement>() else { return };
        if self.listeners.is_none() {
            let on_wheel = ctx.link().callback(Message::Wheel);
            let on_outdated = ctx.link().callback(|()| Message::Measure);
            self.listeners = Some(canvas::Listeners::new(&canvas, on_wheel, on_outdated));
        }
        if canvas::width_of(&self.canvas).is_some_and(|width| width != self.chart.scene.width) {
            ctx.link().send_message(Message::Measure);
        } else if self.needs_paint {
            self.needs_paint = false;
            canvas::paint(&canvas, &self.chart.scene).unwrap_throw();
        }
    }
}
