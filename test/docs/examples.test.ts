import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProblems, loadGraphFile } from '../../engine/graphFile.ts';
import { registry } from '../../engine/registry.ts';
import { serialiseDocument } from '../../graph-runtime/document/serialise.ts';
import { packageRoot } from '../../graph-runtime/packageRoot.ts';

const examples = join(packageRoot, 'examples');
const names = readdirSync(examples).flatMap((file) => /^(.*)\.talus$/.exec(file)?.[1] ?? []);

test.each(names)('the example %s is valid, has a picture, and stands as the editor would save it', async (name) => {
  const path = join(examples, `${name}.talus`);
  const { document, folder } = loadGraphFile(path);
  expect(findProblems(document, folder, registry)).toEqual([]);
  await expect(serialiseDocument(document)).toMatchFileSnapshot(path);
  expect(document).toMatchObject({ title: expect.any(String), description: expect.any(String) });
  expect(existsSync(join(examples, 'thumbnails', `${name}.png`))).toBe(true);
});
