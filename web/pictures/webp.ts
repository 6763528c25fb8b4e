/** Joins whole frames into an animation. sharp's own keeps blocks that change little, which smears a moving sky. */

import sharp from "sharp";

const QUALITY = 58;
/** "RIFF", a size and "WEBP". */
const HEADER_BYTES = 12;

function number(bytes: number, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value, 0, bytes);
  return buffer;
}

function chunk(name: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), number(4, body.length), body]);
}

export async function animatedWebp(frames: Buffer[], milliseconds: number): Promise<Buffer> {
  const { width, height } = await sharp(frames[0]).metadata();
  const size = [number(3, width - 1), number(3, height - 1)];
  const stills = await Promise.all(
    frames.map((frame) => sharp(frame).removeAlpha().webp({ quality: QUALITY }).toBuffer()),
  );
  const [isAnimated, loopsForEver, atOrigin, isNotBlended] = [number(4, 2), number(6, 0), number(6, 0), number(1, 2)];
  return chunk(
    "RIFF",
    Buffer.from("WEBP"),
    chunk("VP8X", isAnimated, ...size),
    chunk("ANIM", loopsForEver),
    ...stills.map((still) =>
      chunk("ANMF", atOrigin, ...size, number(3, milliseconds), isNotBlended, still.subarray(HEADER_BYTES)),
    ),
  );
}
