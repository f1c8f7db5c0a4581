// Ratings, comments, the saved state, and submitting.

import { say, watch } from "./answers.js";
import { circled } from "./circles.js";
import { flush, news, recording, request, stored, trouble, waiting } from "./queue.js";
import { $, chainOf, circling, element } from "./words.js";

const form = $("#verdict");
const button = $("#submit");
const scores = [...form.querySelectorAll("[type=radio]")];

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function showStatus() {
  const stuck = Boolean(trouble && waiting.size);
  const unsaved = `${counted(waiting.size, "change")} not saved yet`;
  const keeping = stored ? "Your work is kept in this browser" : "Keep this page open";
  $("#saved").textContent = stuck ? unsaved : waiting.size ? "Saving…" : "Saved";
  $("#saved").dataset.state = stuck ? "stuck" : waiting.size ? "saving" : "saved";
  const warning = stuck ? `${trouble} ${keeping}, and saving will be tried again.` : "";
  if ($("#trouble").textContent !== warning) $("#trouble").textContent = warning;
  $("#trouble").hidden = !stuck;
}

function showTally() {
  const wrong = [...circled].filter(chainOf).length;
  $("#tally").textContent = circled.size
    ? `${wrong} out of place, ${circled.size - wrong} missing`
    : "Nothing circled yet";
}

function refuse(message) {
  Object.assign($("#refusal"), { textContent: message, hidden: !message });
}

async function submit() {
  const unrated = scores.filter((score) => score.validity.valueMissing);
  if (unrated.length) {
    unrated[0].focus();
    const names = new Set(unrated.map((score) => score.name));
    return refuse(`Rate ${[...names].join(" and ")} before submitting.`);
  }
  if (!recording) {
    form.append(element("input", { type: "hidden", name: "circled", value: [...circled].join(" ") }));
    return HTMLFormElement.prototype.submit.call(form);
  }
  refuse("");
  Object.assign(button, { disabled: true, textContent: "Saving…" });
  try {
    flush();
    while (waiting.size) {
      await new Promise((resolve) => news.addEventListener("status", resolve, { once: true }));
    }
    document.body.inert = true; // a circle made now would come too late
    location.replace((await request(form.getAttribute("action"), {})).next);
  } catch (error) {
    document.body.inert = false;
    refuse(`Not submitted. ${error.message}`);
    Object.assign(button, { disabled: false, textContent: "Submit" });
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("change", ({ target }) => {
  say([{ kind: "rating", key: target.name, value: +target.value }]);
  refuse("");
});
$("#comments").addEventListener("input", ({ target }) => {
  say([{ kind: "comment", key: target.dataset.topic, value: target.value }]);
});

watch("rating", (changes) => {
  for (const { key, value } of changes) {
    scores.find((score) => score.name === key && +score.value === value).checked = true;
  }
});
watch("comment", (changes) => {
  for (const { key, value } of changes) {
    const box = $(`[data-topic=${key}]`);
    if (box.value !== value) box.value = value;
  }
});
watch("mark", showTally);
news.addEventListener("status", showStatus);
if (circling) showTally();
