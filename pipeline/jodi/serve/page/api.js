// Requests to the server. Every failure becomes an Error that a volunteer can understand.

const NO_ANSWER = "The server did not answer. What you typed is kept, so try again in a moment.";

/** GET the path, or POST the body to it, and return the JSON answer. */
export async function request(path, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body ? { ...post, body: JSON.stringify(body), signal } : { signal };
  let response, answer;
  try {
    response = await fetch(path, options);
    answer = await response.json();
  } catch {
    // A proxy or a busy server answers with something other than JSON.
    const tooLarge = response?.status === 413;
    throw failure(tooLarge ? "This is too long to send. Send it in smaller parts." : NO_ANSWER, tooLarge);
  }
  if (!response.ok) throw failure(answer.error ?? NO_ANSWER, response.status === 400);
  return answer;
}

/** `isRefusal` says that to send the same request again would not help. */
function failure(message, isRefusal) {
  return Object.assign(new Error(message), { isRefusal });
}
