//! A picture that needs no other program, with a key to what it shows.

use super::layout::{
    self, FONT_SIZE, Frame, LABEL_FONT_SIZE, LABEL_LINE, MARGIN, Point, Route, TooLarge, label_width, text_width,
};
use crate::picture::{Arrow, Colours, Line, Look, Picture};

const KEY_ROW: f64 = 22.0;
const KEY_SAMPLE: f64 = 28.0;
const LEAST_WIDTH: f64 = 320.0;

pub fn lines(picture: &Picture) -> Result<Vec<String>, TooLarge> {
    let layout = layout::lay_out(picture)?;
    let mut body = Vec::new();
    let routed = || picture.arrows.iter().zip(&layout.routes);
    body.extend(routed().map(|(arrow, route)| curve(&route.points, arrow.line, arrow.is_mutual)));
    body.extend(routed().flat_map(|(arrow, route)| label(arrow, route)));
    for (shape, &frame) in picture.shapes.iter().zip(&layout.frames) {
        let title = shape.note.as_ref().map(|note| format!("<title>{}</title>", escaped(note))).unwrap_or_default();
        let Point { x, y } = frame.centre;
        let shift = if shape.footer.is_some() { LABEL_LINE / 2.0 } else { 0.0 };
        let name = text(&shape.label, Point { x, y: y - shift }, FONT_SIZE);
        let footer = shape.footer.as_ref().map(|footer| text(footer, Point { x, y: y + shift }, LABEL_FONT_SIZE));
        body.push(format!("<g>{title}{}{name}{}</g>", outline(shape.look, frame), footer.unwrap_or_default()));
    }
    let width = layout.width.max(LEAST_WIDTH).ceil();
    let height = key(picture, layout.height + KEY_ROW / 2.0, width, &mut body).ceil();

    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let font = r#"font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" text-anchor="middle""#;
    let start = [
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
    ];
    Ok(start.into_iter().chain(body).chain(["</svg>".to_owned()]).collect())
}

/// Draws the meaning of each look and line that occurs, in rows from `y`, and gives the height that they reach.
fn key(picture: &Picture, mut y: f64, width: f64, body: &mut Vec<String>) -> f64 {
    let mut x = MARGIN;
    let mut place = |meaning: &str, body: &mut Vec<String>| {
        let words = text_width(meaning, LABEL_FONT_SIZE);
        if x + KEY_SAMPLE + words + MARGIN > width {
            (x, y) = (MARGIN, y + KEY_ROW);
        }
        let sample = Point { x: x + KEY_SAMPLE / 2.0, y };
        body.push(text(meaning, Point { x: x + KEY_SAMPLE + 6.0 + words / 2.0, y }, LABEL_FONT_SIZE));
        x += KEY_SAMPLE + words + 24.0;
        sample
    };
    for look in Look::ALL.into_iter().filter(|&look| picture.shapes.iter().any(|shape| shape.look == look)) {
        let centre = place(look.meaning(), body);
        body.push(outline(look, Frame { centre, width: KEY_SAMPLE, height: 14.0 }));
    }
    for line in Line::ALL.into_iter().filter(|&line| picture.arrows.iter().any(|arrow| arrow.line == line)) {
        let Point { x, y } = place(line.meaning(), body);
        body.push(curve(&[-0.5, 0.0, 0.5].map(|part| Point { x: x + part * KEY_SAMPLE, y }), line, false));
    }
    y + KEY_ROW
}

fn outline(look: Look, Frame { centre: Point { x, y }, width, height }: Frame) -> String {
    let Colours { fill, stroke } = look.colours();
    let paint = format!(r#"fill="{fill}" stroke="{stroke}""#);
    let rectangle = |inset: f64, radius: f64| {
        let (width, height) = (width - 2.0 * inset, height - 2.0 * inset);
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        format!(r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" rx="{radius}" {paint}/>"#)
    };
    match look {
        Look::Segment | Look::Elsewhere => rectangle(0.0, 7.0),
        Look::LastSegment => rectangle(0.0, 7.0) + &rectangle(3.0, 4.0),
        Look::Function | Look::Exit => rectangle(0.0, 0.0),
        Look::Junction => {
            let (left, side, half) = (x - width / 2.0, width - 12.0, height / 2.0);
            format!(r#"<path d="M{left:.1} {y:.1}l6 -{half}h{side:.1}l6 {half}l-6 {half}h-{side:.1}z" {paint}/>"#)
        }
    }
}

/// Runs from the first point to the last, rounding the corners between.
fn curve(points: &[Point], line: Line, is_mutual: bool) -> String {
    let last = points.len() - 1;
    let mut path = format!("M{:.1} {:.1}", points[0].x, points[0].y);
    for at in 1..last {
        let (pull, next) = (points[at], points[at + 1]);
        let end = if at + 1 == last { next } else { Point { x: pull.x.midpoint(next.x), y: pull.y.midpoint(next.y) } };
        path += &format!("Q{:.1} {:.1} {:.1} {:.1}", pull.x, pull.y, end.x, end.y);
    }
    let style = match line {
        Line::Direct => "",
        Line::Indirect => r#" stroke-dasharray="5 3""#,
        Line::Parallel => r#" stroke-width="2""#,
    };
    let (colour, mut heads) = (line.colour(), head(points[last - 1], points[last]));
    if is_mutual {
        heads += &head(points[1], points[0]);
    }
    format!(r#"<path d="{path}" fill="none" stroke="{colour}"{style}/><path d="{heads}" fill="{colour}"/>"#)
}

fn head(from: Point, tip: Point) -> String {
    let angle = (from.y - tip.y).atan2(from.x - tip.x);
    let barb =
        |turn: f64| format!("L{:.1} {:.1}", tip.x + 9.0 * (angle + turn).cos(), tip.y + 9.0 * (angle + turn).sin());
    format!("M{:.1} {:.1}{}{}z", tip.x, tip.y, barb(0.38), barb(-0.38))
}

fn label(arrow: &Arrow, route: &Route) -> Option<String> {
    let (width, height) = (label_width(&arrow.label), arrow.label.len() as f64 * LABEL_LINE);
    let Point { x, y } = route.label_centre;
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    let backing = format!(r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" fill="white"/>"#);
    let row = |(row, line): (usize, &String)| {
        text(line, Point { x, y: top + (row as f64 + 0.5) * LABEL_LINE }, LABEL_FONT_SIZE)
    };
    (!arrow.label.is_empty()).then(|| backing + &arrow.label.iter().enumerate().map(row).collect::<String>())
}

fn text(words: &str, Point { x, y }: Point, size: f64) -> String {
    format!(r#"<text x="{x:.1}" y="{:.1}" font-size="{size}">{}</text>"#, y + size * 0.35, escaped(words))
}

fn escaped(text: &str) -> String {
    super::escaped(text, "&<>", "&#")
}
