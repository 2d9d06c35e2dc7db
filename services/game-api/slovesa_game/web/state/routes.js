// The page's addresses. They are fragments, so an invite or a token in one never reaches a server's log.

export const HOME = "#";

export const linkTo = (/** @type {Route} */ route) => `#${new URLSearchParams(route).toString().replace(/=$/, "")}`;

export const gameLink = (/** @type {string} */ game) => linkTo({ game });

/** An address to send to someone. */
export const fullLink = (/** @type {Route} */ route) => new URL(linkTo(route), location.href).href;

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Show a screen in place of this one, so that Back does not return here. It may be the same. @param {string} link */
export function replaceScreen(link) {
  history.replaceState(null, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
