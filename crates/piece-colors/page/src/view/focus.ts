// The keyboard's focus is never dropped. If its control goes, what held that control takes it.

export function keepFocus(): void {
  let path: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  // A click on plain text gives up the focus on purpose.
  addEventListener("pointerdown", () => (path = []));
  const isUsable = (it: HTMLElement): boolean => it.isConnected && !it.matches(":disabled");
  new MutationObserver(() => {
    const heir = path.find(isUsable);
    if (!heir || heir === path[0]) return;
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
