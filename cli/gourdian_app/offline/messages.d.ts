/** What the page and its worker say to each other. */

export type Status = { isReady: boolean; fraction?: number; message?: string; hasFailed?: boolean };

export type ToWorker =
  | { kind: "request"; id: number; action: string; body: string }
  | { kind: "abort"; id: number }
  | { kind: "visibility"; isHidden: boolean };

export type ToPage =
  | { kind: "update" | "answer"; id: number; json: string }
  | { kind: "status"; status: Status }
  /** The worker holds this lock for as long as it lives. */
  | { kind: "alive"; lock: string }
  | { kind: "stored" }
  /** It could not start, or Python has crashed. The message is for the person. */
  | { kind: "failure"; message: string; mayPass: boolean };
