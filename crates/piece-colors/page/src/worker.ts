// One search. The library posts its news as it goes, and the page stops it by ending the worker.

import { initSync, solve } from "../build/engine";

export interface Order {
  engine: WebAssembly.Module;
  query: string;
}

onmessage = ({ data }: MessageEvent<Order>) => {
  initSync({ module: data.engine });
  solve(data.query);
};
