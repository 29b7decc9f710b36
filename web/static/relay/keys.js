// Random rooms, keys and identities, and texts sealed for one device. Python sees them all as base64url.
// noble needs only `getRandomValues`, which a page on plain HTTP has, unlike `crypto.subtle`.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const KEY_BYTES = 32;

/** XChaCha20-Poly1305, with a random nonce in front of each ciphertext. */
export const cipher = managedNonce(xchacha20poly1305);

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
export const toText = (bytes) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);

/**
 * A key for one purpose, by HKDF.
 * @param {Uint8Array} secret
 * @param {Uint8Array} salt
 * @param {string} purpose
 */
export const derive = (secret, salt, purpose) =>
  hkdf(sha512, secret, salt, utf8ToBytes(`scarsheet 1 ${purpose}`), KEY_BYTES);

export const newRoom = () => toBase64(randomBytes(16));

export const newKey = () => toBase64(randomBytes(KEY_BYTES));

export function newIdentity() {
  const { secretKey, publicKey } = ed25519.keygen();
  return [toBase64(secretKey), toBase64(publicKey)];
}

/**
 * Encrypt to a device's key, by X25519 with a key that is used once. Its public half goes in front.
 * @param {string} publicKey
 * @param {string} text
 */
export function sealFor(publicKey, text) {
  const once = x25519.keygen();
  const theirs = ed25519.utils.toMontgomery(fromBase64(publicKey));
  const key = derive(x25519.getSharedSecret(once.secretKey, theirs), concatBytes(once.publicKey, theirs), "seal");
  return toBase64(concatBytes(once.publicKey, cipher(key).encrypt(utf8ToBytes(text))));
}

/**
 * @param {string} secretKey
 * @param {string} sealed
 */
export function unseal(secretKey, sealed) {
  try {
    const bytes = fromBase64(sealed);
    const [once, mine] = [bytes.subarray(0, KEY_BYTES), ed25519.utils.toMontgomerySecret(fromBase64(secretKey))];
    const key = derive(x25519.getSharedSecret(mine, once), concatBytes(once, x25519.getPublicKey(mine)), "seal");
    return toText(cipher(key).decrypt(bytes.subarray(KEY_BYTES)));
  } catch {
    return undefined;
  }
}
