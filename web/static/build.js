import { byId } from "./elements.js";

/** @typedef {{ url: string, size: number, gzipped: boolean, type?: string }} Asset */

/**
 * What the build wrote into the page.
 * @type {{ version: string, singleFile: boolean, assets: Record<string, Asset> }}
 */
export const build = JSON.parse(byId("boot-build").textContent);
