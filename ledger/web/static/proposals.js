// Keeps the panel of members' reports up to date.
{
  // Looked up each time, as the page around it may redraw itself.
  const panel = () => document.getElementById("proposals");
  const shown = new WeakMap();

  const refresh = async () => {
    if (document.hidden || !panel()) return;
    const back = panel().hasAttribute("data-own-page") ? "" : location.pathname + location.search;
    try {
      const response = await fetch(`/proposals-panel?${new URLSearchParams({ back })}`);
      const html = await response.text();
      // Replacing it for nothing would take away the focus, and could swallow a tap.
      if (!response.ok || response.redirected || html === shown.get(panel())) return;
      shown.set(panel(), (panel().innerHTML = html));
    } catch {
      // The server is away for now. The next try may find it back.
    }
  };
  addEventListener("pageshow", refresh);
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, 4000);

  // An officer's link is shown only in the answer to the first tap, which a second would discard.
  for (const form of document.querySelectorAll("form[data-once]")) {
    let sentAt = -Infinity;
    form.addEventListener("submit", (event) => {
      if (event.timeStamp - sentAt < 3000) event.preventDefault();
      else sentAt = event.timeStamp;
    });
  }
}
