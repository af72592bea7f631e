// Serves the table to this machine's browser: the page, the game's state, and the user's moves.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import { InputError, systemReason } from '../../support/errors.js';
import { pageJson } from '../../table/document.js';
import type { Sitting } from './sitting.js';

export const LOOPBACK = '127.0.0.1';
const MOST_MOVE_BYTES = 1024;
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };

const MoveSchema = v.variant('action', [
  v.object({ action: v.literal('card'), card: v.string(), step: v.number() }),
  v.object({ action: v.picklist(['draw', 'pass', 'next-round', 'hint', 'new-game']), step: v.number() }),
]);

/** With port 0 the system picks one. */
export async function serveTable(sitting: Sitting, page: string, port: number): Promise<Server> {
  const server = createServer(async (request, response) => {
    const begin = (status: number, type = 'text/plain'): ServerResponse =>
      response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
    const route = `${request.method} ${request.url?.split('?')[0]}`;
    if (!isOwn(request)) begin(403).end('This table answers only its own page, at the address that go-boom printed.');
    else if (route === 'GET /') begin(200, 'text/html').end(page);
    else if (route === 'GET /state') begin(200, 'application/json').end(pageJson(sitting.state()));
    else if (route === 'POST /move') {
      const [status, text] = await takeMove(sitting, request);
      begin(status).end(text);
    } else begin(404).end('There is no such page. The table is at /.');
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    const problem = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used: ${systemReason(error)}`;
    throw new InputError(`Port ${port} ${problem}. Give another --port, or leave it out to get a free one.`);
  });
  return server;
}

/** Another site can make a browser send requests here, under its own origin or a name of its own for this machine. */
function isOwn({
  headers: { host, origin, 'sec-fetch-site': site, 'sec-fetch-mode': mode },
  socket,
}: IncomingMessage): boolean {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  // A link to the table may be followed from anywhere.
  const isEmbedded = site !== undefined && site !== 'same-origin' && mode !== 'navigate';
  return hosts.includes(host ?? '') && (origin === undefined || origin === `http://${host}`) && !isEmbedded;
}

/** Gives the new state, or why the move is refused. */
async function takeMove(sitting: Sitting, request: IncomingMessage): Promise<[status: number, text: string]> {
  const isSmall = Number(request.headers['content-length']) <= MOST_MOVE_BYTES;
  const move = v.safeParse(MoveSchema, isSmall && (await json(request).catch(() => undefined)));
  if (!move.success) return [400, 'A move is a short JSON object, such as {"action":"card","card":"10H","step":3}.'];
  try {
    sitting.act(move.output);
    return [200, pageJson(sitting.state())];
  } catch (error) {
    if (error instanceof InputError) return [409, error.message];
    throw error;
  }
}
