export const formatCount = (count: number): string => count.toLocaleString('en-GB');

export const counted = (count: number, thing: string): string =>
  `${formatCount(count)} ${thing}${count === 1 ? '' : 's'}`;
