// Turns the suite's text area into CodeMirror, and keeps what was typed until it is saved.
"use strict";

const form = document.getElementById("editor");
const area = form.elements.text;
const given = { text: area.value, version: form.elements.version.value };
const editor = CodeMirror.fromTextArea(area, {
  mode: "yaml",
  theme: "tieout",
  lineNumbers: true,
  readOnly: area.readOnly,
  screenReaderLabel: area.ariaLabel,
  extraKeys: { Tab: "indentMore", "Shift-Tab": "indentLess", Esc: () => form.elements.action?.[0].focus() },
});

function showLine(number) {
  editor.setCursor(number - 1);
  editor.scrollIntoView(null, 100);
  editor.focus();
}

for (const button of document.querySelectorAll("[data-line]")) {
  const tone = button.closest(".bad") ? "bad" : "caution";
  editor.addLineClass(button.dataset.line - 1, "background", `marked ${tone}`);
  button.onclick = () => showLine(button.dataset.line);
}

// The tab's own storage outlasts a reload, Back and signing in again.
const place = location.pathname;

function keep() {
  const draft = { text: editor.getValue(), version: form.elements.version.value };
  try {
    sessionStorage.setItem(place, JSON.stringify(draft));
  } catch {
    sessionStorage.removeItem(place);
  }
}

function show(draft) {
  form.elements.version.value = draft.version;
  editor.setValue(draft.text);
}

function restore() {
  if (JSON.parse(sessionStorage.getItem("/editor"))?.text === given.text && place !== "/editor") {
    sessionStorage.removeItem("/editor");
  }
  const draft = JSON.parse(sessionStorage.getItem(place));
  if (draft && draft.text !== given.text) {
    show(draft);
    const note = document.getElementById("restored");
    note.hidden = false;
    note.querySelector("button").onclick = () => {
      show(given);
      sessionStorage.removeItem(place);
      note.hidden = true;
    };
  } else if ("unsaved" in form.dataset) {
    keep();
  } else if (place !== "/editor") {
    sessionStorage.removeItem(place);
  }
}

let sent = false;
form.addEventListener("submit", () => (sent = true));
addEventListener("beforeunload", (event) => {
  const unsaved = editor.getValue() !== given.text || "unsaved" in form.dataset;
  if (unsaved && !sent) event.preventDefault();
});

if (form.dataset.suggested > 0) showLine(form.dataset.suggested);
if (!area.readOnly && !("suggested" in form.dataset)) restore();
editor.on("changes", keep);
