"use strict";

/** Firefox takes no longer address, and Chromium drops one of twice this without a word. */
const LONGEST_LINK = 1_000_000;

/** In the session storage, the values with which the tab's last page ended. */
const AT_THE_END = "gisel-end";

/**
 * Keeps the page's values with the entry of the browser's history that it is on: after the `#`, or in the entry's state if
 * they are too long for that. It is too late to write an entry once Back has left it, or a reload has chosen its address,
 * so the last changes wait in the tab's session storage.
 */
class Address {
  #entry;
  #current;
  #saved = "";
  #beforeReload;

  /** `current` gives the values as they are now, and `arrive` hears of those of another entry. */
  constructor(current, arrive) {
    this.#current = current;
    const atTheEnd = Address.#take(AT_THE_END);
    this.#beforeReload = performance.getEntriesByType("navigation")[0]?.type === "reload" ? atTheEnd : null;
    addEventListener("popstate", () => {
      if (this.#saved) {
        this.#keepUnsaved();
        arrive(this.read());
      }
    });
    addEventListener("pagehide", () => this.#end());
    addEventListener("beforeunload", (event) => this.#end() || event.preventDefault());
  }

  /** Whether the address is a link to all that was last saved. */
  get isWhole() {
    return this.#saved.length <= LONGEST_LINK;
  }

  read() {
    this.#entry = history.state?.entry ?? Address.#newEntry();
    const unsaved = Address.#take(this.#entry);
    const query = this.#beforeReload ?? unsaved ?? history.state?.query ?? location.hash.slice(1);
    this.#beforeReload = null;
    this.#saved = "";
    return Object.fromEntries(new URLSearchParams(query));
  }

  save() {
    const query = this.#query();
    if (query !== this.#saved) {
      this.#saved = query;
      const entry = this.#entry;
      history.replaceState(this.isWhole ? { entry } : { entry, query }, "", this.isWhole ? `#${query}` : "#too-long");
      Address.#take(entry);
    }
  }

  /** Leaves the present values in an entry of their own, which Back returns to. */
  advance() {
    this.save();
    this.#entry = Address.#newEntry();
    this.#saved = "";
    history.pushState({ entry: this.#entry }, "");
  }

  /** An empty MIR is written too, since a link without one stands for the first example. */
  #query() {
    return String(new URLSearchParams(Object.entries(this.#current()).filter(([name, value]) => value || name === "mir")));
  }

  /** Returns whether nothing is lost. */
  #keepUnsaved() {
    const query = this.#query();
    return query === this.#saved || Address.#put(this.#entry, query);
  }

  /** Returns whether nothing is lost. A page that ends before it has read its address passes on what it was left. */
  #end() {
    const isSafe = !this.#saved || this.#keepUnsaved();
    const query = this.#saved ? this.#query() : this.#beforeReload;
    if (query) {
      Address.#put(AT_THE_END, query);
    }
    return isSafe;
  }

  /** The storage may be full, or forbidden. */
  static #put(key, query) {
    try {
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, query);
      return true;
    } catch {
      return false;
    }
  }

  static #take(key) {
    try {
      const query = sessionStorage.getItem(key);
      sessionStorage.removeItem(key);
      return query;
    } catch {
      return null;
    }
  }

  static #newEntry() {
    return `gisel-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }
}
