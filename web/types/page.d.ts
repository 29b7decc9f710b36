// What the page uses and TypeScript's libraries leave out.
interface Window {
  scarsheet: object;
}

interface WindowEventMap {
  beforeinstallprompt: Event & { prompt(): void };
}

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

declare module "polyscript/pyodide-engine" {
  const engine: { module(): string };
  export default engine;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: import("pyodide").PyodideConfig["createPyodideModule"];
  export default create;
}
