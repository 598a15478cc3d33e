// Chooses the tab, and restores it from the address.

import { readAddress } from "./address.js";
import * as board from "./boards.js";
import { button, element } from "./dom.js";
import * as pile from "./piles.js";

const tabs = Object.entries({ board, pile });

/** @param {string} game */
function show(game) {
  for (const [name, tab] of tabs) {
    tab.form.element.hidden = name !== game;
    button(`tab-${name}`).ariaCurrent = String(name === game);
  }
  tabs.find(([name]) => name === game)?.[1].start();
}

function restore() {
  const { values, notice } = readAddress(location.hash);
  element("piles-note").textContent = notice;
  const found = tabs.find(([name]) => name === values.game);
  found?.[1].form.set({ ...found[1].form.defaults, ...values });
  show(found?.[0] ?? "board");
}

for (const [name, tab] of tabs) {
  tab.form.set(tab.opening);
  button(`tab-${name}`).addEventListener("click", () => show(name));
}

for (const copy of document.querySelectorAll("[data-copy]")) {
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(element(copy.getAttribute("data-copy") ?? "").textContent ?? "");
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
}

addEventListener("hashchange", restore);
restore();
