// What the lessons and the reference gain from script: progress, search, and the way back to the playground's case.
// Both read without it.
(() => {
  "use strict";

  // The app writes both keys.
  const progressKey = "mimescope.progress";
  const parkedCaseKey = "mimescope.case";

  /** @typedef {{answered?: boolean, solved?: boolean}} Done */

  /**
   * @param {string} selector
   * @param {ParentNode} within
   */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

  /** @param {string} id */
  const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @returns {Record<string, Done | undefined>} */
  function progress() {
    try {
      const { version, lessons } = JSON.parse(localStorage.getItem(progressKey) ?? "");
      return (version === 1 && lessons) || {};
    } catch {
      return {}; // nothing is stored, or storage is forbidden
    }
  }

  function showProgress() {
    const lessons = progress();
    const links = all("[data-slug]");
    for (const link of links) {
      const done = lessons[String(link.dataset.slug)];
      link.classList.toggle("finished", Boolean(done?.answered && done.solved));
      const left = done?.answered ? (done.solved ? "✓ Done" : "Task to do") : "Question to do";
      all(".state", link)[0].textContent = done ? left : "";
    }
    const open = links.filter((link) => !link.classList.contains("finished"));
    const begun = Object.keys(lessons).length > 0;
    const resume = /** @type {HTMLAnchorElement} */ (byID("resume"));
    resume.href = /** @type {HTMLAnchorElement} */ (open[0] ?? links[0]).href;
    const onward = open.length > 0 ? `Continue with lesson ${links.indexOf(open[0]) + 1}` : "Take it again";
    resume.textContent = begun ? onward : "Start the course";
    byID("tally").textContent = begun ? `${links.length - open.length} of ${links.length} done` : "";
    byID("forget").hidden = !begun;
  }

  /**
   * Whether hex digits are a piece of a row's pattern, or the start of a body that the row could match.
   * @param {string} digits
   * @param {DOMStringMap} row
   */
  function matchesHex(digits, { hex = "", mask = "" }) {
    const bytes = (/** @type {string} */ text) => (text.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
    const [wanted, pattern, masks] = [bytes(digits), bytes(hex), bytes(mask)];
    const startsBody = masks[0] > 0 && pattern.slice(0, wanted.length).every((byte, i) => (wanted[i] & masks[i]) === byte);
    return startsBody || pattern.some((_, at) => wanted.every((byte, i) => masks[at + i] > 0 && pattern[at + i] === byte));
  }

  function search() {
    const query = /** @type {HTMLInputElement} */ (byID("search")).value.trim().toLowerCase();
    const digits = query.replace(/0x|\\x|[\s,:]/g, "");
    const isHex = /^[0-9a-f]{2,}$/.test(digits);
    const rows = all("tr[data-words]");
    for (const row of rows) {
      const named = query.split(/\s+/).every((word) => row.dataset.words?.includes(word));
      row.hidden = !named && !(isHex && matchesHex(digits, row.dataset));
    }
    const found = rows.filter((row) => !row.hidden).length;
    all("main")[0].classList.toggle("searching", query !== "");
    byID("found").textContent = query && (found ? `${found} of ${rows.length} rows` : "No row matches. Try png, text/html or 89 50.");
  }

  if (byID("resume")) {
    addEventListener("pageshow", showProgress);
    showProgress();
    byID("forget").addEventListener("click", () => {
      localStorage.removeItem(progressKey);
      showProgress();
      byID("resume").focus();
    });
  }
  if (byID("search")) {
    byID("search").addEventListener("input", search);
    search();
  }

  // The app redraws the top bar, so the link is completed only as it is followed.
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement) || target.dataset.testid !== "nav-playground") return;
    try {
      target.hash = sessionStorage.getItem(parkedCaseKey) ?? "";
    } catch {
      // Without storage, the browser's Back button still leads to the case.
    }
  });
})();
