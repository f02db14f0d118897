import type { ServerResponse } from "node:http";

/** For a small reply that is made without Next. */
export async function sendResponse(response: ServerResponse, reply: Response): Promise<void> {
  const body = await reply.text();
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(body);
}
