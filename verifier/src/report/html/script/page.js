// Cards: opening them, their addresses, and copying their commands.

const CARDS = "details.seed, details.card";
const COPIED_FOR_MS = 2000;

/** @type {Map<Element, LiveFigure>} */
const figures = new Map();

/**
 * Starts the figures that have come on show, and stops those that have gone.
 * @param {ParentNode} parent
 */
function tendFigures(parent) {
  for (const figure of parent.querySelectorAll("figure.level")) {
    if (figure.closest("details:not([open])")) figures.get(figure)?.player?.pause();
    else if (figure instanceof HTMLElement && !figures.has(figure)) figures.set(figure, new LiveFigure(figure));
  }
}

function addressedCard() {
  const target = document.getElementById(location.hash.slice(1));
  return target?.matches(CARDS) ? target : null;
}

/** Opens the card that the address names, and the group that it is in. */
function reveal() {
  const card = addressedCard();
  if (!card) return;
  for (const details of [card, card.closest(".group")]) details?.setAttribute("open", "");
  tendFigures(card);
  card.scrollIntoView();
  find(card, "summary", HTMLElement).focus({ preventScroll: true });
}

/**
 * Keeps the address on the card that was opened last, for as long as that is on show.
 * @param {HTMLDetailsElement} details It is about to open or close.
 */
function readdress(details) {
  const card = details.matches(CARDS) ? details : details.querySelector(":scope > .seed[open]");
  if (!details.open && card) history.replaceState(null, "", `#${card.id}`);
  else if (details.open && details.contains(addressedCard())) history.replaceState(null, "", location.href.split("#")[0]);
}

/** @param {HTMLElement} button */
async function copyCommand(button) {
  const command = find(button.parentElement ?? button, ".command", HTMLElement);
  const label = (button.dataset.label ??= button.innerText);
  getSelection()?.selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP, or in a frame, has only the older way.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = label), COPIED_FOR_MS);
}

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a, summary, .copy") : null;
  if (target instanceof HTMLButtonElement) copyCommand(target);
  else if (target?.parentElement instanceof HTMLDetailsElement && target.matches("summary")) readdress(target.parentElement);
  else if (target instanceof HTMLAnchorElement && document.getElementById(target.hash.slice(1))?.matches(CARDS)) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The browser's own jump would come last, and take the focus away.
    event.preventDefault();
    location.hash = target.hash;
    reveal();
  }
});
// `toggle` does not bubble.
document.addEventListener("toggle", ({ target }) => target instanceof Element && tendFigures(target), true);
addEventListener("hashchange", reveal);
// A browser goes to the address once more as the page ends loading, and drops the focus.
addEventListener("load", () => addressedCard()?.querySelector("summary")?.focus({ preventScroll: true }));
for (const button of document.querySelectorAll("button[hidden]")) button.removeAttribute("hidden");
tendFigures(document);
reveal();
