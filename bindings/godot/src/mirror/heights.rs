//! A height map as the core's heightfield, and what an edit has changed in one.

use foothold::{
    HEIGHTFIELD_FLIP_DIAGONAL, HEIGHTFIELD_SOLID, HOLE_CELL, HOLE_HIGH_TRIANGLE, HOLE_LOW_TRIANGLE, HeightfieldDesc,
    Result, Shape,
};

/// The rectangle of samples that holds an edit, as `World::set_heights` takes it.
pub struct Edit {
    pub first: [u32; 2],
    pub size: [u32; 2],
    pub heights: Vec<f32>,
}

/// Godot tags a missing sample with NaN, and Jolt with the largest float.
fn is_present(height: f32) -> bool {
    height.abs() < f32::MAX
}

/// The height that the core is given for a missing sample.
fn filler(heights: &[f32]) -> f32 {
    heights.iter().copied().find(|&height| is_present(height)).unwrap_or(0.0)
}

pub fn heightfield(columns: u32, rows: u32, heights: &[f32], is_solid: bool) -> Result<Shape> {
    let mut desc = HeightfieldDesc::default();
    (desc.columns, desc.rows) = (columns, rows);
    desc.flags = HEIGHTFIELD_FLIP_DIAGONAL | if is_solid { HEIGHTFIELD_SOLID } else { 0 };
    if heights.iter().copied().all(is_present) {
        return Shape::heightfield(&desc, heights, &[]);
    }
    let lines = || heights.chunks_exact(columns.max(1) as usize);
    let cells = lines().zip(lines().skip(1)).flat_map(|(low, high)| low.windows(2).zip(high.windows(2)));
    let holes: Vec<u8> = cells
        .map(|(low, high)| match [low[0], low[1], high[0], high[1]].map(is_present) {
            [true, true, true, true] => 0,
            [false, true, true, true] => HOLE_LOW_TRIANGLE,
            [true, true, true, false] => HOLE_HIGH_TRIANGLE,
            _ => HOLE_CELL,
        })
        .collect();
    let filler = filler(heights);
    let filled: Vec<f32> = heights.iter().map(|&height| if is_present(height) { height } else { filler }).collect();
    Shape::heightfield(&desc, &filled, &holes)
}

impl Edit {
    /// Godot does not say what was edited, so the two are compared. Gives nothing unless rewriting `old` makes it the
    /// heightfield that `new` would be built as: the core cannot move a hole.
    pub fn between(old: &[f32], new: &[f32], columns: u32) -> Option<Self> {
        let (mut first, mut last, filler_now) = ([u32::MAX; 2], [0; 2], filler(new));
        let lines = old.chunks_exact(columns.max(1) as usize).zip(new.chunks_exact(columns.max(1) as usize));
        // With no early exit, so that it compiles to SIMD.
        let differ =
            |a: &[f32], b: &[f32]| a.iter().zip(b).fold(0, |bits, (a, b)| bits | a.to_bits() ^ b.to_bits()) != 0;
        for ((old, new), row) in lines.zip(0..).filter(|((old, new), _)| differ(old, new)) {
            for ((&old, &new), column) in old.iter().zip(new).zip(0..).filter(|((a, b), _)| a.to_bits() != b.to_bits())
            {
                if is_present(old) != is_present(new) {
                    return None;
                }
                (first, last) = ([first[0].min(column), first[1].min(row)], [last[0].max(column), row]);
            }
        }
        if first[0] > last[0] || filler(old) != filler_now && !new.iter().copied().all(is_present) {
            return None;
        }
        let line = |row: u32| &new[(row * columns + first[0]) as usize..=(row * columns + last[0]) as usize];
        let heights = (first[1]..=last[1]).flat_map(line).map(|&it| if is_present(it) { it } else { filler_now });
        Some(Self { first, size: [0, 1].map(|axis| last[axis] - first[axis] + 1), heights: heights.collect() })
    }
}
