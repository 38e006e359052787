// Plays a deck of figures/player.py in a file, where every slide is at hand and there is no Python.
import { element } from "./controls.js";
import { showPlayer } from "./player.js";
import { closeScene, showScene } from "./scene.js";

export function playDeck(host, { captions, slides }) {
  const given = new URLSearchParams(location.search);
  const inAddress = () => (parseInt(location.hash.slice(1)) - 1 in slides ? parseInt(location.hash.slice(1)) - 1 : 0);
  const place = { stamp: "", index: inAddress(), is_presenting: given.get("present") === "1" };
  const isEmbedded = given.get("embed") === "true";
  const role = captions.length > 1 || captions[0].text ? "lesson" : "view";
  const stage = element("main", "");
  const rest = element("div", "");
  const details = element("details", "fs-details", element("summary", "", "Tables and settings"), rest);
  details.open = role === "view";
  host.append(stage, details);
  let [slide, starts] = [null, 0];

  const start = () => {
    const all = slides[place.index];
    [slide, starts] = [all[all[0].slider?.at ?? 0], starts + 1];
  };
  const showDetails = () => {
    details.hidden = isEmbedded || place.is_presenting || stage.player.isAsking || stage.player.isOutdated;
    const wanted = details.open && !details.hidden ? slide.details : null;
    if (wanted === rest.wanted) return;
    for (const old of rest.children) closeScene(old);
    rest.replaceChildren();
    for (const part of (rest.wanted = wanted) ?? []) {
      const box = rest.appendChild(element("div", ""));
      if (part.scene) showScene(box, part.scene);
      else box.innerHTML = part;
    }
  };
  const show = () => {
    const { stamp, index, is_presenting: isPresenting } = place;
    const slider = slide.slider && { ...slide.slider, at: slides[index].indexOf(slide) };
    const data = { role, id: "deck", captions, index, stamp, isPresenting, isEmbedded, isOffline: true };
    showPlayer(stage, { ...data, slide: { ...slide, slider }, owner: starts, buttons: ["restart", "present"] }, tell);
    showDetails();
  };
  const goTo = (news) => {
    const hasMoved = news.index !== place.index;
    Object.assign(place, news);
    if (!hasMoved) return;
    history.replaceState(null, "", `#${place.index + 1}`);
    scrollTo(0, 0);
    start();
  };
  function tell(event, message) {
    if (event === "place") goTo(message);
    if (event === "restart") start();
    if (event === "slide") slide = slides[place.index][slide.slider.labels.indexOf(message.label)];
    show();
  }

  details.ontoggle = showDetails;
  // The tables are those of the picture as it began.
  stage.addEventListener("fs-outdated", showDetails);
  addEventListener("hashchange", () => tell("place", { index: inAddress() }));
  start();
  show();
}
