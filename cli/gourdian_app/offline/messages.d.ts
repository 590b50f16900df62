/** What the page and its worker say to each other. */

export type ToWorker =
  | { kind: "request"; id: number; action: string; body: string }
  | { kind: "abort"; id: number }
  | { kind: "visibility"; isHidden: boolean };

export type ToPage =
  | { kind: "update" | "answer"; id: number; json: string }
  /** How much of the engine has been downloaded. */
  | { kind: "progress"; fraction: number }
  | { kind: "ready" }
  /** The worker holds this lock for as long as it lives. */
  | { kind: "alive"; lock: string }
  | { kind: "weights"; isDownloading: boolean }
  | { kind: "stored" }
  /** It could not start, or Python has crashed. The message is for the person. */
  | { kind: "failure"; message: string; mayPass: boolean };
