import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { failWith } from './complaint.js';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 4747;
/** Any other name means that a web site has pointed its own at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Serves the files in a folder, and `mapJson` as /map.json, to this machine alone. */
export async function serve(
  folder: string,
  mapJson: string | undefined,
  port: number | undefined,
): Promise<{ server: Server; address: string }> {
  // `dev` looks files up on each request. A list made now would go stale, and crash, after a rebuild.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!OWN_HOST.test(request.headers.host ?? '')) return reply(response, 403, 'Only localhost is served.');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return reply(response.setHeader('Allow', 'GET, HEAD'), 405, 'Only GET and HEAD are served.');
    }
    if (mapJson !== undefined && request.url?.split('?')[0] === '/map.json') {
      return reply(response, 200, mapJson, 'application/json');
    }
    // The files are small, and sirv throws on a range that ends before it starts.
    delete request.headers.range;
    files(request, response, () => reply(response, 404, 'Not found.'));
  });

  const listen = (at: number): Promise<unknown> => once(server.listen(at, LOOPBACK), 'listening');
  const listening = port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port);
  await listening.catch(failWith(`Cannot serve on port ${port ?? 0}: `, ' Give another with --port.'));
  const query = mapJson === undefined ? '' : '?map=map.json';
  return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${query}` };
}

function reply(response: ServerResponse, status: number, body: string, type = 'text/plain'): void {
  response
    .writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' })
    .end(body);
}
