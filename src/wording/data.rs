//! Values as text for other programs to read.

/// A record as JSON, on one line.
pub fn to_json(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("plain data always serialises")
}

/// The same with a line for each value.
pub fn to_pretty_json(record: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(record).expect("plain data always serialises")
}

/// A number at full precision, or nothing.
pub fn in_full(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| (value + 0.0).to_string())
}
