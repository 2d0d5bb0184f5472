//! The answer of `identify` as JSON.

use serde::Serialize;

use super::{Identification, Statistics};
use crate::Rule;

impl Identification {
    /// The line of JSON that `gliderlab identify --json` prints.
    pub fn to_json(&self) -> String {
        let (dx, dy) = self.displacement().unzip();
        let objects =
            self.tally.iter().map(|row| JsonObject { apgcode: row.apgcode(), name: row.name(), count: row.count() });
        let statistics = self.statistics();
        let json = Json {
            kind: self.kind.to_string(),
            name: self.name(),
            apgcode: self.apgcode(),
            period: self.period,
            dx,
            dy,
            lifespan: self.lifespan,
            objects: objects.collect(),
            speed: self.speed(),
            rule: format!("{}{}", self.rule, self.topology),
            generations_run: self.generations,
            growth: self.growth.map(|growth| growth.to_string()),
            from_far_away: self.from_far_away(),
            min_population: statistics.map(Statistics::min_population),
            max_population: statistics.map(Statistics::max_population),
            mean_population: statistics.map(Statistics::mean_population),
            width: statistics.map(Statistics::width),
            height: statistics.map(Statistics::height),
            heat: statistics.map(Statistics::heat),
            temperature: statistics.and_then(Statistics::temperature),
            volatility: statistics.and_then(Statistics::volatility),
            strict_volatility: statistics.and_then(Statistics::strict_volatility),
            r#mod: statistics.and_then(Statistics::modulus),
            transformation: statistics.and_then(Statistics::transformation),
            symmetry: statistics.and_then(Statistics::symmetry),
            min_rule: statistics.and_then(Statistics::min_rule).map(Rule::to_string),
            max_rule: statistics.and_then(Statistics::max_rule).map(Rule::to_string),
            min_isotropic_rule: statistics.and_then(Statistics::min_isotropic_rule).map(Rule::to_string),
            max_isotropic_rule: statistics.and_then(Statistics::max_isotropic_rule).map(Rule::to_string),
        };
        serde_json::to_string(&json).expect("an identification is plain data")
    }
}

#[derive(Serialize)]
struct Json<'a> {
    kind: String,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    lifespan: Option<u64>,
    objects: Vec<JsonObject<'a>>,
    speed: Option<String>,
    rule: String,
    generations_run: u64,
    growth: Option<String>,
    from_far_away: Option<bool>,
    min_population: Option<u64>,
    max_population: Option<u64>,
    mean_population: Option<f64>,
    width: Option<u64>,
    height: Option<u64>,
    heat: Option<f64>,
    temperature: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    r#mod: Option<u64>,
    transformation: Option<&'a str>,
    symmetry: Option<&'a str>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    min_isotropic_rule: Option<String>,
    max_isotropic_rule: Option<String>,
}

#[derive(Serialize)]
struct JsonObject<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}
