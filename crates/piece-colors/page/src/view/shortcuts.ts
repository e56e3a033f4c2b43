// The keys that work anywhere on the page.

import { redo, undo } from "../state/history";
import { paste } from "../state/opening";

export function listenToShortcuts(): void {
  // Also in a field, whose own history would know nothing of the board.
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "z" && !event.shiftKey) undo();
    else if (key === "z" || (key === "y" && event.ctrlKey)) redo();
    else return;
    event.preventDefault();
  });
  addEventListener("paste", (event) => {
    const isInField = document.activeElement?.matches("textarea, input.move") ?? false;
    if (paste(event.clipboardData?.getData("text/plain") ?? "", isInField)) event.preventDefault();
  });
}
