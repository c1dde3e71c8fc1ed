// comlink ships this adapter's typings only beside its CommonJS build.
declare module 'comlink/dist/esm/node-adapter.mjs' {
  export { default } from 'comlink/dist/umd/node-adapter.js';
}
