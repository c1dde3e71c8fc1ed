import { runTalus, saveGraph } from './cook.ts';
import { contentsOf } from './folders.ts';
import { scratchFolder } from './scratch.ts';

/** 4 x 4 eroded tiles. `code` runs on every sample after the erosion. */
export function smallWorld(code = '') {
  const tiles = { tileSize: 129, target: 'unity', heightRange: [-500, 500] };
  return {
    flat: { type: 'heightField', params: { size: [2048, 2048], spacing: 4 } },
    hills: { type: 'noise', inputs: { in: 'flat' }, params: { amplitude: 150, featureSize: 900 } },
    eroded: { type: 'erode', inputs: { in: 'hills' }, params: { valleySize: 256 } },
    script: { type: 'wrangle', inputs: { in: 'eroded' }, params: { code } },
    save: { type: 'exportTiles', inputs: { in: 'script' }, params: tiles },
  };
}

let unbroken: Record<string, string> | undefined;

/** The files of one plain run of `smallWorld`. */
export function smallWorldFiles() {
  if (unbroken) return unbroken;
  const out = scratchFolder();
  const { status, stderr } = runTalus(['cook', saveGraph(scratchFolder(), smallWorld()), '--out', out, '--no-cache']);
  if (status !== 0) throw new Error(stderr);
  unbroken = contentsOf(out);
  return unbroken;
}

/** Changes nothing, but takes a good moment over one sample in the south-east, so that a run can be caught half done. */
export const DAWDLE = `if (@P.x == 900 && @P.z == 900) {
  float sum = 0;
  for (int turn = 0; turn < 20000000; turn++) sum += sin(turn);
  if (sum > 1e9) @height = 0;
}`;
