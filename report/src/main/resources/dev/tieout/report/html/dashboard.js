// Every page works without this script, which keeps pages fresh and finds lines in the editor.
"use strict";

const PAUSE_MILLIS = 1500;

// Each part as it was served, so that one which the reader has unfolded is not taken for outdated.
const served = new Map(
  [...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));

// While a part is marked data-going, the parts marked data-live are replaced by their latest form.
function follow() {
  const going = document.querySelector("[data-going]");
  if (!going) return;
  setTimeout(async () => {
    // A gateway that is restarting is asked again.
    if (!document.hidden) await refresh(going).catch(() => {});
    follow();
  }, PAUSE_MILLIS);
}

async function refresh(going) {
  const answer = await fetch(location.href);
  if (!answer.ok) return;
  const latest = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!latest.getElementById(going.id)) {
    delete going.dataset.going;
    location.reload();
    return;
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = latest.getElementById(part.id);
    if (next && next.outerHTML !== served.get(part.id)) {
      served.set(part.id, next.outerHTML);
      part.replaceWith(next);
    }
  }
}

function selectLine(editor, number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  editor.scrollTop = (number - 5) * parseFloat(getComputedStyle(editor).lineHeight);
}

for (const button of document.querySelectorAll("[data-line]")) {
  button.onclick = () => selectLine(document.querySelector("textarea"), Number(button.dataset.line));
}

const chosen = document.querySelector(".verdicts [aria-current]");
if (chosen) {
  const list = chosen.closest(".verdicts");
  list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
}

follow();
