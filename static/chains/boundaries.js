const form = document.querySelector("#boundaries");
const gaps = [...form.querySelectorAll("[name=boundaries]")];

function count() {
  const segments = gaps.filter((gap) => gap.checked).length + 1;
  form.querySelector("output").value = segments === 1 ? "1 segment" : `${segments} segments`;
}

function changed() {
  form.dataset.guard = "changed";
  form.querySelector("#state").textContent = "not saved";
  count();
}

form.addEventListener("input", changed);
form.querySelector("#preset")?.addEventListener("click", () => {
  for (const gap of gaps) gap.checked = "preset" in gap.dataset;
  changed();
});
count();
