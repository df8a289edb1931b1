// Decisions on their way to the server. The browser keeps each until the server has answered it.

import { request } from "./api.js";
import { unsentDecisions } from "./memory.js";

const RETRY_MILLISECONDS = 2000;

const keyOf = ({ pair, row }) => `${pair}.${row}`;

export class Outbox {
  /** `listener` has the methods `answered`, `refused` and `changed`. */
  constructor(listener) {
    this.listener = listener;
    this.isSending = false;
  }

  /** Return the decision about a row that is still waiting, or null. */
  waiting(pair, row) {
    return unsentDecisions.get(keyOf({ pair, row }));
  }

  /** Send a decision. It takes the place of one about the same row that is still waiting. */
  add(decision) {
    unsentDecisions.set(keyOf(decision), { ...decision, ticket: Math.random() });
    this.send();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    let failure = null;
    while (!failure && unsentDecisions.values().length) {
      this.listener.changed(unsentDecisions.values().length, null);
      failure = await this.sendOne(unsentDecisions.values()[0]);
    }
    this.isSending = false;
    this.listener.changed(unsentDecisions.values().length, failure);
    if (failure) setTimeout(() => this.send(), RETRY_MILLISECONDS);
  }

  /** Return the error if the decision has to be sent again. */
  async sendOne(decision) {
    let answer, refusal;
    try {
      answer = await request("review/decisions", decision);
    } catch (error) {
      if (!error.isRefusal) return error;
      refusal = error;
    }
    const latest = unsentDecisions.get(keyOf(decision));
    if (latest && latest.ticket !== decision.ticket) {
      // The reviewer has decided again meanwhile, and has seen their own first decision.
      if (answer && !answer.conflict) unsentDecisions.set(keyOf(decision), { ...latest, seen: answer.row.seen });
      return null;
    }
    unsentDecisions.delete(keyOf(decision));
    if (refusal) this.listener.refused(decision, refusal.message);
    else this.listener.answered(decision, answer);
    return null;
  }
}
