// Loads a case in its context and reports what the browser did. Every answer rests on an event or on a state that
// the browser has reached, never on the passing of time.

/**
 * How to load a case; see Load in server.go.
 * @typedef {{key: string, url: string, context: string, topLevel: boolean, quirks: boolean, marked: boolean}} Load
 */

/**
 * What was seen; see Observation in web/proof. Besides the engine's outcomes there are two that a page cannot resolve
 * alone: "nothing" (the navigation ended with no document) and "sealed" (there is a result, but the browser hides it).
 * @typedef {{outcome: string, type?: string, marker_ran?: boolean, sandboxed?: boolean, encoding?: string, scripts?: string[]}} Sighting
 */

/** @typedef {Window & typeof globalThis & {ran?: number}} Stage */

/** What each case has open, by its key. @type {Map<string, () => void>} */
const closers = new Map();

/**
 * Loads a case. What it opens stays open until release is called.
 * @param {Load} load
 * @param {Element} holder where frames are put
 * @returns {Promise<Sighting>}
 */
export async function observe(load, holder = document.body) {
  if (load.context === "document") {
    return load.topLevel ? observeTab(load) : observeFrame(load, holder);
  }
  const frame = document.createElement("iframe");
  frame.src = new URL(load.quirks ? "quirks.html" : "standards.html", import.meta.url).href;
  await settles(attach(frame, load, holder));
  const used = await loaders[load.context](/** @type {Stage} */ (frame.contentWindow), load);
  return { outcome: used === null ? "sealed" : used ? "used" : "refused" };
}

/**
 * Closes the frame or tab of a case.
 * @param {string} key
 */
export function release(key) {
  closers.get(key)?.();
  closers.delete(key);
}

/**
 * Says what kind of document a window holds, or null while it is too early to tell. The harness also runs the text
 * of this function inside sealed documents, so it must use nothing outside itself.
 * @param {Stage} view
 * @returns {Sighting | null}
 */
export function describe(view) {
  const doc = view.document;
  const type = doc.contentType;
  if (doc.URL === "about:blank") return null;
  if (/^(chrome-error|about):/.test(doc.documentURI)) return { outcome: "error" };
  if (view.location.pathname === "/redirected") return { outcome: "unknown" };
  if (view.origin === "resource://pdf.js" || "PDFViewerApplication" in view) return { outcome: "pdf" };
  if (/^(application|text)\/pdf$/i.test(type) && doc.body?.firstElementChild?.localName !== "pre") return { outcome: "pdf", type };

  // The type alone misleads, so look at what was built. Only HTML documents put tag names in upper case.
  const isXML = doc.createElement("a").tagName === "a";
  const builtIn = !isXML && type !== "text/html";
  const first = builtIn ? doc.body?.firstElementChild : null;
  const shown = first?.querySelector("source") ?? first;
  if (shown && "src" in shown && shown.src === doc.URL) {
    // These may never finish loading.
    return { outcome: shown.localName === "img" ? "image" : "media", type };
  }
  if (doc.readyState === "loading") return null;

  const marker_ran = view.ran === 1;
  const encoding = doc.characterSet;
  if (builtIn && !marker_ran) {
    if (first?.localName === "pre" && doc.compatMode === "CSS1Compat" && !doc.doctype) return { outcome: "text", type, marker_ran, encoding };
    if (type.startsWith("image/")) return { outcome: "image", type, marker_ran };
    if (/^(audio|video)\//.test(type) || first?.localName === "video") return { outcome: "media", type, marker_ran };
    // The HTML parser leaves standards mode unless it meets a doctype; the viewers of text do not.
    const isText = doc.compatMode === "CSS1Compat" && !doc.doctype;
    if (isText || "JSONView" in view) return { outcome: "text", type, marker_ran, encoding };
  }
  const sandboxed = view.matchMedia("(scripting: none)").matches;
  // A body that tries each way of running script has tried them all once it has loaded.
  if (doc.readyState !== "complete" && doc.querySelector("[onload^=way_]")) return null;
  const ways = { inline: "inline", handler: "handler", same: "same-origin", other: "other-origin", data: "data", nonce: "nonce" };
  const scripts = Object.entries(ways).flatMap(([variable, way]) => (`way_${variable}` in view ? [way] : []));
  return { outcome: isXML ? "xml" : "html", type, marker_ran, sandboxed, encoding, scripts };
}

/**
 * A download fires no event on its frame, but the frame around it finishes loading.
 * @param {Load} load
 * @param {Element} holder
 */
function observeFrame(load, holder) {
  const inner = document.createElement("iframe");
  inner.src = load.url;
  inner.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0";
  const wrapper = document.createElement("iframe");
  wrapper.srcdoc = inner.outerHTML;
  let ended = false;
  void settles(attach(wrapper, load, holder)).then(() => (ended = true));
  return watch(load, () => wrapper.contentDocument?.querySelector("iframe")?.contentWindow, () => ended);
}

/**
 * A browser closes a new tab whose first navigation turns into a download. The harness's WebKitGTK marks it instead.
 * @param {Load} load
 */
function observeTab(load) {
  const tab = window.open(load.url);
  if (!tab) throw new Error("The browser blocked the new tab. Allow pop-ups for this page.");
  closers.set(load.key, () => tab.close());
  return watch(load, () => (tab.closed ? null : tab), () => tab.closed || "stayedBlank" in tab);
}

/**
 * Looks at a window until it holds a document or its navigation has ended without one.
 * @param {Load} load
 * @param {() => Window | null | undefined} find
 * @param {() => boolean} ended
 * @returns {Promise<Sighting>}
 */
async function watch(load, find, ended) {
  while (closers.has(load.key)) {
    const view = /** @type {Stage | null | undefined} */ (find());
    if (view && isSealed(view)) return { outcome: "sealed" };
    const sighting = view && describe(view);
    if (sighting) return sighting;
    if (ended() && (!view || view.document.URL === "about:blank")) break;
    await new Promise((resume) => setTimeout(resume, 20));
  }
  return { outcome: "nothing" };
}

/** @param {Window} view */
function isSealed(view) {
  try {
    return !view.document;
  } catch {
    return true;
  }
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {Load} load
 * @param {Element} holder
 */
function attach(frame, load, holder) {
  frame.title = "The response, as this browser loads it";
  closers.set(load.key, () => frame.remove());
  return holder.appendChild(frame);
}

/**
 * Waits for an element's load to end, and says whether it went well.
 * @param {Element} element
 * @param {string} success the event that means so
 * @returns {Promise<boolean>}
 */
function settles(element, success = "load") {
  return new Promise((resolve) => {
    element.addEventListener(success, () => resolve(true));
    element.addEventListener("error", () => resolve(false));
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Stage} stage
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function add(stage, tag, properties) {
  return stage.document.body.appendChild(Object.assign(stage.document.createElement(tag), properties));
}

/** @param {Promise<unknown>} attempt */
function succeeds(attempt) {
  return attempt.then(
    () => true,
    () => false,
  );
}

/**
 * A blocked script may be swapped for an empty one that loads well, so the marker decides where there is one.
 * @param {Stage} stage
 * @param {Load} load
 */
async function loadScript(stage, load) {
  stage.ran = 0; // A module may not create a global by assigning to it.
  let threw = false;
  stage.addEventListener("error", ({ error }) => (threw = !(error instanceof stage.SyntaxError)));
  const loaded = await settles(add(stage, "script", { type: load.context === "module" ? "module" : "", src: load.url }));
  return loaded && (!load.marked || threw || stage.ran === 1);
}

/**
 * Chromium fires load for a sheet that it refuses, and leaves it empty.
 * @param {Stage} stage
 * @param {Load} load
 */
async function loadStyle(stage, load) {
  const link = add(stage, "link", { rel: "stylesheet", href: load.url });
  const loaded = await settles(link);
  const marker = stage.document.getElementById("marker");
  if (marker && load.marked) return stage.getComputedStyle(marker).width === "7px";
  try {
    return loaded && Boolean(link.sheet?.cssRules.length);
  } catch {
    return null;
  }
}

/**
 * A worker that was refused fires a bare error event, and one that threw fires an ErrorEvent. One that runs quietly
 * fires nothing, so without the marker only a refusal can be seen: one that comes before a later worker answers.
 * @param {Stage} stage
 * @param {Load} load
 * @returns {Promise<boolean | null>}
 */
function loadWorker(stage, load) {
  return new Promise((resolve) => {
    const worker = new stage.Worker(load.url, { type: load.context === "module-worker" ? "module" : "classic" });
    worker.onmessage = () => resolve(true);
    worker.onerror = (event) => resolve(Boolean(event.message));
    if (!load.marked) void importInWorker(stage, load).then(() => resolve(null));
  }).catch(() => false); // The constructor may throw for another site's address.
}

/**
 * @param {Stage} stage
 * @param {Load} load
 * @returns {Promise<boolean>}
 */
function importInWorker(stage, { url, marked }) {
  return new Promise((resolve) => {
    const worker = new stage.Worker("importer.js");
    // A status with no body loads as an empty script, so the marker's message decides where there is one.
    let heard = false;
    worker.onmessage = ({ data }) => {
      if (typeof data?.used === "boolean") resolve(data.used && (heard || data.threw || !marked));
      else heard = true;
    };
    worker.postMessage(url);
  });
}

/**
 * The import is made by the stage, whose policy and mode are the case's.
 * @param {Stage} stage
 * @param {string} url
 * @param {string} type
 * @returns {Promise<{default: unknown}>}
 */
function importAs(stage, url, type) {
  return new stage.Function("url", "type", "return import(url, { with: { type } })")(url, type);
}

/**
 * A status with no body loads as an empty sheet, so a body with the marker must give a rule.
 * @param {Stage} stage
 * @param {Load} load
 */
function importStyle(stage, { url, marked }) {
  return importAs(stage, url, "css").then(
    (module) => !marked || /** @type {CSSStyleSheet} */ (module.default).cssRules.length > 0,
    () => false,
  );
}

/**
 * Each says whether the browser used the response, or null if the page may not know.
 * @type {Record<string, (stage: Stage, load: Load) => Promise<boolean | null>>}
 */
const loaders = {
  script: loadScript,
  module: loadScript,
  style: loadStyle,
  worker: loadWorker,
  "module-worker": loadWorker,
  "import-scripts": importInWorker,
  "service-worker": (stage, { url }) => succeeds(stage.navigator.serviceWorker.register(url).then((worker) => void worker.unregister())),
  "json-module": (stage, { url }) => succeeds(importAs(stage, url, "json")),
  "css-module": importStyle,
  image: (stage, { url }) => settles(add(stage, "img", { src: url })),
  media: (stage, { url }) => settles(add(stage, "video", { preload: "auto", controls: true, src: url }), "loadedmetadata"),
  font: (stage, { url }) => succeeds(new stage.FontFace("probe", `url("${stage.CSS.escape(url)}")`).load()),
  wasm: (stage, { url }) => succeeds(stage.WebAssembly.compileStreaming(stage.fetch(url))),
  track: (stage, { url }) => {
    const track = Object.assign(stage.document.createElement("track"), { src: url });
    add(stage, "video", { crossOrigin: "anonymous" }).append(track);
    track.track.mode = "hidden";
    return settles(track);
  },
};
