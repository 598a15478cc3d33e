// Shows the state: its tab, that tab's answers, and the notice.

import { boards } from "./boards.js";
import { button, element, enable, onClicks, setText } from "./dom.js";
import { games } from "./games.js";
import { showNotice } from "./notice.js";
import { piles } from "./piles.js";
import { canRedo, canUndo, change, shownTab, start } from "./state.js";

/** @type {Record<string, import("./form.js").Tab>} */
const tabs = { board: boards, pile: piles, game: games };

/** @param {boolean} isStep */
function show(isStep) {
  for (const [name, { form, questions, errands }] of Object.entries(tabs)) {
    const isShown = name === shownTab();
    form.element.hidden = !isShown;
    button(`tab-${name}`).ariaCurrent = String(isShown);
    // Work that nobody sees would keep the server from the work that somebody does.
    if (!isShown) for (const question of questions) question.rest();
    if (isStep) for (const errand of errands) errand.drop();
  }
  const tab = tabs[shownTab()];
  tab.form.show();
  tab.show();
  const calls = [...tab.errands, ...(tab.lasting ?? []), ...tab.questions.map((question) => question.call)];
  tab.form.element.ariaBusy = String(calls.some((call) => call.isWaiting) || (tab.isBusy?.() ?? false));
  showNotice(tab.form, calls);
  setText(element("dock-status"), tab.form.element.querySelector(".status:not([hidden] *)")?.textContent ?? "");
  enable("undo", canUndo());
  enable("redo", canRedo());
}

for (const name of Object.keys(tabs)) button(`tab-${name}`).addEventListener("click", () => change(name, {}));

onClicks({ undo: () => history.back(), redo: () => history.forward() });

addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  const isTyping = target instanceof Element && target.matches("textarea, input:not([type])");
  if ((ctrlKey || metaKey) && key.toLowerCase() === "z" && !isTyping) button(shiftKey ? "redo" : "undo").click();
});

for (const copy of document.querySelectorAll("[data-copy]")) {
  const label = copy.textContent;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(element(copy.getAttribute("data-copy") ?? "").textContent ?? "");
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = label), 1500);
  });
}

const layout = Object.entries(tabs).map(([name, { form, opening }]) => [name, { defaults: form.defaults, opening }]);
start(Object.fromEntries(layout), show);
// The notice tells of a field's error once the user has left it.
addEventListener("focusout", () => setTimeout(() => show(false)));
