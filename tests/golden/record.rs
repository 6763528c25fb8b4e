//! Writes the golden recording to the file that is named.

#[allow(missing_docs)]
#[path = "mod.rs"]
pub mod golden;

fn main() -> std::io::Result<()> {
    std::fs::write(std::env::args_os().nth(1).expect("name the file to write"), golden::recording::record())
}
