// Drives the site's reader on a blank page. `site_reader.py` serves this, and calls what it exports.

// @ts-expect-error: it is there on the site
import { Reader } from "./site/reader/reader.js";

/** @typedef {import("../../../companion/site/reader/reader.js").Cost} Cost */
/** @typedef {{ json: string, cost: Cost }} Answer */

/** @type {{ resolve: (news: any) => void, reject: (error: Error) => void }} */
let waiting;
/** @returns {Promise<any>} the next thing that the reader says */
const next = () =>
  new Promise((resolve, reject) => {
    waiting = { resolve, reject };
  });

/** @type {import("../../../companion/site/reader/reader.js").Listener} */
const listener = {
  progress() {},
  ready: (cards) => waiting.resolve(cards),
  sight: (json, cost) => waiting.resolve({ json, cost }),
  fault: (cause) => waiting.reject(new Error(cause)),
};
const reader = new Reader(listener);

/** @type {(source: CanvasImageSource, how: object) => Promise<Answer>} */
function read(source, how) {
  reader.see(source, how);
  return next();
}

export function start() {
  reader.start();
  return next();
}

/** @param {number} width @param {number} height @param {object} how */
export async function see(width, height, how) {
  const pixels = await (await fetch("frame.rgba")).arrayBuffer();
  const size = { codedWidth: width, codedHeight: height };
  const frame = new VideoFrame(pixels, { format: "RGBX", timestamp: 0, ...size });
  return read(frame, how).finally(() => frame.close());
}

/** @type {Uint8Array<ArrayBuffer>[]} */
let reel = [];

/** @param {number[]} lengths of the JPEGs that lie end to end in the file */
export async function loadReel(lengths) {
  const file = await (await fetch("reel.jpegs")).arrayBuffer();
  let end = 0;
  reel = lengths.map((length) => {
    end += length;
    return new Uint8Array(file, end - length, length);
  });
}

/** @param {number} first @param {number} count @param {number} fps @param {string} mode */
export async function playReel(first, count, fps, mode) {
  let [arrivals, heaps] = [0, {}];
  for (let number = first; number < first + count; number++) {
    const picture = await createImageBitmap(new Blob([reel[number % reel.length]]));
    const { json, cost } = await read(picture, { mode, dutch: false, t: number / fps });
    picture.close();
    arrivals += JSON.parse(json).new.length;
    heaps = cost.heaps;
  }
  return { arrivals, heaps };
}

/** @type {Worker | undefined} */
let stock;

/** @param {number} passes @returns {Promise<number[]>} the milliseconds of each */
export function timeStock(passes) {
  stock ??= new Worker("stock.js", { type: "module" });
  stock.onmessage = ({ data }) => waiting.resolve(data);
  stock.onerror = ({ message }) => waiting.reject(new Error(message));
  stock.postMessage(passes);
  return next();
}
