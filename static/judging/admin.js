// The small conveniences of the researcher's pages.

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(button.previousElementSibling);
    if (!navigator.clipboard) return; // over plain HTTP, selecting is all that a page may do
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

for (const picker of document.querySelectorAll(".picker:has(.picks)")) {
  const boxes = [...picker.querySelectorAll("[type=checkbox]")];
  const filter = picker.querySelector("[type=search]");
  const count = () => {
    picker.querySelector("output").value = `${boxes.filter((box) => box.checked).length} chosen`;
  };
  filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  filter.addEventListener("input", () => {
    const query = filter.value.toLowerCase();
    for (const { parentElement: row } of boxes) row.hidden = !row.textContent.toLowerCase().includes(query);
  });
  picker.addEventListener("click", ({ target }) => {
    const { check } = target.dataset;
    if (check === "all") for (const box of boxes) box.checked ||= !box.parentElement.hidden;
    if (check === "none") for (const box of boxes) box.checked = false;
    count();
  });
  count();
}

// A preset fills in fields, and looks chosen for as long as they keep its values.
for (const button of document.querySelectorAll("[data-preset]")) {
  const { form } = button;
  const presets = JSON.parse(document.getElementById("presets").textContent);
  const settings = Object.entries(presets[button.dataset.preset]).map(([name, value]) =>
    typeof value === "boolean" ? [form[name], "checked", value] : [form[name], "value", `${value}`],
  );
  const show = () =>
    button.setAttribute("aria-pressed", settings.every(([field, key, value]) => field[key] === value));
  button.addEventListener("click", () => {
    for (const [field, key, value] of settings) field[key] = value;
    form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", show);
  show();
}
