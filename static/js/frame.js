// The compact view's side of the talk with the page around it. It runs in the head, ahead of the first paint.
(() => {
  "use strict";

  const root = document.documentElement;

  /** @param {unknown} theme */
  function useTheme(theme) {
    root.dataset.theme = theme === "light" || theme === "dark" ? theme : "auto";
  }

  /** @param {string} fragment */
  function open(fragment) {
    root.dataset.case = fragment;
    dispatchEvent(new Event("mimescope:open"));
  }

  function followAddress() {
    useTheme(/[#&]theme=(\w+)/.exec(location.hash)?.[1]);
    open(location.hash);
  }

  /**
   * Any site may be the host, and it learns only the height and the result of the case that it shows.
   * @param {{result?: unknown, failure?: string}} news
   */
  function tell(news) {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (parent !== window) parent.postMessage({ mimescope: 1, height, ...news }, "*");
  }

  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.mimescope !== 1) return;
    if ("theme" in data) useTheme(data.theme);
    if (typeof data.fragment === "string") open(data.fragment);
  });
  addEventListener("mimescope:result", (event) => tell({ result: JSON.parse(/** @type {CustomEvent<string>} */ (event).detail) }));
  addEventListener("mimescope:failed", (event) => tell({ failure: /** @type {CustomEvent<string>} */ (event).detail }));
  addEventListener("DOMContentLoaded", () => new ResizeObserver(() => tell({})).observe(document.body));
})();
