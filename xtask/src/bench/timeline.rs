//! Draws what `CBC_TRACE` wrote, as SVG: a row for each thread, a box for each task, and a curve for each dependency.

use anyhow::Result;
use cbcc_generate::put;
use serde_json::Value;

const LEFT: f64 = 80.0;
const WIDTH: f64 = 800.0;
const TOP: f64 = 44.0;
const ROW: f64 = 90.0;
const BOX: f64 = 26.0;
const COLOURS: [&str; 6] = ["#b8c4cf", "#d1495b", "#edae49", "#3a7ca5", "#8fbf8f", "#9b7fb8"];

pub fn svg(trace: &str) -> Result<String> {
    let trace: Value = serde_json::from_str(trace)?;
    let events = trace["traceEvents"].as_array().map_or(&[][..], Vec::as_slice);
    let phase = |phase: &'static str| events.iter().filter(move |event| event["ph"] == phase);
    let number = |event: &Value, key: &str| event[key].as_f64().unwrap_or_default();
    let text = |value: &Value| value.as_str().unwrap_or_default().replace('&', "&amp;").replace('<', "&lt;");
    let start = phase("X").map(|slice| number(slice, "ts")).fold(f64::INFINITY, f64::min);
    let length = phase("X").map(|slice| number(slice, "ts") + number(slice, "dur")).fold(0.0, f64::max) - start;
    let x = |event: &Value| LEFT + (number(event, "ts") - start) / length * WIDTH;
    let y = |event: &Value| TOP + (number(event, "tid") - 1.0) * ROW;
    let threads = || phase("M").filter(|event| event["name"] == "thread_name");
    let bottom = threads().map(y).fold(TOP, f64::max) + BOX + 14.0;

    let mut out = String::new();
    let (width, height, font) = (LEFT + WIDTH + 10.0, bottom + 24.0, r#"font-family="sans-serif" font-size="13""#);
    put!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {font}>"#);
    put!(out, r#"<rect width="100%" height="100%" fill="white"/>"#);
    for thread in threads() {
        put!(out, r#"<text x="8" y="{}">{}</text>"#, y(thread) + 18.0, text(&thread["args"]["name"]));
    }
    let mut names: Vec<String> = Vec::new();
    for slice in phase("X") {
        let name = text(&slice["name"]);
        let kind = names.iter().position(|known| *known == name).unwrap_or(names.len());
        let colour = COLOURS[kind % COLOURS.len()];
        if kind == names.len() {
            let left = LEFT + 90.0 * kind as f64;
            put!(out, r#"<rect x="{left}" y="12" width="14" height="14" fill="{colour}"/>"#);
            put!(out, r#"<text x="{}" y="24">{name}</text>"#, left + 19.0);
            names.push(name);
        }
        let (left, top, width) = (x(slice), y(slice), number(slice, "dur") / length * WIDTH);
        put!(
            out,
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="{BOX}" fill="{colour}" stroke="white"/>"#
        );
    }
    for (from, to) in phase("s").zip(phase("f")).filter(|(from, to)| from["tid"] != to["tid"]) {
        let edge = |event: &Value, other: &Value| y(event) + if y(event) < y(other) { BOX } else { 0.0 };
        let (x1, y1, x2, y2) = (x(from), edge(from, to), x(to), edge(to, from));
        let middle = y1.midpoint(y2);
        let curve = format!("M{x1:.1} {y1}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {y2}");
        put!(out, r#"<path d="{curve}" fill="none" stroke="gray" stroke-width="0.7"/>"#);
        put!(out, r#"<circle cx="{x2:.1}" cy="{y2}" r="2"/>"#);
    }
    put!(out, r#"<path d="M{LEFT} {bottom}h{WIDTH}" stroke="black"/><text x="{LEFT}" y="{}">0</text>"#, bottom + 16.0);
    put!(out, r#"<text x="{}" y="{}" text-anchor="end">{length:.0} µs</text>"#, LEFT + WIDTH, bottom + 16.0);
    Ok(out + "</svg>\n")
}
