//! Reads the faces of a Wavefront OBJ file as triangles.

use anyhow::{Result, anyhow, bail, ensure};
use earcut::{Earcut, utils3d};
use tobj::{LoadError, LoadOptions};

type Point = [f64; 3];

pub fn triangles(bytes: &[u8]) -> Result<Vec<[Point; 3]>> {
    let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let geometry = geometry_only(&text);
    let mut unread = geometry.as_bytes();
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Err(LoadError::OpenFileFailed));
    let (models, _) = loaded.map_err(|error| {
        let line = geometry[..geometry.len() - unread.len()].lines().count();
        explain(error, line, text.lines().nth(line.saturating_sub(1)).unwrap_or_default())
    })?;

    let mut triangles = Vec::new();
    for mesh in models.iter().map(|model| &model.mesh) {
        let points = mesh.positions.as_chunks::<3>().0;
        if let Some(point) = points.iter().find(|point| !point.iter().all(|value| value.is_finite())) {
            bail!("the vertex {point:?} is not finite");
        }
        // There is no list of sizes when every face is a triangle.
        let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
        let mut rest = &mesh.indices[..];
        while let Some(face) = rest.split_off(..sizes.next().unwrap_or(3)) {
            triangulate(&face.iter().map(|&index| points[index as usize]).collect::<Vec<_>>(), &mut triangles);
        }
    }
    ensure!(!triangles.is_empty(), "it has no faces: an OBJ level needs lines like `v 0 0 0` and `f 1 2 3`");
    Ok(triangles)
}

/// Only names and comments can be outside ASCII, so a legacy encoding does no harm.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).replace('\u{feff}', ""),
    }
}

/// Keeps the vertices and the faces' vertex numbers, each on the line where it ends. Comments, continued
/// lines, materials, normals and texture coordinates are then no trouble to the parser.
fn geometry_only(text: &str) -> String {
    let mut geometry = String::new();
    let mut words = Vec::new();
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let wanted = words.first().is_none_or(|word| matches!(*word, "v" | "f"));
        words.extend(line.trim_end_matches('\\').split_whitespace().filter(|_| wanted));
        if !line.ends_with('\\') {
            match words[..] {
                // A colour or a weight may follow.
                ["v", ..] => geometry += &words[..words.len().min(4)].join(" "),
                ["f", ..] => words.iter().for_each(|word| geometry.extend([word.split('/').next().unwrap_or(""), " "])),
                _ => {}
            }
            words.clear();
        }
        geometry.push('\n');
    }
    geometry
}

fn explain(error: LoadError, number: usize, line: &str) -> anyhow::Error {
    let line: String = line.trim().chars().take(80).collect();
    match error {
        LoadError::PositionParseError => {
            anyhow!("line {number}, `{line}`: a vertex needs three numbers with spaces between, like `v 1.5 0 -2`")
        }
        LoadError::FaceParseError => anyhow!("line {number}, `{line}`: a face needs vertex numbers, like `f 1 2 3`"),
        LoadError::FaceVertexOutOfBounds => anyhow!("a face names a vertex that is not there; they count from 1"),
        _ => anyhow!("line {number}, `{line}`: {error}"),
    }
}

/// A face may be concave, so a fan will not do.
fn triangulate(face: &[Point], triangles: &mut Vec<[Point; 3]>) {
    let (mut flat, mut corners) = (Vec::new(), Vec::<usize>::new());
    if let &[a, b, c] = face {
        triangles.push([a, b, c]);
    } else if face.len() > 3 && utils3d::project3d_to_2d(face, face.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut corners);
    }
    for mut triangle in corners.as_chunks::<3>().0.iter().copied() {
        // In the face's own order, which keeps its winding.
        triangle.sort_unstable();
        triangles.push(triangle.map(|corner| face[corner]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "v 0 0 0\nv 0 0 1.5\nv 2 0 0\nf 1 2 3\n";

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants: [Vec<u8>; 8] = [
            format!("\u{feff}{PLAIN}").into(),
            utf16,
            PLAIN.replace('\n', "\r").into(),
            PLAIN.replace('\n', " # note\r\n").replace(' ', "\t").into(),
            [b"# caf\xe9\nmtllib absent.mtl\nusemtl\n", PLAIN.trim_end().as_bytes()].concat(),
            PLAIN.replace("f 1 2 3", "f -3/1/1 \\\n -2//1 -1/9").into(),
            PLAIN.replace("1.5", "15e-1 0.2 0.4 0.6 1").into(),
            format!("o floor\n{PLAIN}l 1 2 3\nf 1 2\n").into(),
        ];
        for bytes in variants {
            let expected = [[[0.0, 0.0, 0.0], [0.0, 0.0, 1.5], [2.0, 0.0, 0.0]]];
            assert_eq!(triangles(&bytes).unwrap(), expected, "{}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn a_concave_face_keeps_its_area_and_winding() {
        let l_shape = "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 4 5 6\n";
        let area_facing_up =
            |[a, b, c]: [Point; 3]| ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0;
        let areas: Vec<f64> = triangles(l_shape.as_bytes()).unwrap().into_iter().map(area_facing_up).collect();
        assert!(areas.iter().all(|&area| area >= 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f64>(), 3.0);
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        for (from, to, cause) in [
            ("1.5", "1,5", "line 2, `v 0 0 1,5`"),
            ("1.5", "nan", "not finite"),
            ("f 1 2 3", "f 1 2 x", "line 4"),
            ("f 1 2 3", "f 1 2 4", "not there"),
            ("f 1 2 3", "f 0 1 2", "not there"),
            ("f 1 2 3", "", "no faces"),
        ] {
            let message = triangles(PLAIN.replace(from, to).as_bytes()).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
