//! The platforms that are shipped, and what their libraries are called.

use crate::js;
use anyhow::{Context, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
    Android,
    Ios,
    Emscripten,
}

pub struct Platform {
    /// In the names of archives and of the addon's folders, but for its one for macOS.
    pub name: &'static str,
    pub system: System,
    /// Rust's. The first can be built on Linux, unless it is Android.
    pub targets: &'static [&'static str],
}

pub const PLATFORMS: [Platform; 8] = [
    Platform { name: "linux-x86_64", system: System::Linux, targets: &["x86_64-unknown-linux-gnu"] },
    Platform {
        name: "windows-x86_64",
        system: System::Windows,
        targets: &["x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"],
    },
    Platform { name: "linux-aarch64", system: System::Linux, targets: &["aarch64-unknown-linux-gnu"] },
    Platform { name: "macos-aarch64", system: System::MacOs, targets: &["aarch64-apple-darwin"] },
    Platform { name: "macos-x86_64", system: System::MacOs, targets: &["x86_64-apple-darwin"] },
    Platform { name: "android-aarch64", system: System::Android, targets: &["aarch64-linux-android"] },
    Platform { name: "ios-aarch64", system: System::Ios, targets: &["aarch64-apple-ios"] },
    Platform { name: "emscripten-wasm32", system: System::Emscripten, targets: &["wasm32-unknown-emscripten"] },
];

impl Platform {
    pub fn of(target: &str) -> Result<&'static Self> {
        let known = || PLATFORMS.iter().flat_map(|it| it.targets).copied().collect::<Vec<_>>().join(", ");
        let found = PLATFORMS.iter().find(|it| it.targets.contains(&target));
        found.with_context(|| {
            format!("`{target}` is not a target that is shipped; those are {}, {}", known(), js::TARGET)
        })
    }

    /// The file of a shared library. iOS and Emscripten have only the static one.
    pub fn shared(&self, name: &str) -> Option<String> {
        match self.system {
            System::Linux | System::Android => Some(format!("lib{name}.so")),
            System::Windows => Some(format!("{name}.dll")),
            System::MacOs => Some(format!("lib{name}.dylib")),
            System::Ios | System::Emscripten => None,
        }
    }
}
