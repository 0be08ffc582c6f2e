//! A setting tied to its place in the scenario, from which a field follows in one call.

use gridloom_base::Speed;
use gridloom_base::text::{parse_number, parse_whole, refuse_thousands};
use gridloom_schema::scenario::{
    Change, Distribution, Gpus, Limit, Rate, Reservations, Status, Target, UserLimit, Watts,
    Weights,
};
use gridloom_schema::{Named, Span, Strategy};
use yew::prelude::*;

use super::draft::{optional, typing};
use super::editor::part;
use super::fields::{Check, Look, TextField, choice};

/// A list shows at most this many rows. Every cell holds a copy of the list, and more would not be edited by hand.
const MOST_ROWS: usize = 100;

/// Makes the `Bound` of a setting from its path in the scenario, as in `bind!(editor, workflow.trials)`.
macro_rules! bind {
    ($editor:expr, $($key:ident).+) => {
        $crate::parts::form::Bound {
            value: Clone::clone(&$editor.scenario.$($key).+),
            setting: [$(stringify!($key)),+].join("."),
            set: $editor.on(|scenario, value| scenario.$($key).+ = value),
        }
    };
}
pub(crate) use bind;

/// Makes a cell for each named field of one row of a list, as in `cells!(node, index, speed: "Speed of node")`.
macro_rules! cells {
    ($row:expr, $index:expr, $($key:ident: $label:literal),+) => {
        [$(
            $row.part(concat!(".", stringify!($key)), |row| &mut row.$key)
                .cell(format!("{} {}", $label, $index))
        ),+]
        .into_iter()
        .collect::<yew::Html>()
    };
}
pub(crate) use cells;

/// A setting's present value, and the way to change it.
#[derive(Clone)]
pub struct Bound<T> {
    pub value: T,
    /// The setting's path in the scenario, which tells a field which mistakes are its own.
    pub setting: String,
    pub set: Callback<T>,
}

/// What can be typed into a field.
pub trait Typed: Clone + 'static {
    /// Whether a comma inside one value could be taken for a separator of thousands.
    const IS_QUANTITY: bool = false;

    fn read(text: &str) -> Result<Self, String>;
    fn show(&self) -> String;
}

/// Implements `Typed` for each list of types, with the function that reads them.
macro_rules! typed {
    ($($read:expr, is_quantity = $is_quantity:literal => $($type:ty),+;)+) => {
        $($(impl Typed for $type {
            const IS_QUANTITY: bool = $is_quantity;

            fn read(text: &str) -> Result<Self, String> {
                $read(text)
            }

            fn show(&self) -> String {
                self.to_string()
            }
        })+)+
    };
}

typed! {
    parse_whole, is_quantity = true => u32, u64;
    parse_number, is_quantity = true => f64;
    str::parse, is_quantity = true => Span;
    str::parse, is_quantity = false => Distribution, Target, Strategy, Change, Status, UserLimit, Weights;
    str::parse, is_quantity = false => Limit, Reservations, Speed, Watts, Gpus, Rate;
    |text: &str| Ok(text.into()), is_quantity = false => String;
}

impl<T: Typed> Typed for Option<T> {
    fn read(text: &str) -> Result<Self, String> {
        optional(T::read)(text)
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn read(text: &str) -> Result<Self, String> {
        if T::IS_QUANTITY {
            refuse_thousands(text)?;
        }
        text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(T::read).collect()
    }

    fn show(&self) -> String {
        self.iter().map(T::show).collect::<Vec<_>>().join(", ")
    }
}

impl<T: Clone + 'static> Bound<T> {
    /// Binds a field or an item of this value. `key` is what it adds to the path, such as `.speed` or `[2]`.
    pub fn part<P: Clone + 'static>(
        &self,
        key: &str,
        part_of: impl Fn(&mut T) -> &mut P + 'static,
    ) -> Bound<P> {
        Bound {
            value: part_of(&mut self.value.clone()).clone(),
            setting: format!("{}{key}", self.setting),
            set: part(&self.value, &self.set, move |whole, value| *part_of(whole) = value),
        }
    }

    /// Returns a click handler that edits the value.
    pub fn on_click(&self, edit: impl Fn(&mut T) + 'static) -> Callback<MouseEvent> {
        part(&self.value, &self.set, move |whole, _| edit(whole))
    }
}

impl<T: Typed> Bound<T> {
    /// Shows a text field, with its unit after the label and its hint below.
    pub fn field(
        self,
        label: &'static str,
        unit: &'static str,
        hint: impl Into<AttrValue>,
    ) -> Html {
        self.field_or("", label, unit, hint)
    }

    /// Shows a text field whose `placeholder` says what it stands for when empty.
    pub fn field_or(
        self,
        placeholder: impl Into<AttrValue>,
        label: &'static str,
        unit: &'static str,
        hint: impl Into<AttrValue>,
    ) -> Html {
        html! {
            <TextField {label} {unit} hint={hint.into()} placeholder={placeholder.into()} value={self.value.show()}
                setting={self.setting} ontype={typing(T::read, self.set)} />
        }
    }

    /// Shows such a field at full width, for text that may need several rows.
    pub fn long_field_or(
        self,
        placeholder: &'static str,
        label: &'static str,
        unit: &'static str,
        hint: &'static str,
    ) -> Html {
        html! {
            <TextField look={Look::Above} wraps=true {label} {unit} {hint} {placeholder} value={self.value.show()}
                setting={self.setting} ontype={typing(T::read, self.set)} />
        }
    }

    /// Shows a text field for a row of a list, where only screen readers get the label.
    pub fn cell(self, label: String) -> Html {
        html! {
            <TextField look={Look::Bare} {label} value={self.value.show()} setting={self.setting}
                ontype={typing(T::read, self.set)} />
        }
    }
}

impl<T: Named> Bound<T> {
    pub fn menu(self, label: &'static str) -> Html {
        choice(label, Look::Beside, self.value, self.set)
    }
}

impl Bound<bool> {
    pub fn check(self, label: &'static str, hint: &'static str) -> Html {
        html! { <Check {label} {hint} checked={self.value} ontoggle={self.set} /> }
    }
}

impl<T: Named + Ord> Bound<Vec<T>> {
    /// Shows a check box for each name.
    pub fn checks(self) -> Html {
        let check = |&name: &T| {
            let ontoggle = part(&self.value, &self.set, move |chosen, is_on: bool| {
                chosen.retain(|&other| other != name);
                if is_on {
                    chosen.push(name);
                }
                chosen.sort();
            });
            let checked = self.value.contains(&name);
            html! { <Check label={name.name()} hint={name.summary()} {checked} {ontoggle} /> }
        };
        T::ALL.iter().map(check).collect()
    }
}

impl<T: Clone + 'static> Bound<Vec<T>> {
    pub fn add_button(&self, label: &'static str, item: T) -> Html {
        html! { <button onclick={self.on_click(move |items| items.push(item.clone()))}>{ label }</button> }
    }

    /// Shows a table with a row for each item. `cells` gets the item and its index.
    pub fn rows(
        &self,
        noun: &str,
        headings: &[&'static str],
        cells: impl Fn(Bound<T>, usize) -> Html,
    ) -> Html {
        let row = |index: usize| {
            let item = self.part(&format!("[{index}]"), move |items| &mut items[index]);
            let remove = self.on_click(move |items| _ = items.remove(index));
            html! {
                <div class="row list">
                    <span class="faint">{ index }</span>
                    { cells(item, index) }
                    <button class="quiet" aria-label={format!("Remove {noun} {index}")} onclick={remove}>
                        { "✕" }
                    </button>
                </div>
            }
        };
        let hidden_rows = self.value.len().saturating_sub(MOST_ROWS);
        html! {
            if !self.value.is_empty() {
                <div class="rows" style={format!("--columns:{}", headings.len())}>
                    <div class="row list heads" aria-hidden="true">
                        <span />
                        for &heading in headings { <span>{ heading }</span> }
                    </div>
                    { for (0..self.value.len().min(MOST_ROWS)).map(row) }
                    if hidden_rows > 0 {
                        <p class="hint">{ format!("And {hidden_rows} more, which a saved scenario lists.") }</p>
                    }
                </div>
            }
        }
    }
}
