// `bundle.ts` fills these in.

/** The WebAssembly, gzipped and in base 64. */
declare const PACKED_ENGINE: string;
/** It differs between any two builds of the WebAssembly. */
declare const ENGINE_DIGEST: string;
/** `worker.ts`, compiled. */
declare const WORKER_SOURCE: string;
