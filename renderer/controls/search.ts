export interface Searchable {
  readonly title: string;
  /** A second line. */
  readonly detail?: string;
  readonly keywords?: readonly string[];
}

function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return spaced.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/** 0 for no match. A title counts for more than a keyword, and a keyword for more than the detail. */
function scoreTerm(term: string, { title, detail = '', keywords = [] }: Searchable): number {
  const words = wordsOf(title);
  const starts = (word: string) => word.startsWith(term);
  const initials = words.map((word) => word[0]).join('');
  const tests = [
    wordsOf(detail).some(starts),
    keywords.flatMap(wordsOf).some(starts),
    words.join('').includes(term),
    initials.startsWith(term),
    words.some(starts),
    words.join('').startsWith(term),
  ];
  return tests.lastIndexOf(true) + 1;
}

/** The items that match every word of the query, best first. */
export function search<Item extends Searchable>(items: readonly Item[], query: string): readonly Item[] {
  const terms = wordsOf(query);
  if (terms.length === 0) return items;
  const scored = items.flatMap((item) => {
    const scores = terms.map((term) => scoreTerm(term, item));
    const exact = wordsOf(item.title).join('') === terms.join('') ? 100 : 0;
    return scores.includes(0) ? [] : [{ item, score: scores.reduce((sum, score) => sum + score, exact) }];
  });
  return scored.sort((a, b) => b.score - a.score || a.item.title.length - b.item.title.length).map(({ item }) => item);
}
