/** What each host's `host.js` gives the page. The host serves it beside the folder `static`. */

export interface Status {
  isReady: boolean;
  /** How much of the host has loaded, from 0 to 1. */
  fraction?: number;
  message?: string;
  hasFailed?: boolean;
}

/**
 * Has the application carry out an action on `body`, which is JSON, and resolves with its answer or its refusal.
 * It rejects only if `signal` aborts, which abandons the work, or with an Error for the person to read if the
 * application cannot be reached. A move is answered only once it is stored.
 */
export function send(
  action: string,
  body: string,
  options: { signal?: AbortSignal; onUpdate?: (update: object) => void },
): Promise<object>;

/** Calls the listener with the status now, and at each change. */
export function watch(listener: (status: Status) => void): void;

/** A sentence on where games are kept, and what can remove them. */
export const keeping: string | Node;

/** For the small print of the first screen. */
export const links: { text: string; href: string }[];
