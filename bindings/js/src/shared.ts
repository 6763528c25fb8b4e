// What belongs to no world, and can be used in any.
import type { Batch } from "./batch.js";
import type { Given } from "./layout.js";
import * as makers from "./makers.g.js";
import type { Bytes, Points } from "./marshal.js";
import { wasm } from "./module.js";
import { Owned } from "./owned.js";
import type { HeightfieldDesc, Part } from "./records.g.js";

/** Geometry that colliders can share, through `createSharedCollider`. They keep it after it is disposed of. */
export class Shape extends Owned {
  declare private readonly isShape: true;

  private constructor(handle: bigint) {
    super(handle, wasm.fh_shape_destroy);
  }

  /** The convex hull of some points. */
  static hull(points: Points): Shape {
    return new Shape(makers.createShapeHull(points));
  }

  /** Triangles, as three indices each. */
  static mesh(vertices: Points, indices: ArrayLike<number>): Shape {
    return new Shape(makers.createShapeMesh(vertices, indices));
  }

  /** A height for each sample of a grid, row by row, and perhaps a `Hole` for each cell. */
  static heightfield(grid: Given<HeightfieldDesc>, heights: ArrayLike<number>, holes: Bytes = []): Shape {
    return new Shape(makers.createShapeHeightfield(grid, heights, holes));
  }
}

/** The shape of a character or of a query. */
export class Compound extends Owned {
  declare private readonly isCompound: true;

  /** From 1 to 16 convex parts. Each hull among them takes its points from `points` in turn. */
  constructor(parts: Batch<typeof Part> | readonly Given<Part>[], points: Points = []) {
    super(makers.createCompound(parts, points), wasm.fh_compound_destroy);
  }
}

/** Memory that holds one state of a world, for its `save` and `restore`. */
export class Snapshot extends Owned {
  declare private readonly isSnapshot: true;

  constructor() {
    super(makers.createSnapshot(), wasm.fh_snapshot_destroy);
  }
}
