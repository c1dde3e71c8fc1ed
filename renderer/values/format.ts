export const formatSpacing = (metres: number): string => `${Number(metres.toPrecision(4))} m`;

/** The shortest decimal that reads back as the same float32. */
export function formatExactly(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(9)));
}

/** With a fixed number of decimals, so that a column lines up, but never so that a small value looks like 0. */
export function formatFloat(value: number): string {
  const size = Math.abs(value);
  return size > 0 && (size < 0.001 || size >= 1e7) ? value.toExponential(2) : value.toFixed(3);
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** An estimate, which has no use for fractions of a second. */
export function formatTimeLeft(ms: number): string {
  const seconds = Math.max(Math.round(ms / 1000), 1);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 3570 ? `${Math.round(seconds / 60)} min` : formatDuration(Math.round(seconds / 60) * 60_000);
}

/** The greatest of 1, 2 and 5 times a power of ten that is at most `most`. */
export function roundStep(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((step) => step * power <= most) ?? 1);
}

export function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value * 10) / 10 : Number(value.toPrecision(4)));
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

export const formatTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
