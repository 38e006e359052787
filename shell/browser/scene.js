// The Streamlit component. It stays tiny because it travels with every scene; the page's head loads the rest (assets.py).

export default function ({ parentElement, data, setTriggerValue }) {
  const tell = (message) => setTriggerValue("message", { ...message, owner: data.owner });
  window.fourspaces.then((module) => module.showScene(parentElement, data.scene, tell, data.owner, data.reply));
  return () => window.fourspaces.then((module) => module.closeScene(parentElement));
}
