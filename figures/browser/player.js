// Shows the steps of figures/player.py one at a time, with their questions, in the page or filling the screen.
// `tell(event, message)` asks for another step or slide: of Python in the app, and of deck.js in a file.
import { button, element } from "./controls.js";
import { closeScene, showScene } from "./scene.js";

const ONWARD = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
// These scroll a page, so they step only while it fills the screen.
const ONWARD_ON_SCREEN = { ...ONWARD, ArrowDown: 1, ArrowUp: -1, " ": 1 };
const TAKES_KEYS = "input, textarea, select, [role=slider], [role=listbox], [role=dialog]";

// Leaves what is there alone, so that a screen reader does not read it out again.
function setMarkup(node, markup) {
  if (node.markup !== markup) node.innerHTML = node.markup = markup;
  node.hidden = !markup;
}

class Player {
  constructor(host) {
    const part = (name, ...children) => (this[name] = element("div", `fs-${name}`, ...children));
    this.title = element("h2", "fs-title");
    this.buttons = {
      reveal: button("Reveal", () => this.advance(1)),
      back: button("Back", () => this.advance(-1)),
      next: button("Next", () => this.advance(1)),
      restart: button("Start again", () => this.ask("restart")),
      open: button("Open in the app", () => this.ask("open")),
      text: button("Text", () => this.update({ showsText: !this.showsText })),
      present: button("Present", () => this.present(!this.isPresenting)),
    };
    const { reveal, back, next, ...others } = this.buttons;
    this.letter = letterSlider((label) => this.ask("slide", { label }));
    part("caption", this.title, part("solved", part("asked"), part("answer")), part("text"));
    part("claim", part("heading"), part("given"));
    part("quiz", part("subject"), part("question"), reveal);
    part("steps", back, part("count"), next, element("div", "fs-others", ...Object.values(others)));
    this.caption.ariaLive = this.heading.ariaLive = this.question.ariaLive = "polite";
    this.figure = element("div", "fs-fill");
    this.root = element("section", "fs-player", this.caption, this.quiz, this.claim, this.figure, this.letter.root, this.steps);
    this.root.addEventListener("fs-outdated", () => this.withdraw());
    host.append(this.root);

    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    // In full screen the browser keeps Esc to itself.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), { signal });
  }

  show(data, tell) {
    if (data.id !== this.data?.id) Object.assign(this, { revealed: new Set(), stamp: data.stamp });
    // Another owner or another scene puts the handles back.
    if (data.owner !== this.data?.owner || data.slide.figure?.scene !== this.data.slide.figure?.scene) this.isOutdated = false;
    Object.assign(this, { data, tell });
    // The answer to an earlier press must not pull back a reader who has pressed on.
    if (data.stamp !== this.stamp) return this.update({});
    const starts = data.isPresenting && !this.isPresenting;
    this.update({ index: data.index, isPresenting: data.isPresenting });
    if (starts) this.fillScreen();
  }

  get isAsking() {
    const { question } = this.data.captions[this.index];
    return question !== "" && !this.revealed.has(`${this.index}${question}`);
  }

  advance(by) {
    const index = this.index + by;
    if (by > 0 && this.isAsking) this.revealed.add(`${this.index}${this.data.captions[this.index].question}`);
    else if (index in this.data.captions) this.index = index;
    else return;
    // A link cannot open full screen by itself, so the first press does.
    if (this.isPresenting && !this.hasFilled) this.fillScreen();
    this.report();
  }

  present(isPresenting) {
    if (isPresenting === this.isPresenting) return;
    this.isPresenting = isPresenting;
    // A lecturer has rehearsed, and the class is still to be asked.
    if (isPresenting) {
      this.revealed.clear();
      // Space is to step on, and not to press this button again.
      document.activeElement.blur();
      this.fillScreen();
    } else if (document.fullscreenElement) document.exitFullscreen();
    this.report();
  }

  fillScreen() {
    this.hasFilled = false;
    // Without it, as on an iPhone, the step still fills the window.
    document.documentElement.requestFullscreen?.().then(() => (this.hasFilled = true), () => {});
  }

  report() {
    const { index, isPresenting, isAsking } = this;
    this.update({ stamp: String(Math.random()) });
    this.tell("place", { stamp: this.stamp, index, is_presenting: isPresenting, is_revealed: !isAsking });
  }

  ask(event, message = {}) {
    this.tell(event, { ...message, owner: this.data.owner });
  }

  press(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (key === "Escape") return this.present(false);
    const by = (this.isPresenting ? ONWARD_ON_SCREEN : ONWARD)[key];
    // A lecturer's clicker sends Page Up and Page Down, wherever the focus was left.
    const isFree = !target.closest(TAKES_KEYS) || (key.startsWith("Page") && this.root.contains(target));
    if (key === " " && target.closest("button, summary")) return;
    if (!by || !isFree || (this.data.captions.length === 1 && !this.isAsking)) return;
    event.preventDefault();
    this.advance(by);
  }

  // With no Python to work the finding out again, it goes. Its room stays, so that the figure does not jump.
  withdraw() {
    this.claim.style.minHeight = `${this.claim.offsetHeight}px`;
    this.update({ isOutdated: true });
  }

  update(changes) {
    Object.assign(this, changes);
    const { role, captions, slide, isEmbedded, buttons = [] } = this.data;
    const { index, isPresenting, isAsking } = this;
    const isLesson = role === "lesson";
    const isBare = isEmbedded && !isLesson;
    // Until its own slide is here, a step leaves the last one on show.
    const isWaiting = index !== this.data.index || (role === "question" && !isAsking);
    this.root.classList.toggle("fs-presenting", isPresenting);
    this.root.classList.toggle("fs-embedded", isEmbedded);
    this.root.ariaBusy = isWaiting;
    this.root.dataset.role = role;

    const { back, next, restart, open, text, present } = this.buttons;
    const hasSteps = captions.length > 1;
    back.hidden = next.hidden = !hasSteps;
    back.disabled = index === 0;
    next.disabled = index === captions.length - 1 && !isAsking;
    const place = isLesson && hasSteps ? [`${index + 1} / ${captions.length}`] : [];
    this.count.textContent = [...place, ...(isPresenting || !isLesson ? [captions[index].title] : [])].join("  ·  ");
    restart.hidden = !buttons.includes("restart") || isAsking;
    open.hidden = !buttons.includes("open") || isAsking || isPresenting || isEmbedded;
    text.hidden = !isPresenting || isAsking || !captions[index].text;
    text.ariaPressed = Boolean(this.showsText);
    present.textContent = isPresenting ? "Leave (Esc)" : "Present";
    present.hidden = !isPresenting && (isEmbedded || !buttons.includes("present"));
    this.steps.hidden = role === "question" || (isBare && !isPresenting);
    if (!isWaiting) this.draw(captions[index], slide, isLesson && (!isPresenting || this.showsText), isBare);
  }

  draw(caption, slide, hasText, isBare) {
    const { isAsking, isOutdated } = this;
    const hadFocus = this.quiz.contains(document.activeElement);
    this.root.ariaLabel = this.title.textContent = caption.title;
    this.title.hidden = !hasText || !caption.title;
    setMarkup(this.text, hasText && !isAsking ? caption.text : "");
    setMarkup(this.answer, isAsking || isBare ? "" : caption.answer);
    setMarkup(this.asked, this.answer.hidden ? "" : caption.question);
    this.solved.hidden = this.answer.hidden;
    this.solved.classList.toggle("fs-changed", isOutdated || slide.is_changed);
    this.caption.hidden = [...this.caption.children].every(({ hidden }) => hidden);

    this.quiz.hidden = !isAsking;
    setMarkup(this.subject, isAsking ? slide.matrix + this.letter.premise(slide.slider) : "");
    setMarkup(this.question, isAsking ? caption.question : "");
    if (hadFocus && !isAsking) this.buttons.next.focus({ preventScroll: true });

    const withdrawn = '<p class="fs-note">You have changed the picture. “Start again” brings back its finding and tables.</p>';
    const heading = isOutdated ? withdrawn : slide.heading + (caption.text ? "" : slide.note);
    if (!isOutdated) this.claim.style.minHeight = "";
    this.claim.hidden = isAsking || (isBare && slide.figure !== null);
    this.claim.classList.toggle("fs-whole", !slide.figure);
    setMarkup(this.heading, this.claim.hidden ? "" : heading);
    setMarkup(this.given, this.claim.hidden || isOutdated || slide.is_matrix_drawn ? "" : slide.matrix);
    this.letter.show(isAsking ? null : slide.slider, this.data.owner);

    this.figure.hidden = isAsking || !slide.figure;
    if (this.figure.hidden) return closeScene(this.figure);
    const tell = this.data.isOffline ? undefined : (message) => this.ask("message", message);
    showScene(this.figure, slide.figure.scene, tell, this.data.owner, this.data.reply);
  }

  close() {
    if (this.isPresenting && document.fullscreenElement) document.exitFullscreen();
    this.listening.abort();
    closeScene(this.figure);
    this.root.remove();
  }
}

// The slider of a matrix's free letter, with the values that drop the rank marked.
function letterSlider(onSlide) {
  const [name, marks] = [element("output", ""), element("div", "fs-drops")];
  const input = Object.assign(element("input", ""), { type: "range" });
  const root = element("label", "fs-letter", name, element("div", "fs-track", input, marks));
  let slider, owner, wanted;
  const write = () => {
    input.ariaValueText = slider.labels[input.value];
    name.textContent = `${slider.letter} = ${input.ariaValueText}`;
  };
  input.oninput = () => {
    write();
    onSlide((wanted = slider.labels[input.value]));
  };
  // Arrow keys go on stepping after the pointer has used it.
  input.onpointerup = () => setTimeout(() => input.blur());
  const show = (given, newOwner) => {
    root.hidden = !given;
    if (newOwner !== owner || wanted === given?.labels[given.at]) wanted = undefined;
    [slider, owner] = [given, newOwner];
    if (!slider) return;
    input.max = slider.labels.length - 1;
    // A slide for an earlier value must not pull back a thumb that has moved on.
    input.value = slider.labels.includes(wanted) ? slider.labels.indexOf(wanted) : slider.at;
    input.ariaLabel = `Value of ${slider.letter}`;
    const mark = (place) => Object.assign(element("span", "", "▲"), { style: `left: ${(100 * place) / input.max}%` });
    marks.replaceChildren(...slider.drops.map(mark));
    Object.assign(marks, { ariaHidden: true, title: "The rank drops here" });
    write();
  };
  const premise = (given) => (given ? element("p", "", `with ${given.letter} = ${given.labels[given.at]}`).outerHTML : "");
  return { root, show, premise };
}

export function showPlayer(host, data, tell) {
  (host.player ??= new Player(host)).show(data, tell);
}

export function closePlayer(host) {
  host.player?.close();
  host.player = null;
}
