// Keeps the address bar equal to the share link, copies that link, and stores what recall.js reads.

// Long enough for a field that the click has just left to report its change first.
const SETTLING_MILLISECONDS = 80;
const STORED = `fourspaces${window.fourspacesHome}`;

export default function ({ parentElement, data, setStateValue }) {
  const framing = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  const query = [data.query.slice(1), new URLSearchParams(framing)].filter(String).join("&");
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  remember({ key: data.key, workspace: data.workspace, dataset: data.dataset, query: location.search });
  const rerun = () => setStateValue("refreshed", Date.now());
  onReconnect(rerun);
  // Another tab may have changed the workspace while this one was in the background.
  window.onfocus = () => isStale(data) && rerun();
  const shown = `${data.page}${data.dataset}${data.step}`;
  if (parentElement.shown !== shown) requestAnimationFrame(() => scrollListToShown(60));
  parentElement.shown = shown;
  document.oninput = rememberTyping;

  const [button, field] = parentElement.querySelectorAll("button, input");
  const link = location.origin + location.pathname + data.link;
  button.hidden = !data.link;
  if (field.value !== link) [button.textContent, field.hidden] = ["Copy link to this view", true];
  if (button.waiting?.copies <= data.copies) button.waiting.resolve(link);

  // Python hears of the click after every earlier change, so the link that comes back with it has them all.
  button.onclick = async () => {
    const copies = Date.now();
    const answer = new Promise((resolve) => (button.waiting = { copies, resolve }));
    setTimeout(() => setStateValue("copies", copies), SETTLING_MILLISECONDS);
    const blob = answer.then((text) => new Blob([text], { type: "text/plain" }));
    const written = navigator.clipboard?.write([new ClipboardItem({ "text/plain": blob })]).then(() => true, () => false);
    Object.assign(field, { value: await answer, hidden: false }).select();
    // A page served to a room over plain HTTP has no navigator.clipboard, but may copy what is selected.
    button.textContent = (await written) || document.execCommand("copy") ? "Link copied" : "Copy the link below";
  };
}

// Streamlit starts no run when it reconnects, so the user's next change would go to a session that knows nothing.
function onReconnect(rerun) {
  const app = document.querySelector("[data-test-connection-state]");
  window.fourspacesConnection?.disconnect();
  const watcher = (window.fourspacesConnection = new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    rerun();
    for (const scene of document.querySelectorAll(".fs-scene")) scene.parentElement.scene?.resend();
  }));
  watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// The list is not there until something is open, and then takes some frames to appear.
function scrollListToShown(framesLeft) {
  const list = document.querySelector(".st-key-workspace [role=radiogroup]");
  const row = list?.querySelector("label:has(:checked)")?.getBoundingClientRect();
  if (!row) return framesLeft && requestAnimationFrame(() => scrollListToShown(framesLeft - 1));
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.max(0, row.bottom - bottom) + Math.min(0, row.top - top);
}

// A field reports its text only when it is left, which a reload or a lost connection does not wait for.
function rememberTyping({ target }) {
  const field = rememberedField(target);
  try {
    if (field) sessionStorage.setItem(`${STORED}-unsaved`, JSON.stringify({ [field]: target.value }));
  } catch {
    // Storage is blocked, or the text is too long for it.
  }
}

function rememberedField(input) {
  if (input.ariaLabel === "Matrix as text") return "draft";
  return input.closest("[class*=st-key-words-]")?.className.match(/words-\w+-\w+/)[0];
}

function isStale({ key, workspace }) {
  try {
    const stored = JSON.parse(localStorage.getItem(STORED));
    return stored.key === key && stored.workspace !== workspace;
  } catch {
    return false;
  }
}

function remember(memory) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORED, JSON.stringify(memory));
    if (!rememberedField(document.activeElement)) sessionStorage.removeItem(`${STORED}-unsaved`);
    document.cookie = `fourspaces-visited=1; path=${window.fourspacesHome || "/"}; max-age=31536000; samesite=lax`;
  } catch {
    // Storage is blocked or full. The tab works on, but cannot find its way back.
  }
}
