/** The renderer, with a sky and a sun whose shadows follow the action. */

import * as THREE from "three";

const HORIZON = new THREE.Color("#d9ecf7");
const ZENITH = new THREE.Color("#4b97e0");
const TO_SUN = new THREE.Vector3(-0.5, 0.78, 0.38).normalize();
const SHADOW_REACH = 30;
/** A screen with few pixels needs no more. */
const SHADOW_TEXELS = screen.height * devicePixelRatio < 400 ? 512 : 2048;

export class Stage {
  readonly camera = new THREE.PerspectiveCamera(58, 1, 0.1, 3000);
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly sun = new THREE.DirectionalLight("#fff1dc", 2.1);
  private readonly ambient = new THREE.HemisphereLight("#e2eeff", "#c4b8ae", 1.85);
  private readonly sky = makeSky();
  private shown?: THREE.Object3D;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.scene.fog = new THREE.Fog(HORIZON, 50, 420);
    this.scene.add(this.sun, this.sun.target, this.ambient, this.sky);
    this.sun.castShadow = true;
    const { shadow } = this.sun;
    shadow.camera = new THREE.OrthographicCamera(-SHADOW_REACH, SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, 1, 120);
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    Object.assign(shadow, { normalBias: 0.05, bias: -0.0004, radius: 2, intensity: 0.85 });
  }

  /** Draws this under the sky, or with nothing only the sky. `upright` turns +Y to the way that is up at `focus`. */
  draw(content?: THREE.Object3D, focus = new THREE.Vector3(), upright = new THREE.Quaternion()): void {
    if (content !== this.shown) {
      this.shown?.removeFromParent();
      if (content) this.scene.add(content);
      this.shown = content;
    }
    this.fitCanvas();
    this.sky.position.copy(this.camera.position);
    this.sky.quaternion.copy(upright);
    this.ambient.position.set(0, 1, 0).applyQuaternion(upright);
    this.aimSun(focus, TO_SUN.clone().applyQuaternion(upright));
    this.renderer.render(this.scene, this.camera);
  }

  /** It moves by whole texels, so that the edges of shadows keep still. */
  private aimSun(focus: THREE.Vector3, toSun: THREE.Vector3): void {
    const axes = new THREE.Matrix4().lookAt(toSun, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP);
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    const target = this.sun.target.position.copy(focus).applyMatrix4(axes.clone().transpose());
    target.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(axes);
    this.sun.position.copy(target).addScaledVector(toSun, 60);
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.floor(clientWidth * ratio), Math.floor(clientHeight * ratio)];
    if (width !== this.canvas.width || height !== this.canvas.height) this.renderer.setSize(width, height, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}

function makeSky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(1, 16, 48);
  const { position } = geometry.attributes;
  const colours = new THREE.Float32BufferAttribute(3 * position.count, 3);
  for (let at = 0; at < position.count; at++) {
    const { r, g, b } = HORIZON.clone().lerp(ZENITH, 1 - (1 - Math.max(0, position.getY(at))) ** 4);
    colours.setXYZ(at, r, g, b);
  }
  const settings = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false, toneMapped: false };
  const sky = new THREE.Mesh(geometry.setAttribute("color", colours), new THREE.MeshBasicMaterial(settings));
  sky.renderOrder = -1;
  return sky;
}

/** Frees what the graphics card holds for these objects. */
export function release(root: THREE.Object3D): void {
  root.removeFromParent().traverse((object) => {
    const { geometry, material } = object as Partial<THREE.Mesh>;
    geometry?.dispose();
    if (object instanceof THREE.InstancedMesh) object.dispose();
    for (const each of [material ?? []].flat()) {
      if (each.userData.shared) continue;
      for (const value of Object.values(each)) if (value instanceof THREE.Texture) value.dispose();
      each.dispose();
    }
  });
}
