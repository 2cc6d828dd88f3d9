//! What `export` refuses. `python/tests/test_export.py` runs the files that it writes.

use crate::lab::{Lab, assert_says};

#[test]
fn what_cannot_be_exported_is_pointed_elsewhere_and_nothing_is_written() {
    let lab = Lab::new();
    lab.ends("export qtable --out a.onnx", 2, &["is a table", "noughts policy"]);
    lab.ends("export zero --board 15x15 --out a.onnx", 2, &["pattern network", "noughts engine"]);
    lab.ends("export zero@50 --out a.onnx", 2, &["a search cannot", "`zero`"]);
    lab.ends("export forks --out a.onnx", 2, &["no model"]);
    lab.ends("export mlp --out model.safetensors", 2, &["must end in .onnx"]);
    assert_eq!(lab.path("").read_dir().unwrap().count(), 0);
    assert_says(&lab.run("export mlp --out a.onnx"), &["observation, int8 [batch, 3, 3, 2]"]);
}
