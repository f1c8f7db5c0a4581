// Follow one chain through the text, and ask why a word is in it.
const why = document.querySelector("#why");
const all = (selector) => [...document.querySelectorAll(selector)];
let lastQuestion;

function follow(side, chain) {
  const within = `[data-side="${side}"]`;
  for (const part of all(within)) part.classList.toggle("following", Boolean(chain));
  for (const row of all(`${within} button[data-chain]`)) row.ariaPressed = row.dataset.chain === chain;
  for (const word of all(`${within} [data-token]`)) word.classList.toggle("followed", word.dataset.chain === chain);
}

async function explain(side, token) {
  const { dataset } = document.querySelector(`[data-side="${side}"][data-why]`);
  why.textContent = "Looking it up…";
  why.showPopover();
  const question = (lastQuestion = fetch(`${dataset.why}?token=${token}`, { redirect: "error" }));
  const response = await question.catch(() => null);
  const answer = response?.ok ? await response.text() : "No answer came. Reload the page.";
  if (question === lastQuestion) why.innerHTML = answer;
}

document.addEventListener("click", ({ target }) => {
  const side = target.closest("[data-side]")?.dataset.side;
  if (!side) return;
  const clicked = target.closest("[data-chain]");
  const { chain, token } = clicked?.dataset ?? {};
  const followed = clicked?.ariaPressed === "true" ? undefined : chain;
  follow(side, followed);
  if (token) explain(side, token);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const map of all("[data-why]")) follow(map.dataset.side);
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.querySelector("#loading")?.addEventListener(failure, ({ target }) => {
    target.textContent = "The chains could not be fetched. Reload the page.";
  });
}
