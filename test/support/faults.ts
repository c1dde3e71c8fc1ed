/** Words that mean a message came from a slip in the code, and was not written for the user. */
export const PROGRAMMING_FAULT =
  /undefined|NaN|Infinity|∞|\[object |Cannot (read|set) prop|is not a function|is not iterable|out of bounds|outside the bounds|Invalid (typed )?array|Invalid string length|allocation failed|maximum size|call stack|unreachable|\n\s+at /;
