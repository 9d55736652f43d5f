// A joined device's link to the table, over any transport. It finds its way back by itself.

import { Frames } from "./frames.js";
import { fontsReady } from "./lettering.js";
import { Surface } from "./surface.js";

const RETRY = 1000; // ms
const SILENCE = 10000; // ms without a ping before the connection is taken to be dead
const GRACE = 700; // ms of being cut off before saying so
const FULL = 503;
export const FORBIDDEN = 403;
export const UNREACHED = 0;

/** @param {number} status */
export const isTaken = (status) => status >= 200 && status < 300;

export class Link {
  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    const frames = new Frames(transport);
    /** @type {Surface} */
    this.surface = new Surface({
      send: (verb, body) => this.send(verb, body),
      clipAddress: (call) => transport.clipAddress(call),
      frame: (camera) => (this.surface.shown?.wishes.sendsFrames ? frames.take(camera) : frames.rest()),
    });
    this.isOpen = false;
    this.heardAt = 0;
    this.warning = 0;
    this.resting = false;
  }

  async start() {
    setInterval(() => this.check(), RETRY);
    addEventListener("hashchange", () => location.reload());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.wake();
      else if (this.transport.role === "seat") this.rest(); // so that its owner can sit in another browser
    });
    await fontsReady();
    this.connect();
  }

  /** @type {(verb: string, body: object) => Promise<void>} */
  async send(verb, body) {
    const { status } = await this.transport.send(verb, body);
    if (verb === "tap" && status === UNREACHED && this.isOpen) {
      this.retry("That tap may not have arrived. Finding the table again…");
    }
  }

  async connect() {
    const { status, advice } = await this.transport.join();
    if (isTaken(status)) this.listen();
    else if (status === FORBIDDEN)
      this.end(advice ?? "This link no longer works. Scan a new code at the table.");
    else if (status === FULL) this.retry("The table is full. Waiting for a place…");
    else this.retry(advice);
  }

  listen() {
    this.isOpen = true;
    this.heardAt = Date.now();
    /** @type {Handlers} */
    const handlers = {
      scene: (showing) => {
        this.heardAt = Date.now();
        this.tell("");
        this.surface.show(showing);
      },
      ping: () => {
        this.heardAt = Date.now();
        this.send("here", {});
      },
      sounds: (announcement) => this.surface.speaker.say(announcement),
      ended: (why) => (why === "replaced" ? this.end("This is open in another tab.") : this.retry()),
    };
    this.transport.open(this.surface.reportSize(), handlers, () => this.retry());
  }

  /** A phone that has slept may hold a connection that died long ago. */
  check() {
    if (this.isOpen && Date.now() - this.heardAt > SILENCE) this.retry();
  }

  /** Lets the table know at once that this device is away, which would otherwise take it some seconds. */
  rest() {
    if (!this.isOpen) return;
    this.resting = true;
    this.hangUp();
  }

  wake() {
    if (this.resting) this.connect();
    else this.check();
    this.resting = false;
  }

  /** @param {string} news */
  tell(news) {
    clearTimeout(this.warning);
    this.warning = 0;
    this.surface.tell(news);
  }

  hangUp() {
    this.transport.close();
    this.isOpen = false;
  }

  retry(news = "Finding the table again… Nothing is lost.") {
    this.hangUp();
    this.warning ||= setTimeout(() => this.tell(news), GRACE);
    setTimeout(() => this.connect(), RETRY / 2 + Math.random() * RETRY);
  }

  /** @param {string} news */
  end(news) {
    this.hangUp();
    this.surface.end();
    this.tell(news);
  }
}
