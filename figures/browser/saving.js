// A scene as one SVG or PNG file. 2-D panes stay vectors; a 3-D pane is a picture under vector marks.
import { MM_PER_INCH, layOut } from "./paper.js";

// The signature and the header chunk, which every PNG starts with.
const PNG_HEADER_BYTES = 33;

export const asFile = (drawing) => new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 && 0xedb88320);
  }
  return ~crc >>> 0;
}

// A canvas does not write its resolution. That is PNG's pHYs chunk, in pixels per metre.
function withResolution(png, dpi) {
  const chunk = Uint8Array.of(0, 0, 0, 9, ...new TextEncoder().encode("pHYs"), ...Array(8).fill(0), 1, 0, 0, 0, 0);
  const fields = new DataView(chunk.buffer);
  for (const offset of [8, 12]) fields.setUint32(offset, Math.round((1000 * dpi) / MM_PER_INCH));
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  return new Blob([png.slice(0, PNG_HEADER_BYTES), chunk, png.slice(PNG_HEADER_BYTES)], { type: png.type });
}

async function rasterised({ drawing, pixels: [width, height], dpi }) {
  for (const [name, value] of Object.entries({ width, height })) drawing.setAttribute(name, value);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(asFile(drawing)) });
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  const brush = Object.assign(canvas.getContext("2d", { alpha: false }), { fillStyle: "white" });
  brush.fillRect(0, 0, width, height);
  brush.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return withResolution(await canvas.convertToBlob(), dpi);
}

export async function save(scene, format) {
  await scene.painting;
  const page = await layOut(scene);
  const href = URL.createObjectURL(format === "png" ? await rasterised(page) : asFile(page.drawing));
  Object.assign(document.createElement("a"), { href, download: `${scene.spec.name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
