/** A model as bare triangles: nine numbers for each. */

import { InstancedMesh, Matrix4, Mesh, type Object3D, Triangle, Vector3 } from "three";

/** Every triangle of its meshes, where it is drawn, with its front kept through mirrors. */
export function trianglesOf(root: Object3D): Float32Array {
  const placed: { mesh: Mesh; matrix: Matrix4; corners: number }[] = [];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const mesh = object as Mesh;
    const count = (mesh.geometry.index ?? mesh.geometry.attributes.position)?.count ?? 0;
    for (let copy = 0; copy < (mesh instanceof InstancedMesh ? mesh.count : 1); copy++) {
      const matrix = new Matrix4();
      if (mesh instanceof InstancedMesh) mesh.getMatrixAt(copy, matrix);
      placed.push({ mesh, matrix: matrix.premultiply(mesh.matrixWorld), corners: count - (count % 3) });
    }
  });
  const triangles = new Float32Array(3 * placed.reduce((sum, { corners }) => sum + corners, 0));
  const point = new Vector3();
  let written = 0;
  for (const { mesh, matrix, corners } of placed) {
    const mirrored = matrix.determinant() < 0;
    for (let corner = 0; corner < corners; corner++, written += 3) {
      const at = mirrored ? corner + 2 - 2 * (corner % 3) : corner;
      mesh.getVertexPosition(mesh.geometry.index?.getX(at) ?? at, point);
      point.applyMatrix4(matrix).toArray(triangles, written);
    }
  }
  return triangles;
}

/** The triangle and the normal that `visit` gets are reused. */
export function eachTriangle(
  triangles: Float32Array,
  visit: (triangle: Triangle, normal: Vector3, area: number) => void,
): void {
  const [triangle, normal] = [new Triangle(), new Vector3()];
  for (let at = 0; at < triangles.length; at += 9) {
    triangle.a.fromArray(triangles, at);
    triangle.b.fromArray(triangles, at + 3);
    triangle.c.fromArray(triangles, at + 6);
    visit(triangle, triangle.getNormal(normal), triangle.getArea());
  }
}
