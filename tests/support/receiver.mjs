import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

/**
 * A receiver of webhooks on loopback, for one test. It keeps each post in `posts`, and answers
 * with `status`, or never if that is 0. With `tls`, {cert, key}, it speaks HTTPS.
 */
export async function receiverFor(t, status = 204, headers = {}, tls = undefined) {
  const receiver = { status, posts: [] };
  const server = (tls ? https : http).createServer({ ...tls }, async (request, response) => {
    const body = await text(request);
    receiver.posts.push({ headers: request.headers, body, item: JSON.parse(body) });
    if (receiver.status) response.writeHead(receiver.status, headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(receiver, {
    url: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}/hook`,
  });
}
