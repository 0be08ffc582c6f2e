//! The studies that repeat the experiments of papers.

use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Paper;

pub fn paper(paper: Paper) -> Scenario {
    let text = match paper {
        Paper::Ramirez => include_str!("../scenarios/papers/ramirez.toml"),
        Paper::Yaurima => include_str!("../scenarios/papers/yaurima.toml"),
        Paper::He => include_str!("../scenarios/papers/he.toml"),
        Paper::Yu => include_str!("../scenarios/papers/yu.toml"),
        Paper::Lisitskaya => include_str!("../scenarios/papers/lisitskaya.toml"),
        Paper::Gaussier => include_str!("../scenarios/papers/gaussier.toml"),
    };
    scenario_toml::read(text.as_bytes()).expect("a test reads every study")
}
