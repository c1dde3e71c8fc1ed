import { expect, test } from 'vitest';
import { search } from '../../../renderer/controls/search.ts';

const ITEMS = [
  { title: 'importHeightField' },
  { title: 'heightField' },
  { title: 'limitSlope', keywords: ['grade'] },
  { title: 'carve', detail: 'Cuts a graded path into the ground.' },
];

test.each([
  ['height field', ['heightField', 'importHeightField']],
  ['ihf', ['importHeightField']],
  ['grade', ['limitSlope', 'carve']],
  ['slope ground', []],
])('"%s" finds %o', (query, titles) => {
  expect(search(ITEMS, query).map((item) => item.title)).toEqual(titles);
});
