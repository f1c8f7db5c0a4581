// A button spins while the server works on what it asked for.

// A browser shows nothing until a download's first byte, so the page fetches the file itself.
async function download(button, request, showRefusal) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    const response = await fetch(request);
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    if (!name) return showRefusal();
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    showRefusal();
  } finally {
    button.ariaBusy = null;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-download]");
  if (!link) return;
  event.preventDefault();
  download(link, link.href, () => location.assign(link.href));
});

// On the window, so that a question to the user has had its chance to cancel.
window.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.target || !button?.matches(".lx-button")) return;
  if (button.matches("[data-download]")) {
    event.preventDefault();
    const request = new Request(form.action, { method: "POST", body: new FormData(form, button) });
    download(button, request, () => form.submit());
  } else {
    button.ariaBusy = "true";
  }
});

window.addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll(".lx-button[aria-busy]")) button.ariaBusy = null;
});
