// Tests wait for what they expect, and never for a length of time.

import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

/** Tries a check until it passes, and fails with its last error if it never does. */
export async function eventually(check) {
  for (const started = Date.now(); ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - started > PATIENCE_MS) throw error;
    }
  }
}
