// JSON values kept in the browser. Where it forbids storage, they last until the page is closed.

/** @param {"localStorage" | "sessionStorage"} storageName */
function jsonStore(storageName) {
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[storageName].getItem(`slovesa.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        window[storageName].setItem(`slovesa.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const inBrowser = jsonStore("localStorage");
export const inTab = jsonStore("sessionStorage");

/** A map in the browser that keeps only the entries set last. @param {string} key @param {number} size */
export function recentEntries(key, size) {
  /** @returns {[string, any][]} */
  const entries = () => inBrowser.get(key) ?? [];
  return {
    entries,
    get: (/** @type {string} */ name) => new Map(entries()).get(name),
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      inBrowser.set(key, [[name, value], ...entries().filter(([other]) => other !== name)].slice(0, size));
    },
  };
}
