"use strict";

/** A request that is no longer wanted may take this long in all. Most end sooner, and cost the service no second thread. */
const PATIENCE_MS = 1000;

/** Keeps one request in flight. Of those that come meanwhile, only the last is sent. */
class Requests {
  #latest = 0;
  #underWay;
  #working;

  /** `working` hears what is being waited for, or "". */
  constructor(working) {
    this.#working = working;
  }

  /** Gives the reply, or null if it is no longer wanted. */
  async post(path, body, doing) {
    const turn = this.drop();
    this.#working(doing);
    await this.#underWay?.reply;
    if (turn !== this.#latest) {
      return null;
    }
    const control = new AbortController();
    this.#underWay = { control, since: performance.now(), reply: Requests.#send(path, body, control.signal) };
    const reply = await this.#underWay.reply;
    if (turn !== this.#latest) {
      return null;
    }
    this.#working("");
    return reply;
  }

  /** Gives up all requests so far. */
  drop() {
    if (this.#underWay) {
      const { control, since } = this.#underWay;
      setTimeout(() => control.abort(), since + PATIENCE_MS - performance.now());
    }
    return ++this.#latest;
  }

  static async #send(path, body, signal) {
    try {
      return await (await fetch(path, { method: "POST", body: JSON.stringify(body), signal })).json();
    } catch (error) {
      return { diagnostics: [{ text: `The service does not answer: ${error.message}` }] };
    }
  }
}
