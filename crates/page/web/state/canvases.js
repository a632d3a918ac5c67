// The pixels of the user's pictures. A step of the timeline only names its picture.

import { newName } from "./address.js";
import { storedPicture } from "./storage.js";

const MOST_PIXELS = 250e6;
/** The copy that is read and shown has at most the pixels of a 1920×1080 screen, which still fit in one request. */
const COPY_PIXELS = 1920 * 1080;
/** A longer data URL is stored as a JPEG, since a tab has only about 5 MB. */
const MOST_LOSSLESS = 500_000;

/** @type {Map<string, HTMLCanvasElement>} */
const canvases = new Map();

/** @param {string} picture */
export function canvasOf(picture) {
  return /** @type {HTMLCanvasElement} */ (canvases.get(picture));
}

/** @param {string} address */
async function decoded(address) {
  const image = Object.assign(new Image(), { src: address });
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("This picture cannot be read; try a PNG, JPEG or WebP."));
  });
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  if (width * height > MOST_PIXELS) throw new Error("This picture is past the limit of 250 million pixels.");
  const scale = Math.min(1, Math.sqrt(COPY_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.floor(width * scale) || 1,
    height: Math.floor(height * scale) || 1,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  // What is transparent lies on grey, from which black and white both stand out.
  context.fillStyle = "#808080";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {Blob} file
 * @returns {Promise<string>} The name of the picture.
 */
export async function addPicture(file) {
  const [picture, address] = [newName(), URL.createObjectURL(file)];
  canvases.set(picture, await decoded(address).finally(() => URL.revokeObjectURL(address)));
  // An image element shows as much of a damaged JPEG as there is, and a board would lose its last rows.
  if (file.type === "image/jpeg")
    await createImageBitmap(file, { resizeWidth: 1, resizeHeight: 1 }).catch((cause) => {
      throw new Error("This picture is damaged; perhaps it was cut short.", { cause });
    });
  return picture;
}

/**
 * @param {string} picture
 * @returns {Promise<boolean>} Whether its pixels are still there.
 */
export async function restorePicture(picture) {
  const address = !canvases.has(picture) && storedPicture(picture);
  if (address) canvases.set(picture, await decoded(address));
  return canvases.has(picture);
}

/** @param {string} picture */
export function encodedPicture(picture) {
  const lossless = canvases.get(picture)?.toDataURL();
  return lossless && lossless.length > MOST_LOSSLESS
    ? canvasOf(picture).toDataURL("image/jpeg", 0.92)
    : lossless;
}
