//! A crowd that presses into a corner and turns back: enough characters to keep several threads busy.

use super::*;

pub const PART: Part = Part { build, direct };

const CROWD: u64 = 220;

fn build(plan: &mut Plan) {
    plan.collider(1, cuboid(0.2, 2.0, 9.0), v(-1.0, 1.0, 6.0), |_| ());
    plan.collider(2, cuboid(9.0, 2.0, 0.2), v(6.0, 1.0, -1.0), |_| ());
    for key in 1..=CROWD {
        // The last few drop onto heads, two on each spot.
        let (spot, y) = if key > CROWD - 8 { (key / 2 * 9 % 100, 2.0) } else { (key, -0.19) };
        plan.character(key, v((spot % 15) as f64 * 0.8, y, (spot / 15) as f64 * 0.8), move |desc| {
            desc.flags = [0, CHARACTER_SHOVE, CHARACTER_STAND_ON_HEADS][key as usize % 3];
            desc.mass = 40.0 + 100.0 * noise(key, 30) as f32;
        });
    }
}

fn direct(site: &mut Site) {
    let goal = if site.tick < 150 { DVec3::ZERO } else { v(30.0, 0.0, 30.0) };
    for key in (1..=CROWD).filter(|key| key % 5 != 0) {
        let way = (goal - site.at(key)).with_y(0.0).normalize_or_zero();
        site.walk(key, way * (1.0 + 3.0 * noise(key, 31)), key % 16 == 0 && site.tick % 90 < 30);
    }
}
