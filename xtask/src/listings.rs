//! The code blocks of the manual, taken from its pages, so that the suites compile what a reader sees.

use crate::tools;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;

/// One fenced block.
#[derive(Debug, PartialEq)]
pub struct Listing {
    /// From the repository's root, such as `docs/godot.md`.
    pub page: String,
    /// Of the block's first line of code, counted from 1.
    pub line: usize,
    /// Each line ends with a newline, and has lost the indent of its fence.
    pub code: String,
}

impl Listing {
    /// Tells it from every other, and serves as an identifier or a file's name: `godot_42`.
    pub fn name(&self) -> String {
        let stem = self.page.trim_start_matches("docs/").trim_end_matches(".md");
        format!("{}_{}", stem.to_lowercase().replace('-', "_"), self.line)
    }
}

/// The README and all in `docs/`, from the repository's root.
pub fn pages() -> Result<Vec<String>> {
    let name = |path: PathBuf| format!("docs/{}", path.file_name().expect("it is a file").display());
    Ok(["README.md".to_owned()].into_iter().chain(tools::files("docs", "md")?.into_iter().map(name)).collect())
}

/// The blocks whose fence names this language. Finding none is an error.
pub fn listings(language: &str) -> Result<Vec<Listing>> {
    let mut found = Vec::new();
    for page in pages()? {
        found.extend(extract(&page, &tools::read(&page)?, language)?);
    }
    ensure!(!found.is_empty(), "the manual has no {language} block");
    Ok(found)
}

fn extract(page: &str, text: &str, language: &str) -> Result<Vec<Listing>> {
    let (mut found, mut lines) = (Vec::new(), text.lines().zip(1..));
    while let Some((line, number)) = lines.next() {
        let Some(label) = line.trim_start().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut code = String::new();
        loop {
            match lines.next() {
                None => bail!("{page}:{number}: the code block is never closed"),
                Some((line, _)) if line.trim() == "```" => break,
                Some((line, _)) => code.extend([line.strip_prefix(indent).unwrap_or(line), "\n"]),
            }
        }
        if label.trim() == language {
            found.push(Listing { page: page.to_owned(), line: number + 1, code });
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_blocks_of_one_language() {
        let text = "```cpp\nno\n```\n\n1. Then:\n   ```c\n   if (a)\n       b();\n   ```\n";
        let found = extract("docs/rigid-bodies.md", text, "c").unwrap();
        let page = "docs/rigid-bodies.md".to_owned();
        assert_eq!(found, [Listing { page, line: 7, code: "if (a)\n    b();\n".into() }]);
        assert_eq!(found[0].name(), "rigid_bodies_7");
    }

    #[test]
    fn refuses_a_block_with_no_end() {
        assert!(extract("README.md", "```sh\nls\n", "c").is_err());
    }
}
