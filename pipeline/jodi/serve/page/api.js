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
    throw new Error(tooLarge ? "This is too long to send. Send it in smaller parts." : NO_ANSWER);
  }
  if (!response.ok) throw new Error(answer.error ?? NO_ANSWER);
  return answer;
}
