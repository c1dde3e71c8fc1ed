/**
 * The engine reads and writes the user's files, and any web page can send requests to a loopback port. So every
 * address starts with a secret token; the Host must be loopback, which defeats DNS rebinding; and a browser's Origin
 * must be the editor's own. The Host's port is left free, since an SSH tunnel may change it.
 */
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

export interface Admitted {
  /** What follows the token. */
  readonly route: string;
  readonly query: URLSearchParams;
}

export function admit({ headers, url = '' }: IncomingMessage, token: string): Admitted | undefined {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return undefined;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return undefined;
  const [, given = '', route = '', query] = /^\/([^/?]+)\/([^?]*)(\?.*)?$/.exec(url) ?? [];
  const [actual, expected] = [Buffer.from(given), Buffer.from(token)];
  if (actual.length !== expected.length || !timingSafeEqual(actual, expected)) return undefined;
  return { route, query: new URLSearchParams(query) };
}

// Inline styles are allowed because the code editor writes its own style sheet. Scripts never are.
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SAFETY_HEADERS = {
  'Content-Security-Policy': CONTENT_POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};
