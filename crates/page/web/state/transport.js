// Carries a request to `rookwise serve`. The page without a server is built with a Worker in place of this file.

/**
 * @param {string} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ reply?: any, refusal?: any }>}
 */
export async function send(request, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("api/page", { method: "POST", headers, body: request, signal }).catch(
    (error) => {
      throw signal?.aborted
        ? error
        : new Error("Rookwise has stopped. Start it again with `rookwise serve`.");
    },
  );
  return { [response.ok ? "reply" : "refusal"]: await response.json() };
}
