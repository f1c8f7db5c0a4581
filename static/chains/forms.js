// Small behaviours that a form asks for with a data attribute.
document.addEventListener("input", ({ target: { form } }) => {
  if (form?.matches("[data-guard]")) form.dataset.guard = "changed";
});

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-submit-on-change]")) form.submit();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  delete form.dataset.guard;
  if (submitter?.dataset.busy) {
    submitter.textContent = submitter.dataset.busy;
    form.inert = true;
  }
});

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector('[data-guard="changed"]')) event.preventDefault();
});
