// The Streamlit component. It stays tiny because it travels with every scene; the page's head loads the rest (assets.py).

const HEAD_START_MILLISECONDS = 100;

export default function ({ parentElement, data, setTriggerValue }) {
  const tell = (message) => setTriggerValue("message", { ...message, owner: data.owner });
  const show = (module) => module.showScene(parentElement, data.scene, tell, data.owner, data.reply);
  // The main picture reaches the screen before one in a tab begins.
  const isInTab = parentElement.closest("[role=tabpanel]");
  const turn = isInTab ? Promise.resolve(window.fourspacesHeadStart).then(() => window.fourspaces) : window.fourspaces;
  const shown = turn.then(show);
  const pause = () => new Promise((done) => setTimeout(done, HEAD_START_MILLISECONDS));
  if (!isInTab) window.fourspacesHeadStart = shown.then(pause, pause);
  return () => turn.then((module) => module.closeScene(parentElement));
}
