// The main job, done from inside the page. Each visit returns what it saw.

/** @param {string} id */
const hook = (id) => /** @type {HTMLInputElement} */ (document.querySelector(`[data-testid="${id}"]`));

/** @param {() => unknown} condition */
async function until(condition) {
  while (!condition()) await new Promise(requestAnimationFrame);
}

const ready = () => until(() => performance.getEntriesByName("mimescope:ready").length);

/**
 * Acts, and gives an element's text once that has changed.
 * @param {string} id
 * @param {() => void} act
 */
async function changed(id, act) {
  const before = hook(id)?.textContent;
  act();
  await until(() => hook(id) && hook(id).textContent !== before);
  return hook(id).textContent;
}

function dropGIF() {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(["GIF89a"], "a.gif"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

function pasteHex() {
  hook("body-input").value = "0a 20 09 3c 68 74 6d 6c 3e";
  hook("body-input").dispatchEvent(new Event("input", { bubbles: true }));
}

// The test wraps this file in a function that calls one of these.
// eslint-disable-next-line no-unused-vars
const visits = {
  async first() {
    await ready();
    return [
      hook("verdict-type").textContent,
      await changed("verdict-type", dropGIF),
      await changed("verdict-type", pasteHex),
      await changed("step-position", () => hook("step-back").click()),
      await changed("step-position", () => hook("step-next").click()),
      await changed("verdict-type", () => hook("nosniff").click()),
      await changed("toast", () => hook("save-case").click()).then((text) => (text?.startsWith("Saved") ? "saved" : text)),
    ];
  },
  async second() {
    await ready();
    await until(() => hook("case-row"));
    const verdict = await changed("verdict-type", () => hook("case-row").click());
    return [verdict, JSON.stringify(hook("body-input").value), `nosniff ${hook("nosniff").checked}`];
  },
};
