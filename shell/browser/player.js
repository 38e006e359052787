// The player's Streamlit component, as scene.js is the scene's.

export default function ({ parentElement, data, setTriggerValue }) {
  window.fourspaces.then((module) => module.showPlayer(parentElement, data, setTriggerValue));
  return () => window.fourspaces.then((module) => module.closePlayer(parentElement));
}
