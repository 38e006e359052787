// The table of roles. Python writes its markup; this keeps the scroll position and reports what is chosen.

export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.querySelector(".fs-roles");
  const focused = box.contains(document.activeElement) && document.activeElement.dataset.key;
  box.innerHTML = data.table;
  if (box.dataset.owner !== data.owner) box.scrollTo(0, 0);
  box.dataset.owner = data.owner;
  if (focused) box.querySelector(`select[data-key="${focused}"]`)?.focus({ preventScroll: true });
  const tell = (message) => setTriggerValue("message", { ...message, owner: data.owner });
  box.onchange = ({ target }) => tell({ key: target.dataset.key, role: target.value });
  box.onclick = ({ target }) => target.dataset.unfold && tell({ unfold: target.dataset.unfold });
}
