"use strict";

/** Firefox takes no longer address, and Chromium drops one of twice this without a word. */
const LONGEST_LINK = 1_000_000;

/**
 * Keeps the page's values with the entry of the browser's history that it is on: after the `#`, or in the entry's state if
 * they are too long for that. Browsers limit how often an entry may be written, and a reload has chosen its address by the
 * time that the page hears of it, so the last changes wait in the tab's session storage.
 */
class Address {
  #entry;
  #current;
  #saved = "";

  /** `current` gives the values as they are now, and `arrive` hears of those of another entry. */
  constructor(current, arrive) {
    this.#current = current;
    addEventListener("popstate", () => {
      this.#stash();
      arrive(this.read());
    });
    addEventListener("pagehide", () => this.#stash());
    addEventListener("beforeunload", (event) => this.#stash() || event.preventDefault());
  }

  /** Whether the address is a link to all that was last saved. */
  get isWhole() {
    return this.#saved.length <= LONGEST_LINK;
  }

  read() {
    this.#entry = history.state?.entry ?? Address.#newEntry();
    this.#saved = "";
    const query = this.#takeStashed() ?? history.state?.query ?? location.hash.slice(1);
    return Object.fromEntries(new URLSearchParams(query));
  }

  save() {
    const query = this.#query();
    if (query !== this.#saved) {
      this.#saved = query;
      const entry = this.#entry;
      history.replaceState(this.isWhole ? { entry } : { entry, query }, "", this.isWhole ? `#${query}` : "#too-long");
      // A reload may be under way, which will not see this address.
      if (this.#takeStashed() !== null) {
        Address.#inStorage((storage) => storage.setItem(entry, query));
      }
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

  /** Returns whether all is safe. */
  #stash() {
    const query = this.#query();
    return !this.#saved || query === this.#saved || Address.#inStorage((storage) => storage.setItem(this.#entry, query) ?? true);
  }

  #takeStashed() {
    return Address.#inStorage((storage) => {
      const query = storage.getItem(this.#entry);
      storage.removeItem(this.#entry);
      return query;
    });
  }

  /** The storage may be full, or forbidden. */
  static #inStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  static #newEntry() {
    return `gisel-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }
}
