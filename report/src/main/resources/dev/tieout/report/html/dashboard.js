// Every page works without this script, which keeps pages fresh.
"use strict";

const PAUSE_MILLIS = 1500;
const PATIENCE_MILLIS = 10000;

const lost = document.getElementById("lost");

// Each part as it was served, so that one which the reader has unfolded is not taken for outdated.
const served = new Map(
  [...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));

// While a part is marked data-going, the parts marked data-live are replaced by their latest form.
function follow() {
  const going = document.querySelector("[data-going]");
  if (!going) return;
  setTimeout(async () => {
    if (!document.hidden) await refresh(going).then(noteFresh, () => (lost.hidden = false));
    follow();
  }, PAUSE_MILLIS);
}

function noteFresh() {
  lost.hidden = true;
  lost.querySelector("time").textContent = new Date().toISOString().slice(11, 19) + " UTC";
}

async function refresh(going) {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  if (!answer.ok) throw new Error(answer.statusText);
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

const chosen = document.querySelector(".verdicts [aria-current]");
if (chosen) {
  const list = chosen.closest(".verdicts");
  list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
}

noteFresh();
follow();
