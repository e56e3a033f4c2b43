import { render } from "preact";

import { followAddress } from "./state/address";
import { App } from "./view/App";

followAddress();
render(<App />, document.body);
