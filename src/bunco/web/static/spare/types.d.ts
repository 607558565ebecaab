/** What the service worker keeps. See shared/spare_copy.py. */
declare const OFFLINE: { folder: string; page: string; files: string[] };

/** A night as the host's page last showed it. `round` is in words, such as "during game 1, round 2". */
interface NightShown {
  code: string;
  revision: string;
  title: string;
  round: string;
}

/** The night's file, which is at least as new as that. `at` is when it was asked for, by this device's clock. */
interface SpareCopy extends NightShown {
  at: number;
  name: string;
  data: ArrayBuffer;
}
