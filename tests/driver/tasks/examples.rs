//! Each example against a result that shares no code with it. The Cholesky example holds its own formula.

use crate::project::Project;
use fastrand::Rng;

fn example(name: &str) -> Project {
    let project = Project::with(&[]);
    project
        .succeed(&format!("cbcc -O2 $CBCC_TEST_FLAGS '{}/examples/tasks/{name}.cbc' -lm", env!("CARGO_MANIFEST_DIR")));
    project
}

#[test]
fn word_count_agrees_with_wc() {
    let (project, rng) = (example("word_count"), &mut Rng::with_seed(1));
    for size in [0, 1, 1 << 16, (1 << 16) + 1, 1_000_000] {
        project.write("text", (0..size).map(|_| b"abcde. \t\r\n"[rng.usize(..10)]).collect::<Vec<u8>>());
        assert_eq!(project.succeed("CBC_THREADS=3 ./a.out text"), project.succeed("echo $(LC_ALL=C wc <text)"));
    }
    project.fail("./a.out missing", "missing: No such file");
}

#[test]
fn bitonic_sort_sorts() {
    let (project, rng) = (example("bitonic_sort"), &mut Rng::with_seed(2));
    let bytes = |keys: &[i32]| keys.iter().flat_map(|key| key.to_ne_bytes()).collect::<Vec<u8>>();
    for count in [0, 3, 1 << 14, 100_001] {
        let mut keys: Vec<i32> = (0..count).map(|_| rng.i32(..)).collect();
        project.write("input", bytes(&keys));
        keys.sort();
        project.write("expected", bytes(&keys));
        project.succeed("CBC_THREADS=3 ./a.out input output; cmp output expected");
    }
}

#[test]
fn fft_filter_agrees_with_direct_convolution() {
    const RADIUS: f64 = 2.5;
    let (project, rng) = (example("fft_filter"), &mut Rng::with_seed(3));
    let (width, height) = (75i64, 40i64);
    let pixels: Vec<u8> =
        (0..width * height).map(|at| rng.u8(..128) + if at % width > at / width { 127 } else { 0 }).collect();
    project.write("in.pgm", [format!("P5\n# a comment\n{width} {height}\n255\n").as_bytes(), &pixels].concat());
    project.succeed(&format!("CBC_THREADS=3 ./a.out in.pgm out.pgm {RADIUS}"));
    let output = std::fs::read(project.path("out.pgm")).unwrap();
    let blurred = output.strip_prefix(format!("P5\n{width} {height}\n255\n").as_bytes()).unwrap();
    assert_eq!(blurred.len(), pixels.len());
    for (at, &found) in (0..).zip(blurred) {
        let term = |(dx, dy): (i64, i64)| {
            let (x, y) = ((at % width + dx).clamp(0, width - 1), (at / width + dy).clamp(0, height - 1));
            let weight = (-((dx * dx + dy * dy) as f64) / (2.0 * RADIUS * RADIUS)).exp();
            f64::from(pixels[(y * width + x) as usize]) * weight / (std::f64::consts::TAU * RADIUS * RADIUS)
        };
        let exact: f64 = (-15..=15).flat_map(|dx| (-15..=15).map(move |dy| (dx, dy))).map(term).sum();
        assert!((f64::from(found) - exact).abs() < 0.52, "pixel {at} is {found}, not {exact}");
    }
    project.fail("echo P6 >bad; ./a.out bad out.pgm 1", "not a binary PGM");
}
