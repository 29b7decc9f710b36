// Usage: node tables.mjs NODE_MODULES ADDRESS TABLES SECONDS. Simulates tables at a broker, and prints what
// arrived as JSON. A broker cannot tell encrypted messages from these, which hold only their time of sending.
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [modules, address, tables, seconds] = process.argv.slice(2);
const mqtt = createRequire(join(modules, "any.js"))("mqtt");
const DEVICES = 8;
const MESSAGE_BYTES = 3000;
const EVERY_MS = 2000;
const delays = [];
let expected = 0;

async function device(room, seat) {
  const will = { topic: `${room}/here-${seat}`, payload: "gone", retain: true };
  const client = await mqtt.connectAsync(address, { keepalive: 15, reconnectPeriod: 0, will });
  client.on("message", (topic, payload) => {
    if (payload.length === MESSAGE_BYTES) delays.push(performance.now() - payload.readDoubleBE());
  });
  await client.subscribeAsync(`${room}/+`);
  return client;
}

async function play({ room, devices }, at) {
  await sleep((EVERY_MS * at) / tables);
  for (let turn = 0; turn < (1000 * seconds) / EVERY_MS; turn++) {
    const payload = Buffer.alloc(MESSAGE_BYTES);
    payload.writeDoubleBE(performance.now());
    devices[turn % DEVICES].publish(`${room}/state-${turn % DEVICES}`, payload, { retain: true });
    expected += DEVICES;
    await sleep(EVERY_MS);
  }
}

const seated = [];
for (let at = 0; at < tables; at++) {
  const room = `scarsheet/table-${at}`;
  seated.push({ room, devices: await Promise.all(Array.from({ length: DEVICES }, (_, seat) => device(room, seat))) });
}
await Promise.all(seated.map(play));
console.log(JSON.stringify({ devices: tables * DEVICES, expected, delays }));
await Promise.all(seated.flatMap(({ devices }) => devices.map((client) => client.endAsync())));
