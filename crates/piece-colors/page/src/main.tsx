import { effect } from "@preact/signals";
import { render } from "preact";

import { followAddress } from "./state/address";
import { draft } from "./state/problem";
import { App } from "./view/App";
import { keepFocus } from "./view/focus";
import { listenToShortcuts } from "./view/shortcuts";

followAddress();
listenToShortcuts();
keepFocus();
effect(() => {
  document.title = [draft.value.title, "piece-colors"].filter(Boolean).join(" · ");
});
document.body.replaceChildren();
render(<App />, document.body);
