// NumPy's arrays as they lie in Python's heap, so that a kernel works on them with no copy.
//
// Python describes each array in plain numbers: see `heap.py`. To pass the array itself, and ask Pyodide's
// `getBuffer` for the same numbers, takes longer than many kernels do.

/** @typedef {Uint8Array | Float32Array} Values */

/** An array of up to three axes. An element is at `start + y * down + x * across + channel * deep`. */
export class Grid {
  /** @param {Values} values @param {number} start @param {number[]} shape @param {number[]} steps */
  constructor(values, start, shape, steps) {
    this.values = values;
    this.start = start;
    this.shape = shape;
    this.height = shape[0];
    this.width = shape.length > 1 ? shape[1] : 1;
    this.channels = shape.length > 2 ? shape[2] : 1;
    this.down = steps[0];
    this.across = shape.length > 1 ? steps[1] : 0;
    this.deep = shape.length > 2 ? steps[2] : 0;
  }

  /** Whether it is a view of a browser's frame, which has red, green, blue and alpha in each word. */
  get isFrame() {
    return this.across === 4 && this.deep === -1 && this.start % 4 === 2 && this.down % 4 === 0;
  }

  /** Every element, of an array that has no gaps. */
  flat() {
    return this.values.subarray(this.start, this.start + this.shape.reduce((count, side) => count * side));
  }
}

/** So that a kernel's loops count in integers. @param {number} number */
const whole = (number) => number | 0;

export class Heap {
  /** @param {any} python */
  constructor(python) {
    this.anchor = python.runPython("bytearray(1)"); // a view of any of Python's buffers leads to the heap
    this.bytes = new Uint8Array(0);
    this.floats = new Float32Array(0);
  }

  /** A heap that grows becomes a new buffer, and every view of the old one is left empty. */
  renewViews() {
    if (this.bytes.length) return;
    const view = this.anchor.getBuffer();
    this.bytes = new Uint8Array(view.data.buffer);
    this.floats = new Float32Array(view.data.buffer);
    view.release();
  }

  /** @returns {number} in bytes */
  get size() {
    this.renewViews();
    return this.bytes.length;
  }

  /** @param {number} address @param {number} count */
  bytesAt(address, count) {
    this.renewViews();
    return this.bytes.subarray(address, address + count);
  }

  /**
   * Takes one array's layout off the front of a list. An array of anything but 32-bit floats is seen as bytes.
   * @param {number[]} numbers
   */
  takeGrid(numbers) {
    const [address, elementSize, axes] = numbers.splice(0, 3);
    const values = elementSize === Float32Array.BYTES_PER_ELEMENT ? this.floats : this.bytes;
    /** @param {number} bytes */
    const inElements = (bytes) => whole(bytes / values.BYTES_PER_ELEMENT);
    const shape = numbers.splice(0, axes).map(whole);
    const steps = numbers.splice(0, axes).map(inElements);
    return new Grid(values, inElements(address), shape, steps);
  }

  /**
   * Makes a function callable from Python.
   * @param {(...args: any[]) => unknown} kernel
   * @param {number} arrays how many of its first arguments are arrays, which Python gives as their layouts
   * @returns {(...numbers: number[]) => unknown}
   */
  expose(kernel, arrays) {
    return (...numbers) => {
      this.renewViews();
      const grids = [];
      while (grids.length < arrays) grids.push(this.takeGrid(numbers));
      return kernel(...grids, ...numbers);
    };
  }
}
