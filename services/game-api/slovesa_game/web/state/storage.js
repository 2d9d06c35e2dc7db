// JSON values kept in the browser. Where it forbids storage, they last until the page is closed.

function shelf(storageName) {
  const unsaved = new Map();
  return {
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[storageName].getItem(`slovesa.${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[storageName].setItem(`slovesa.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const inBrowser = shelf("localStorage");
export const inTab = shelf("sessionStorage");
