use serde_json::Value;

use crate::common::{body, fixture, level, set};

#[test]
fn every_recorded_trace_is_matched_within_a_twentieth_of_a_pixel() {
    let mut traces = 0;
    for entry in std::fs::read_dir(fixture("vectors/traces")).unwrap() {
        let trace: Value = serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        let overrides = trace["body"].as_object().unwrap();
        let body = body(|settings| overrides.iter().for_each(|(key, to)| set(settings, key, to.as_f64().unwrap())));
        let rows: Vec<_> = trace["level"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let (level, inputs) = (level(&rows), trace["inputs"].as_str().unwrap().parse().unwrap());
        let frames: Vec<_> = body.replay(&level, &inputs).unwrap().collect();
        let recorded: Vec<[f64; 2]> = serde_json::from_value(trace["feet"].clone()).unwrap();
        assert_eq!(frames.len(), recorded.len(), "{}", trace["name"]);
        assert_eq!(frames.last().unwrap().outcome.name(), trace["outcome"], "{}", trace["name"]);
        for (frame, [x, y]) in frames.iter().zip(recorded) {
            let close = (frame.x - x).abs() <= 0.05 && (frame.y - y).abs() <= 0.05;
            assert!(close, "{}: {frame:?} is not at ({x}, {y})", trace["name"]);
        }
        traces += 1;
    }
    assert_eq!(traces, 21);
}
