// Base85, in which the single file carries its assets: it adds a quarter to their size, where base64 adds a
// third. The digits are the characters from "#" on, with "~" in place of "<", so that none can close an element.
const ZERO = 35;
const [LESS_THAN, TILDE] = [60, 126];

/**
 * @param {Uint8Array} bytes
 * @returns {Uint8Array<ArrayBuffer>} The text, as ASCII.
 */
export function toBase85(bytes) {
  const groups = Math.ceil(bytes.length / 4);
  const padded = new Uint8Array(groups * 4);
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  const text = new Uint8Array(groups * 5);
  for (let group = 0; group < groups; group++) {
    for (let word = words.getUint32(group * 4), at = 4; at >= 0; at--) {
      const rest = Math.floor(word / 85);
      const code = ZERO + word - rest * 85;
      text[group * 5 + at] = code === LESS_THAN ? TILDE : code;
      word = rest;
    }
  }
  return text.subarray(0, bytes.length + groups);
}

/** @param {string} text */
export function fromBase85(text) {
  const groups = Math.ceil(text.length / 5);
  const codes = new Uint8Array(groups * 5).fill(ZERO + 84, text.length);
  new TextEncoder().encodeInto(text, codes);
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) {
      word = word * 85 + (codes[at] === TILDE ? LESS_THAN : codes[at]) - ZERO;
    }
    words.setUint32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}
