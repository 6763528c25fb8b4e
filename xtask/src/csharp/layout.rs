//! What the C compiler makes of the header's structs, for the C# tests to compare with theirs.

use super::{pascal_case, type_name};
use crate::{header, tools};
use anyhow::Result;

/// A program that prints `Record size` and `Record.Field offset size`, with C#'s names.
pub fn c_program() -> Result<String> {
    let mut statements = String::new();
    let mut record = None;
    let header = tools::read(header::PATH)?;
    for line in header.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        if let Some(name) = line.strip_prefix("typedef struct Fh").and_then(|rest| rest.strip_suffix(" {")) {
            record = Some(name);
            statements += &format!("    printf(\"{} %zu\\n\", sizeof(Fh{name}));\n", type_name(name.into()));
        } else if line.starts_with('}') {
            record = None;
        } else if let (Some(name), Some((_, field))) = (record, line.trim_end_matches(';').rsplit_once([' ', '*'])) {
            let field = field.split_once('[').map_or(field, |(array, _)| array);
            statements += &format!(
                "    printf(\"{}.{} %zu %zu\\n\", offsetof(Fh{name}, {field}), sizeof((Fh{name} *)0)->{field});\n",
                type_name(name.into()),
                pascal_case(field)
            );
        }
    }
    Ok(format!("#include <foothold.h>\n#include <stdio.h>\nint main(void) {{\n{statements}    return 0;\n}}\n"))
}
