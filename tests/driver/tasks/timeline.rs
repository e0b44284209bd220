use super::built;
use serde_json::Value;

#[test]
fn the_timeline_shows_each_task_and_what_it_depends_on() {
    let project = built(
        "__code make(__out int *value) { *value = 1; }
        __code left(const __data int *value) {}
        __code right(const __data int *value) {}
        __code change(__data int *value, struct cbc_index at) {}
        __code last(const __data int *value) {}
        __code apart(__data int *value) {}
        int main(void) {
          __data int *value = cbc_new(int);
          par goto left(value);
          par goto make(value);
          cbc_wait(value);
          par goto right(value);
          par goto change(value, iterate(1000));
          par goto last(value);
          cbc_release(value);
          cbc_wait_all();
        #line 1 \"a\\\"b.cbc\"
          par goto apart(cbc_new_value(int));
        }",
    );
    for workers in [1, 4] {
        let text = project.succeed(&format!("CBC_THREADS={workers} CBC_TRACE=trace.json ./a.out; cat trace.json"));
        let trace: Value = serde_json::from_str(&text).unwrap();
        let phase = |phase: &'static str| {
            trace["traceEvents"].as_array().unwrap().iter().filter(move |event| event["ph"] == phase)
        };
        let nanoseconds = |time: &Value| (time.as_f64().unwrap() * 1000.0).round() as u64;
        let slice_at = |point: &Value| {
            let holds = |slice: &&Value| {
                let start = nanoseconds(&slice["ts"]);
                slice["tid"] == point["tid"]
                    && (start..start + nanoseconds(&slice["dur"])).contains(&nanoseconds(&point["ts"]))
            };
            phase("X").find(holds).unwrap()["name"].as_str().unwrap()
        };
        let mut arrows: Vec<_> = phase("s").zip(phase("f")).map(|(from, to)| (slice_at(from), slice_at(to))).collect();
        arrows.sort();
        let expected =
            [("change", "last"), ("left", "change"), ("make", "left"), ("make", "right"), ("right", "change")];
        assert_eq!(arrows, expected);
        assert_eq!(phase("X").filter_map(|slice| slice["args"]["indices"].as_u64()).sum::<u64>(), 1000);
        assert_eq!(phase("X").filter(|slice| slice["name"] != "change").count(), 5);
        assert!(phase("X").any(|slice| slice["name"] == "apart" && slice["args"]["spawned at"] == "a\"b.cbc:1"));
    }
}
