// Tells a new session what tab.js has stored: for this tab if it has been here, or else for this browser.

function stored(storage, suffix = "") {
  try {
    return JSON.parse(window[storage].getItem(`fourspaces${window.fourspacesHome}${suffix}`)) ?? {};
  } catch {
    return {};
  }
}

export default function ({ setStateValue }) {
  const [tab, browser] = [stored("sessionStorage"), stored("localStorage")];
  // Another tab may have changed the same workspace since.
  const { key, workspace } = tab.key && tab.key !== browser.key ? tab : browser;
  const query = location.search;
  const dataset = query && query !== tab.query ? null : tab.dataset;
  const { draft, ...unsaved } = stored("sessionStorage", "-unsaved");
  setStateValue("memory", { key, workspace, query, dataset, unsaved, draft });
}
