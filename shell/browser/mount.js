// The Streamlit component. It stays tiny because it travels with every scene; the browser caches the rest.

export default function ({ parentElement, data, setTriggerValue }) {
  window.fourspaces ??= Promise.all([
    import(`${location.origin}${data.assets}/scene.js`),
    new Promise((onload, onerror) => {
      const src = `${location.origin}${data.assets}/plotly.js`;
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    }),
  ]).then(([module]) => module);
  const tell = (message) => setTriggerValue("message", { ...message, owner: data.owner });
  window.fourspaces.then((module) => module.showScene(parentElement, data.scene, tell, data.owner, data.reply));
  return () => window.fourspaces.then((module) => module.closeScene(parentElement));
}
