// Usage: node relay.mjs NODE_MODULES. The embedded relay: an MQTT broker over WebSocket, on loopback.
// It prints its port, and ends when its standard input does, so that it never outlives the server.
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Duplex } from "node:stream";
import { pathToFileURL } from "node:url";

const MAX_PACKET_BYTES = 256 * 1024;
const MAX_RETAINED_BYTES = 64 * 1024 * 1024;
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;
const MAX_CONNECTIONS = 256;
// What a retained message costs besides its payload, which also limits how many there are.
const ENTRY_BYTES = 1024;
const TOPIC = /^scarsheet\/[\w-]{22}\/[\w-]{22}$/;
// Only a whole room's name opens it, so nobody can list the rooms.
const FILTER = /^scarsheet\/[\w-]{22}\/\+$/;

const require = createRequire(join(process.argv[2], "any.js"));
/** @type {typeof import("aedes")} */
const { Aedes } = await import(pathToFileURL(join(process.argv[2], "aedes/aedes.js")).href);
/** @type {typeof import("mqtt-packet")} */
const packets = require("mqtt-packet");
/** @type {typeof import("ws")} */
const { WebSocketServer } = require("ws");

/** @type {Map<string, number>} The size of each retained message, oldest first. */
const retained = new Map();
let retainedBytes = 0;

const broker = await Aedes.createBroker({
  // A session that is not clean would be stored after its device has gone.
  preConnect: (_client, packet, done) => done(null, Boolean(packet.clean)),
  authorizeSubscribe: (_client, wanted, done) => done(null, FILTER.test(wanted.topic) ? wanted : null),
  authorizePublish(_client, { topic, payload, retain }, done) {
    if (!TOPIC.test(topic)) return done(new Error("Not a room's topic"));
    if (retain) account(topic, payload.length);
    done();
  },
});

/**
 * Count a retained message, and drop the oldest ones past the limit. Their owners publish them again.
 * @param {string} topic
 * @param {number} size
 */
function account(topic, size) {
  retainedBytes -= retained.get(topic) ?? 0;
  retained.delete(topic);
  if (!size) return;
  retained.set(topic, size + ENTRY_BYTES);
  retainedBytes += size + ENTRY_BYTES;
  for (const oldest of retained.keys()) {
    if (retainedBytes <= MAX_RETAINED_BYTES) break;
    account(oldest, 0);
    broker.publish({ cmd: "publish", topic: oldest, payload: "", retain: true, qos: 0, dup: false }, () => {});
  }
}

/** @param {import("ws").WebSocket} socket */
function admit(socket) {
  const line = new Duplex({
    readableObjectMode: true,
    read() {},
    // It never waits, or a sleeping phone would hold up its whole room.
    write(chunk, _encoding, done) {
      socket.send(chunk);
      done(socket.bufferedAmount > MAX_UNREAD_BYTES ? new Error("Too far behind") : null);
    },
    writev(parts, done) {
      this._write(Buffer.concat(parts.map(({ chunk }) => chunk)), "binary", done);
    },
    destroy(error, done) {
      socket.terminate();
      done(error);
    },
  });
  // aedes has no limit on a packet's size. It also gets one packet at a time, because when it handles
  // several at once, a retained message that another overtakes is dropped as a duplicate.
  const parser = packets.parser();
  parser.on("packet", (packet) => {
    if (Number(packet.length) > MAX_PACKET_BYTES) line.destroy();
    else line.push(packets.generate(packet));
  });
  socket.on("message", (/** @type {Buffer} */ data) => {
    try {
      if (line.destroyed || parser.parse(data) > MAX_PACKET_BYTES) line.destroy();
    } catch {
      line.destroy(); // Not MQTT
    }
  });
  socket.on("close", () => line.push(null));
  socket.on("error", () => line.destroy());
  broker.handle(line);
}

const server = createServer((_request, response) => response.writeHead(426).end());
server.maxConnections = MAX_CONNECTIONS;
// One frame may hold a burst of packets.
new WebSocketServer({ server, maxPayload: MAX_UNREAD_BYTES }).on("connection", admit);
server.listen(0, "127.0.0.1", () => console.log(/** @type {import("node:net").AddressInfo} */ (server.address()).port));
process.stdin.on("close", () => process.exit()).resume();
