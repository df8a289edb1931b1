// What the browser keeps, so that a reload or a closed tab loses no typing.

/** JSON values in one of the browser's stores, under names that start with a prefix. */
class JsonStore {
  constructor(storage, prefix) {
    this.prefix = prefix;
    try {
      this.store = window[storage] ?? {};
    } catch {
      this.store = {}; // the browser forbids storage, so things last as long as the page
    }
  }

  get(name) {
    return JSON.parse(this.store[this.prefix + name] ?? "null");
  }

  set(name, value) {
    this.store[this.prefix + name] = JSON.stringify(value);
  }

  delete(name) {
    delete this.store[this.prefix + name];
  }

  values() {
    const names = Object.keys(this.store).filter((name) => name.startsWith(this.prefix));
    return names.sort().map((name) => JSON.parse(this.store[name]));
  }
}

export const thisTab = new JsonStore("sessionStorage", "jodi.");
export const preferences = new JsonStore("localStorage", "jodi.preference.");
export const drafts = new JsonStore("localStorage", "jodi.draft.");
export const rowDrafts = new JsonStore("localStorage", "jodi.review.draft.");
export const unsentDecisions = new JsonStore("localStorage", "jodi.review.unsent.");
