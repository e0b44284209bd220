//! A bar chart of the workloads' ratios, as SVG.

use cbcc_generate::put;

const LABELS: f64 = 110.0;
const BARS: f64 = 480.0;
const WIDTH: f64 = LABELS + BARS + 60.0;
const TOP: f64 = 40.0;
const ROW: f64 = 24.0;

pub fn svg(ratios: &[(String, f64)]) -> String {
    let mut ratios = ratios.to_vec();
    ratios.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let unit = BARS / ratios.first().map_or(1.0, |(_, most)| most.max(1.0));
    let bottom = TOP + ROW * ratios.len() as f64;
    let height = bottom + 26.0;

    let mut out = String::new();
    let font = r#"font-family="sans-serif" font-size="13""#;
    put!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" {font}>"#);
    put!(out, r#"<rect width="100%" height="100%" fill="white"/>"#);
    put!(
        out,
        r#"<text x="{LABELS}" y="22" font-weight="bold">Speed of cbcc's code over the faster of gcc and clang</text>"#
    );
    for (row, (name, ratio)) in ratios.iter().enumerate() {
        let name = name.replace('&', "&amp;").replace('<', "&lt;");
        let (y, length) = (TOP + ROW * row as f64, ratio * unit);
        let (baseline, end) = (y + 13.0, LABELS + length.max(unit) + 6.0);
        put!(out, r#"<text x="{}" y="{baseline}" text-anchor="end">{name}</text>"#, LABELS - 8.0);
        put!(out, r#"<rect x="{LABELS}" y="{y}" width="{length:.1}" height="17" fill="steelblue"/>"#);
        put!(out, r#"<text x="{end:.1}" y="{baseline}">{ratio:.2}×</text>"#);
    }
    let even = LABELS + unit;
    put!(out, r#"<path d="M{even:.1} {}V{bottom}" stroke="black" stroke-dasharray="3"/>"#, TOP - 6.0);
    put!(out, r#"<text x="{even:.1}" y="{}" text-anchor="middle">1× (the same speed)</text>"#, bottom + 15.0);
    out + "</svg>\n"
}
