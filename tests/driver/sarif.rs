use serde_json::{Value, json};

use crate::project::Project;

fn results(log: &str) -> Vec<Value> {
    let log: Value = serde_json::from_str(log).unwrap_or_else(|error| panic!("{error}: {log}"));
    assert_eq!(log["version"], "2.1.0");
    log["runs"][0]["results"].as_array().unwrap().clone()
}

#[test]
fn one_log_holds_the_messages_of_every_source() {
    let project = Project::with(&[("é a.c", "int a;\n\t/*日本*/long a;\n"), ("b.c", "#warning \"quoted\\\"\n")]);
    let outcome = project.run("cbcc -fsyntax-only -fdiagnostics-format=sarif 'é a.c' b.c missing.c");
    assert_eq!(outcome.status.code(), Some(1));
    let [conflict, warning, missing] = &results(&outcome.stderr)[..] else { panic!("{outcome}") };
    assert_eq!((&conflict["ruleId"], &conflict["level"]), (&json!("conflicting_types"), &json!("error")));
    let region = json!({ "startLine": 2, "startColumn": 13, "endLine": 2, "endColumn": 14 });
    let place = json!({ "artifactLocation": { "uri": "%C3%A9%20a.c" }, "region": region });
    assert_eq!(conflict["locations"][0]["physicalLocation"], place);
    assert_eq!(conflict["relatedLocations"][0]["message"]["text"], "first declared here");
    assert_eq!((&warning["ruleId"], &warning["message"]["text"]), (&json!("-Wcpp"), &json!("#warning \"quoted\\\"")));
    assert!(missing["message"]["text"].as_str().unwrap().contains("missing.c"));
}

#[test]
fn what_the_linker_says_is_in_the_log() {
    let project = Project::with(&[("a.c", "int absent(void); int main(void) { return absent(); }")]);
    let found = results(&project.run("cbcc -fdiagnostics-format=sarif a.c").stderr);
    assert!(found[0]["message"]["text"].as_str().unwrap().contains("absent"));
    assert_eq!(found[1]["level"], "error");
}

#[test]
fn a_log_file_lies_by_the_output() {
    let project = Project::with(&[("a.c", "#warning w\n"), ("out/keep", "")]);
    let shown = project.succeed("cbcc -c -fdiagnostics-format=sarif-file a.c -o out/a.o 2>&1");
    assert!(shown.starts_with("a.c:1:"), "{shown}");
    assert_eq!(results(&project.succeed("cat out/a.c.sarif")).len(), 1);
}
