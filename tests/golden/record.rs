//! Writes the golden scene's tape to the file that is named, and prints what a host that plays it must print.

#[allow(missing_docs)]
#[path = "mod.rs"]
pub mod golden;

use golden::tape::{self, Call, Step};

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).expect("name the file to write");
    let steps = tape::disturbed(&tape::record());
    let hashes: Vec<u64> = steps.iter().filter(|step| step.call == Call::Check).map(|step| step.key).collect();
    println!("{} checkpoints, the last {:016x}", hashes.len(), hashes[hashes.len() - 1]);
    std::fs::write(path, steps.iter().flat_map(Step::to_bytes).collect::<Vec<u8>>())
}
