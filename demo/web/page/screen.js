// The canvas: what draws on it, and its density.
import { canvas } from "./widgets.js";

/** False if there is no WebGL, or if the processor would emulate it. */
export function hasGpu() {
  const gl = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|softpipe|basic render/i.test(name);
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} rgba
 * @param {number} width
 */
export function showPixels(rgba, width) {
  canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(rgba, width), 0, 0);
}

/** SDL looks at the density only on a resize, and a move to another screen may bring none. */
export function followDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    dispatchEvent(new UIEvent("resize"));
    followDensity();
  }, { once: true });
}
