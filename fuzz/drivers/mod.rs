//! The fuzz targets. Each turns any bytes into uses of the library, and panics at a fault.
//! cargo-fuzz feeds them from `fuzz/targets`, and the tests below feed them seeded noise.

mod calls;
mod checks;
mod dice;
mod formats;
mod host;
mod records;
mod scene;
mod shapes;
mod sizes;

pub use calls::calls;
pub use formats::{characters, graph, level, navmesh, recording};
pub use shapes::shapes;
pub use sizes::sizes;

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    fn feed(target: fn(&[u8]), runs: u64, longest: u64) {
        for seed in 0..runs {
            let noise = |at: u64| xxh3_64_with_seed(&at.to_le_bytes(), seed);
            let bytes: Vec<u8> = (1..=noise(0) % longest).map(|at| noise(at) as u8).collect();
            assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "seed {seed}");
        }
    }

    #[test]
    fn random_calls_do_no_harm() {
        feed(super::calls, 300, 3000);
    }

    #[test]
    fn random_shapes_do_no_harm() {
        feed(super::shapes, 200, 1000);
    }

    #[test]
    fn large_scenes_do_no_harm() {
        feed(super::sizes, 16, 200);
    }

    #[test]
    fn randomly_damaged_bytes_do_no_harm() {
        for target in [super::characters, super::level, super::graph] {
            feed(target, 300, 16);
        }
        feed(super::navmesh, 60, 64);
        feed(super::recording, 200, 32);
    }
}
