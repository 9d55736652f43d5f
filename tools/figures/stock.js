// The yardstick, in a worker of its own: a stock YOLO11n on onnxruntime-web as published, on one thread.

// @ts-expect-error: `site_reader.py` serves it
import * as ort from "./ort.js";

const SHAPE = [1, 3, 384, 640];

ort.env.wasm.numThreads = 1;
const loading = ort.InferenceSession.create("stock.onnx").catch(reportError);
const pixels = Float32Array.from({ length: SHAPE.reduce((count, side) => count * side) }, Math.random);

self.onmessage = async ({ data: passes }) => {
  const session = await loading;
  const times = [];
  while (times.length < passes) {
    const began = performance.now();
    await session.run({ [session.inputNames[0]]: new ort.Tensor("float32", pixels, SHAPE) });
    times.push(performance.now() - began);
  }
  postMessage(times);
};
