//! The settings that a sweep or a search varies, each with its values.

use gridloom_schema::scenario::Axis;
use yew::prelude::*;

use crate::parts::form::{Bound, Look, MenuOption, Select, TextField, part, typing};

/// Shows the axes, and a menu of those `offers` that are not varied yet.
pub fn axes_fields(axes: &Bound<Vec<Axis>>, offers: Vec<Axis>) -> Html {
    html! {
        <>
            for index in 0..axes.value.len() { { axis_fields(axes, index) } }
            { new_axis_menu(axes, offers) }
        </>
    }
}

fn new_axis_menu(axes: &Bound<Vec<Axis>>, mut offers: Vec<Axis>) -> Html {
    offers.retain(|offer| axes.value.iter().all(|axis| axis.key != offer.key));
    let mut options = vec![MenuOption::plain("Vary a setting…")];
    for offer in &offers {
        options.push(MenuOption::plain(offer.key.clone()));
    }
    let onchoose = part(&axes.value, &axes.set, move |axes, index: usize| {
        // The first option is only the prompt.
        if let Some(index) = index.checked_sub(1) {
            axes.push(offers[index].clone());
        }
    });
    html! { <Select label="Vary a setting" look={Look::Bare} {options} chosen=0 {onchoose} /> }
}

fn axis_fields(axes: &Bound<Vec<Axis>>, index: usize) -> Html {
    let axis = axes.part(&format!("[{index}]"), move |axes| &mut axes[index]);
    let key = axis.part(".key", |axis| &mut axis.key);
    let name = axis.value.key.clone();
    let remove = axes.on_click(move |axes| _ = axes.remove(index));
    html! {
        <div class="axis">
            <TextField look={Look::Above} label="Setting" value={key.value} setting={key.setting}
                ontype={typing(|text| Ok(text.trim().into()), key.set)} />
            <button class="quiet" aria-label={format!("Stop varying {name}")} onclick={remove}>{ "✕" }</button>
            if axis.value.cases.is_empty() {
                <TextField look={Look::Above} label="Values" value={axis.value.text()}
                    setting={format!("{}.values", axis.setting)} hint="A list, or a range such as 1 to 9 by 2."
                    ontype={typing(move |text| Axis::typed(&name, text), axis.set)} />
            } else {
                <p class="hint">{ format!("Its cases are {}.", axis.value.text()) }</p>
            }
        </div>
    }
}
