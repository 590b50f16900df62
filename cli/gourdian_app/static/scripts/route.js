/** Where the page is. A route is the address's fragment, so the page works from any folder of any host. */

/**
 * @typedef {object} Route
 * @property {string} screen
 * @property {string} name of the game, or a link's position
 * @property {URLSearchParams} query
 * @property {string} key the same for every spelling of the route
 */

/** @returns {Route} */
export function here() {
  return routeOf(location.hash);
}

/**
 * @param {string} fragment
 * @returns {Route}
 */
function routeOf(fragment) {
  const [path, ...rest] = fragment.replace(/^#\/?/, "").split("?");
  const query = new URLSearchParams(rest.join("?"));
  const [first, name = "", part = "game"] = path.split("/");
  query.sort();
  return {
    screen: first === "games" ? part : first || "home",
    name: new URLSearchParams(`name=${name.replaceAll("+", "%2B")}`).get("name") ?? "", // never throws
    query,
    key: query.size ? `${path}?${query}` : path,
  };
}

/** @param {string} name */
export function gameRoute(name) {
  return `games/${encodeURIComponent(name)}`;
}

/**
 * @param {string} route
 * @param {{replace?: boolean}} how with `replace`, Back will not return to this screen
 */
export function go(route, { replace = false } = {}) {
  if (replace) location.replace(`#/${route}`);
  else location.assign(`#/${route}`);
}

/**
 * Records where the screen is, for a reload, without showing it again. The address changes a moment before the
 * router hears of it, so a screen that has just been left records nothing.
 * @param {string} route
 * @param {URLSearchParams} query
 */
export function recordRoute(route, query) {
  const fragment = `#/${route}${query.size ? `?${query}` : ""}`;
  if (routeOf(fragment).screen !== here().screen) return;
  if (fragment !== location.hash) history.replaceState(history.state, "", fragment);
}

/** Shows this route's screen afresh. */
export function reload() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
