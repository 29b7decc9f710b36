// The build writes these two above worker.js.
declare const VERSION: string;
declare const FILES: Record<string, string>;

// TypeScript's library has the globals of a plain worker, not of a service worker.
declare const { clients, registration, skipWaiting }: ServiceWorkerGlobalScope;
declare function addEventListener<Name extends "install" | "activate" | "message" | "fetch">(
  type: Name,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Name]) => void,
): void;
