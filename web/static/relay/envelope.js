// What the relay carries: each message signed by its sender, then encrypted with the room's key.
// docs/relays.md describes the format.
import { ed25519 } from "@noble/curves/ed25519.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { cipher, derive, fromBase64, KEY_BYTES, toBase64, toText } from "./keys.js";

const MARK = utf8ToBytes("scar");
const VERSION = 1;
const HEADER = concatBytes(MARK, Uint8Array.of(VERSION));
const SIGNATURE_BYTES = 64;
// The longest text and topic that web/app/platform/relay.py allows, and the envelope around them.
const MAX_BYTES = 201_000;

/** @typedef {{ sender: string, topic: string, content: Uint8Array }} Message */

/**
 * One device's way to write and read the messages of one room.
 * @param {{ room: string, key: string, secret: string, public: string }} settings
 */
export function envelopes(settings) {
  const [key, secret, own] = [settings.key, settings.secret, settings.public].map(fromBase64);
  const [messageKey, topicKey] = ["messages", "topics"].map((use) => derive(key, utf8ToBytes(settings.room), use));
  const prefix = `scarsheet/${settings.room}/`;

  /**
   * The MQTT topic for one of this device's topics. It gives away neither the device nor the name.
   * @param {string} topic
   */
  const placeOf = (topic) => prefix + toBase64(derive(topicKey, own, topic).subarray(0, 16));

  /**
   * @param {string} topic
   * @param {Uint8Array} content
   */
  function write(topic, content) {
    const [place, name] = [placeOf(topic), utf8ToBytes(topic)];
    const bound = concatBytes(HEADER, utf8ToBytes(place));
    const body = concatBytes(own, Uint8Array.of(name.length), name, content);
    const signed = concatBytes(ed25519.sign(concatBytes(bound, body), secret), body);
    return { place, payload: concatBytes(HEADER, cipher(messageKey, bound).encrypt(signed)) };
  }

  /**
   * The message, or why it is dropped. The cheapest checks come first. A message in this device's own name
   * is not verified, since it is never passed on.
   * @param {string} place
   * @param {Uint8Array} payload
   * @returns {Message | "oversized" | "newer" | "unreadable"}
   */
  function read(place, payload) {
    if (payload.length > MAX_BYTES) return "oversized";
    if (MARK.some((byte, at) => payload[at] !== byte)) return "unreadable";
    if (payload[MARK.length] !== VERSION) return payload[MARK.length] > VERSION ? "newer" : "unreadable";
    try {
      const bound = concatBytes(HEADER, utf8ToBytes(place));
      const signed = cipher(messageKey, bound).decrypt(payload.subarray(HEADER.length));
      const [signature, body] = [signed.subarray(0, SIGNATURE_BYTES), signed.subarray(SIGNATURE_BYTES)];
      const [author, topicEnd] = [body.subarray(0, KEY_BYTES), KEY_BYTES + 1 + body[KEY_BYTES]];
      const [sender, topic] = [toBase64(author), toText(body.subarray(KEY_BYTES + 1, topicEnd))];
      const genuine =
        sender === settings.public || ed25519.verify(signature, concatBytes(bound, body), author, { zip215: false });
      return genuine ? { sender, topic, content: body.subarray(topicEnd) } : "unreadable";
    } catch {
      return "unreadable";
    }
  }

  return { filter: `${prefix}+`, placeOf, write, read };
}
