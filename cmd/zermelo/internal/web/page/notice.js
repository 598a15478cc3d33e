// The bar at the foot of the window, which tells of waiting and of failure in every tab.

import { element, onClicks, setText, showCommand } from "./dom.js";
import { refresh } from "./state.js";

/** Milliseconds of waiting that need no word. */
const PATIENCE = 400;

/** @type {import("./question.js").Call<unknown>[]} */
let calls = [];
/** @type {HTMLElement | undefined} */
let faulty;
let timer = 0;

/**
 * @param {import("./form.js").Form} form
 * @param {import("./question.js").Call<unknown>[]} tabCalls
 */
export function showNotice(form, tabCalls) {
  calls = tabCalls;
  const problems = calls.flatMap((call) => call.problem ?? []);
  form.showProblems(problems);
  // The user who is typing in a field sees its error there.
  const problem = problems.find(({ field }) => form.control(field) !== document.activeElement);
  const waited = Date.now() - Math.min(...calls.filter((call) => call.isWaiting).map((call) => call.sentAt));
  const isSlow = !problem && waited >= PATIENCE;
  const canRetry = problem?.field === "";
  faulty = problem && form.control(problem.field);

  element("notice").hidden = !problem && !isSlow;
  setText(element("failure"), problem?.message ?? "");
  setText(element("waiting"), isSlow ? "Working…" : "");
  setText(element("waited"), isSlow && waited >= 2000 ? `${Math.floor(waited / 1000)} s` : "");
  element("stop").hidden = !isSlow;
  element("retry").hidden = !canRetry;
  element("mend").hidden = !faulty;
  element("notice-copy").hidden = !canRetry || !problem.command;
  showCommand("notice-command", canRetry ? problem.command : "");

  clearTimeout(timer);
  if (waited >= 0) timer = setTimeout(() => showNotice(form, calls), PATIENCE);
}

onClicks({
  stop() {
    for (const call of calls) if (call.isWaiting) call.stop();
    refresh();
  },
  retry() {
    for (const call of calls) if (call.problem) call.retry();
  },
  mend() {
    faulty?.scrollIntoView({ block: "center" });
    faulty?.focus();
    refresh();
  },
});
