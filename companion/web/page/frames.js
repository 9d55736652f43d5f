// Sends the camera's frames to the table, and nowhere else.

const RESTING_GAP = 400; // ms, while the table wants no card: just enough to be known as a camera
const QUALITY = 0.8;

export class Frames {
  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    this.canvas = document.createElement("canvas");
    this.wanted = true;
    this.sending = Promise.resolve();
    this.sentAt = -Infinity;
  }

  /** @param {Blob} frame */
  async send(frame) {
    const { data } = await this.transport.send("frame", frame);
    this.wanted = Boolean(data?.wanted);
  }

  /** While a seat is not asked for a card, it sends nothing at all. */
  rest() {
    this.wanted = true;
  }

  /**
   * The next frame is encoded while the last is on its way, and no more ever wait.
   * @param {import("./camera.js").Camera} camera
   */
  async take(camera) {
    if (!this.wanted && performance.now() - this.sentAt <= RESTING_GAP) return;
    camera.drawOn(this.canvas);
    const frame = await new Promise((done) => this.canvas.toBlob(done, "image/jpeg", QUALITY));
    await this.sending;
    if (frame) this.sending = this.send(frame);
    this.sentAt = performance.now();
  }
}
