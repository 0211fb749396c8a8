// Asking whether the server can be reached. No cache holds its answer.

/** On a silent line, requests with no time limit would soon take all of the browser's connections. */
export async function ping(milliseconds) {
  const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(milliseconds) };
  const answer = await fetch("/ping", request).catch(() => null);
  return answer?.status < 500;
}
