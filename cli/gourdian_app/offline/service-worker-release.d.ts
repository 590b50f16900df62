/** `.ci/build-app` puts this at the top of service-worker.js. */
declare const RELEASE: {
  /** index.html. It is not downloaded again, since by then the site's might be another release's. */
  page: string;
  /** The SHA-256 of every other file, by its path from the site's root. */
  files: Record<string, string>;
};
