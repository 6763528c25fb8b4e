// A flat colour with a line every metre, in the mesh's own frame so that it turns with a platform.
shader_type spatial;

uniform vec3 color : source_color;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = NORMAL;
}

void fragment() {
	vec3 pixel = max(fwidth(place), vec3(1e-5));
	vec3 to_line = abs(fract(place + 0.5) - 0.5);
	vec3 lines = clamp((0.012 + pixel - to_line) / pixel, 0.0, 1.0) * min(0.02 / pixel, 1.0);
	lines *= step(abs(facing), vec3(0.5));
	ALBEDO = color * (1.0 - 0.2 * max(lines.x, max(lines.y, lines.z)));
	ROUGHNESS = 0.9;
}
