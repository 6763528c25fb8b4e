//! The source's layers.

use crate::layers;
use crate::run::Run;
use anyhow::Result;

pub fn tests(run: &mut Run) -> Result<()> {
    run.check("each folder of src uses only those above it in lib.rs", layers::verify_order("src"));
    for root in ["src", "bindings/godot/src"] {
        run.check(&format!("no folder of {root} has a cycle"), layers::verify_no_cycles(root));
    }
    Ok(())
}
