// Runs the probe when the visitor asks, and sets what it saw beside the prediction for the visitor's browser.
import { observe, release } from "./probe.js";

/** @typedef {import("./probe.js").Sighting} Sighting */
/** @typedef {{state: "agree" | "differ" | "open", headline: string, detail: string}} Agreement */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./probe.js").Load} */
const load = JSON.parse(element("load").textContent ?? "");
const button = /** @type {HTMLButtonElement} */ (element("start"));
const prediction = choosePrediction();

/** The headline, level and detail of each sighting. @type {Record<string, [string, string, string]>} */
const wording = {
  html: ["Opened as a page", "danger", "The browser built an HTML document."],
  xml: ["Opened as an XML document", "danger", "The browser built an XML, XHTML or SVG document."],
  text: ["Shown as plain text", "plain", "The browser put the body in its text viewer."],
  image: ["Shown as an image", "plain", "The browser put the body in its image viewer."],
  media: ["Opened in the media player", "plain", "The browser built a page with a player."],
  pdf: ["Opened in the PDF viewer", "caution", "The browser handed the body to its PDF viewer."],
  error: ["The navigation failed", "caution", "The browser showed an error page."],
  unknown: ["Redirected", "unknown", "The browser went on to another address."],
  nothing: ["Not shown", "plain", "The navigation ended with no document, as it does for a download."],
  used: ["Used", "plain", "The browser accepted the response."],
  refused: ["Refused", "caution", "The browser did not use the response. Its console may say why."],
  sealed: [
    "Hidden from this page",
    "unknown",
    "The browser lets no page look into its own viewers and error pages, a sandboxed document, or what comes from another site.",
  ],
};

/** A browser with no profile of its own is compared with the first prediction, the standard's. */
function choosePrediction() {
  const agent = navigator.userAgent;
  // Safari has WebKit too, but not WebKitGTK's sniffer.
  const agents = { firefox: /Firefox\//, chromium: /Chrom(e|ium)\//, webkit: /(X11|Linux).*AppleWebKit\// };
  const own = Object.entries(agents).find(([, pattern]) => pattern.test(agent))?.[0];
  return /** @type {HTMLElement} */ (document.querySelector(`[data-profile="${own}"]`) ?? document.querySelector(".prediction"));
}

/**
 * @param {string} headline
 * @param {string} level
 * @param {string} detail
 * @param {string} type
 */
function showObservation(headline, level, detail, type = "") {
  Object.assign(element("seen-type"), { textContent: type, hidden: !type });
  Object.assign(element("seen-headline"), { textContent: headline, className: `headline ${level}` });
  element("seen-detail").textContent = detail;
}

/** @param {Sighting} seen */
function showSighting(seen) {
  const [headline, level, detail] = wording[seen.outcome];
  if (seen.sandboxed) showObservation(`${headline}, with scripting off`, "caution", detail, seen.type);
  else showObservation(seen.marker_ran ? `${headline}, and its script ran` : headline, level, detail, seen.type);
  element("observation").dataset.outcome = seen.outcome;
  element("stage-card").hidden = load.context !== "document" || load.topLevel || seen.outcome === "nothing";
}

/**
 * @param {Sighting} seen
 * @returns {Agreement}
 */
function compare(seen) {
  const { outcome = "", type, script, gap } = prediction.dataset;
  /** @type {(detail: string) => Agreement} */
  const agree = (detail) => ({ state: "agree", headline: "Prediction and observation agree", detail });
  /** @type {(detail: string) => Agreement} */
  const differ = (detail) => ({ state: "differ", headline: "Prediction and observation differ", detail });

  if (outcome === "unknown") {
    const detail = gap ? "The case does not hold what decides, so this says nothing of the real response." : "These rules do not cover the context.";
    return { state: "open", headline: "There is nothing to compare", detail };
  }
  if (seen.outcome === "sealed" && outcome !== "download") {
    const detail = load.context === "document" ? "Look at what your browser shows." : "Look in your browser's console.";
    return { state: "open", headline: "Only you can compare these", detail };
  }
  if (seen.outcome === "nothing" && (outcome === "download" || outcome === "error")) {
    return agree("No document was built. A page cannot see your downloads, so look there to tell a download from a failure.");
  }
  if (seen.outcome === "refused" && outcome === "used") {
    return differ("The prediction covers only the checks on the type. A browser also refuses a body that it cannot decode.");
  }
  if (seen.outcome !== outcome || (script === "true" ? seen.sandboxed : seen.marker_ran)) {
    return differ("Trust your browser. Its version or settings may differ from those that the rules were checked against.");
  }
  return agree(seen.type && seen.type !== type ? "The outcome is the same, though the type is not." : "Your browser did as predicted.");
}

async function run() {
  const banner = element("agreement");
  release(load.key);
  button.disabled = banner.hidden = true;
  // A frame that is not displayed loads differently.
  element("stage-card").hidden = load.topLevel && load.context === "document";
  showObservation("Loading…", "", load.topLevel ? "If the new tab stays blank, close it." : "Waiting for your browser.");
  try {
    // With the server gone, every load would look like a refusal.
    await fetch("probe.html", { cache: "no-store" }).catch(() => {
      throw new Error("The server has stopped. Run mimescope repro again, and open the address that it prints.");
    });
    const seen = await observe(load, element("stage"));
    showSighting(seen);
    const { state, headline, detail } = compare(seen);
    element("agreement-headline").textContent = headline;
    element("agreement-detail").textContent = detail;
    banner.dataset.state = state;
    banner.hidden = false;
  } catch (error) {
    element("stage-card").hidden = true;
    showObservation("Nothing was loaded", "caution", error instanceof Error ? error.message : String(error));
  }
  button.disabled = false;
}

prediction.hidden = false;
button.addEventListener("click", run);
button.disabled = false;
