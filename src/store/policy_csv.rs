//! Writing a whole policy as CSV: `position,p1,…,pN`.

use std::io::Write;

use crate::player::PolicyTable;

pub fn write(policy: &PolicyTable, output: impl Write) -> csv::Result<()> {
    let (graph, mut writer) = (policy.graph(), csv::Writer::from_writer(output));
    let cells = graph.board().cells();
    writer.write_field("position")?;
    writer.write_record(cells.iter().map(|cell| format!("p{cell}")))?;
    let mut fields = vec![String::new(); cells.len()];
    for node in graph.unfinished() {
        fields.iter_mut().for_each(|field| field.replace_range(.., "0"));
        policy.at(node).iter().for_each(|(cell, chance)| fields[cell.index()] = chance.to_string());
        writer.write_field(graph.position(node).to_string())?;
        writer.write_record(&fields)?;
    }
    Ok(writer.flush()?)
}
