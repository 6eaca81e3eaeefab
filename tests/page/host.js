// A web host for static sites, which can have the faults of real ones.

import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/club/mill games/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves `root` in a sub-path. A test may set `isCut` for all files, and for those of games `ignoresRanges`,
 * `compresses`, the `longest` range that it sends, and `meddle(bytes, response)`, which is awaited before each reply.
 * `asked` lists those requests.
 */
export async function startHost(root) {
  const host = { asked: [], isCut: false, longest: Infinity };
  const server = createServer(async (request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://host").pathname);
    const path = join(root, name.slice(PATH.length) || "index.html");
    if (host.isCut) return request.socket.destroy();
    if (!name.startsWith(PATH) || !existsSync(path) || !statSync(path).isFile()) return response.writeHead(404).end();
    const isGame = name.startsWith(`${PATH}games/`);
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    let bytes = readFileSync(path);
    if (!isGame) {
      const lasting = name.startsWith(`${PATH}app-`) && { "Cache-Control": "max-age=3600" };
      return response.writeHead(200, { ...headers, ...lasting }).end(bytes);
    }
    if (host.compresses) [bytes, headers["Content-Encoding"]] = [gzipSync(bytes), "gzip"];
    const [, first, last] = (!host.ignoresRanges && request.headers.range?.match(/^bytes=(\d+)-(\d*)$/)) || [];
    if (first) {
      const end = Math.min(last ? Number(last) + 1 : Infinity, Number(first) + host.longest, bytes.length);
      headers["Content-Range"] = `bytes ${first}-${end - 1}/${bytes.length}`;
      bytes = bytes.subarray(Number(first), end);
    }
    if (request.method === "GET") host.asked.push({ name, range: request.headers.range, bytes: bytes.length });
    await host.meddle?.(bytes, response);
    return response.writeHead(first ? 206 : 200, { ...headers, "Content-Length": bytes.length }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = new URL(PATH, `http://127.0.0.1:${server.address().port}`).href;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}
