/** Wires the stages of an import: headers, blocks, a survey, and a fill only if the survey finds voids. */

import type { Setting } from '../../formats/importing/layOnMap.ts';
import type { Layout } from '../../formats/importing/layout.ts';
import { type Meaning, NO_RANGE } from '../../formats/importing/meaning.ts';
import { formatOf } from '../../formats/importing/sources.ts';
import { type Survey, undeclaredVoid } from '../../formats/importing/survey.ts';
import type { ReadOptions } from '../../formats/raster/raster.ts';
import { counted } from '../../graph-runtime/data/countText.ts';
import type { FieldInfo } from '../../graph-runtime/data/field.ts';
import type { InputFile } from '../../graph-runtime/data/inputFile.ts';
import { centredLattice, type Lattice, levelThatFits, sampleCount } from '../../graph-runtime/data/lattice.ts';
import { limits } from '../../graph-runtime/limits.ts';
import type { Vector2 } from '../../graph-runtime/maths/vector.ts';
import type { Field, Planner } from '../../graph-runtime/node/plan.ts';
import { findSources, listArchive } from './importSources.ts';
import { blendFill, decodeWhole, fillWhole, readBlock, readLayout, surveyField } from './importStages.ts';

export interface ImportRequest {
  readonly file: InputFile;
  readonly pattern: string;
  readonly spacing: Vector2 | null;
  readonly options: ReadOptions;
  readonly meaning: Meaning;
  readonly setting?: Omit<Setting, 'over'>;
  /** A field to lay the file over: by the map where both have a place on it, and otherwise from corner to corner. */
  readonly over?: FieldInfo;
}

export const importStages = [listArchive, readLayout, decodeWhole, readBlock, surveyField, fillWhole, blendFill];

/** The most samples a side that voids are filled at in one piece. */
const FILL_SIDE = 2049;
const BLEND_PASSES = 16;
/** For a file that declares none, and is not searched for them. */
const USUAL_VOIDS = [-32768, -9999];

export async function planLayout(request: ImportRequest, plan: Planner) {
  const { file, pattern, spacing, meaning, setting, over } = request;
  const sources = await findSources(file, pattern, plan);
  const options = formatOf(sources[0].name).needsSpacing ? { ...request.options, spacing } : request.options;
  const field = over?.georeference && { georeference: over.georeference, lattice: over.lattice };
  const job = { sources, options, meaning, setting: field ? { over: field } : { ...setting } };
  return { sources, options, layout: await plan.once(readLayout, {}, job).get('layout').peek() };
}

function stretchedOver({ columns, rows }: Layout, lattice: Lattice): Lattice {
  const width = (lattice.columns - 1) * lattice.spacingX;
  const depth = (lattice.rows - 1) * lattice.spacingZ;
  const centre = [lattice.originX + width / 2, lattice.originZ + depth / 2] as const;
  return centredLattice(columns, rows, [width / (columns - 1), depth / (rows - 1)], centre);
}

function latticeOf(layout: Layout, { file, spacing, options, over }: ImportRequest, plan: Planner): Lattice {
  const { columns, rows, lattice } = layout;
  if (columns < 2 || rows < 2) throw new Error(`"${file.name}" is ${columns} x ${rows}; a field is at least 2 x 2.`);
  if (layout.needs.length > 0) throw new Error(`"${file.name}" ${layout.needs.join('. It ')}.`);
  if (over && !layout.joined) return stretchedOver(layout, over.lattice);
  // A plain picture has no true scale to get wrong.
  if (!lattice && !spacing)
    plan.warn(`"${file.name}" does not say how far apart its samples are; 1 m was assumed. Set \`spacing\`.`);
  if (!lattice) return centredLattice(columns, rows, spacing ?? [1, 1]);
  if (spacing && !options.spacing) plan.warn(`"${file.name}" gives its own spacing, so \`spacing\` is not used.`);
  return lattice;
}

/** The figures of an import, and what looks wrong with its values. */
function report(
  survey: Survey,
  { columns, rows, tiles }: Layout,
  { file, meaning }: ImportRequest,
  plan: Planner,
): void {
  const warn = (message: string): void => plan.warn(`"${file.name}" ${message}`);
  plan.inform('samples', `${columns} x ${rows}`);
  plan.inform('minHeight', survey.lowest.value);
  plan.inform('maxHeight', -survey.highest.value);
  plan.inform('voids', survey.voids);
  const { heightRange } = meaning;
  const span = -survey.highest.value - survey.lowest.value;
  if (heightRange && tiles[0].scale === heightRange[1] - heightRange[0] && span > 2 * Math.abs(tiles[0].scale)) {
    warn('holds values far beyond 0 to 1, which may be heights already. Unset `heightRange` to keep them.');
  }
  const suspect = undeclaredVoid(survey, tiles[0].scale, tiles[0].offset);
  if (suspect) {
    const [mark, count] = suspect;
    warn(
      `has ${counted(count, 'sample')} of ${mark}, which look like undeclared voids. Set \`voidValue\` to ${mark} to fill them.`,
    );
  }
}

function withVoidsFilled(holed: Field, fallback: number, plan: Planner): Field {
  const level = levelThatFits(holed.lattice, FILL_SIDE);
  const whole = plan.once(fillWhole, { field: holed.atLevel(level) }, { fallback }).get('filled');
  const fill = plan.fromWhole({ kind: holed.kind, lattice: holed.lattice, layers: ['height'] }, whole);
  // A fill that was made at full detail meets the rims already.
  const passes = level === 0 ? 0 : BLEND_PASSES;
  const reach = { margin: passes, outside: 'clamp' } as const;
  const inputs = { in: { field: holed, ...reach }, fill: { field: fill, ...reach } };
  return holed.withLayers(plan.blocks(blendFill, { like: holed, writes: ['height'], inputs, args: { passes } }));
}

/** Floats that stay near 0 to 1 are shades, whose heights only the user knows. */
function areShades({ lowest, highest }: Survey, { white }: Layout, { heightRange, heightUnit }: Meaning): boolean {
  const [least, most] = [lowest.value, -highest.value];
  return white === 1 && !heightRange && heightUnit === 'auto' && least >= -2 && most <= 2 && most > least;
}

/**
 * Gives the layers `height` and `void`: on the file's own lattice, or on that of `over` where the map places it. Voids
 * are filled, except in a mask or over a field, where they are 0.
 */
export async function planImport(request: ImportRequest, plan: Planner): Promise<Field> {
  const { file, meaning, over } = request;
  const { sources, options, layout } = await planLayout(request, plan);
  for (const message of layout.warnings) plan.warn(`"${file.name}" ${message}`);
  const { columns, rows, georeference, white } = layout;
  const lattice = latticeOf(layout, { ...request, options }, plan);
  if (layout.tiles.length === 0) {
    throw new Error(
      `"${file.name}" lies outside the terrain on the map. Check its \`system\`, or set \`place\` to centred.`,
    );
  }
  // Too large to pass over first: a crop of it should read only what it keeps.
  const isVast = sampleCount(lattice) > limits.wholeSamples;
  const isPatch = over !== undefined && layout.joined;
  const tiles = layout.tiles.map((tile) =>
    isVast && meaning.isHeight && tile.voidValues.length === 0 ? { ...tile, voidValues: USUAL_VOIDS } : tile,
  );
  const field = plan.blocks(readBlock, {
    like: { kind: 'heightField', lattice, georeference },
    writes: ['height', 'void'],
    inputs: { stored: layout.whole ? plan.once(decodeWhole, {}, { sources, options }).get('stored') : undefined },
    args: { sources, options, columns, rows, tiles, fills: isVast && meaning.isHeight && !isPatch },
  });
  const surveyed = () => plan.once(surveyField, { field }, null).get('survey').peek();
  const again = (changes: Partial<Meaning>) => planImport({ ...request, meaning: { ...meaning, ...changes } }, plan);
  if (isVast) {
    plan.inform('samples', `${columns} x ${rows}`);
    return field;
  }
  if (!meaning.isHeight) {
    // A GIS burns 1, not white, into a mask of bytes.
    if (!georeference || !white || white === 1 || meaning.heightRange) return field;
    return -(await surveyed()).highest.value * white < 1.5 ? again({ heightRange: [0, white] }) : field;
  }

  const survey = await surveyed();
  if (survey.voids === sampleCount(lattice))
    throw new Error(`"${file.name}" holds no heights: every sample is a void.`);
  const [mark = 0] = undeclaredVoid(survey, tiles[0].scale, tiles[0].offset) ?? [];
  // Only a negative mark is sure: 0 may be the sea, and 65535 the top of an image's range.
  if (mark < 0 && meaning.voidValue === null) {
    plan.inform('void value', mark);
    return again({ voidValue: mark });
  }
  if (areShades(survey, layout, meaning)) plan.warn(`"${file.name}" ${NO_RANGE}`);
  report(survey, layout, request, plan);
  if (survey.voids === 0 || isPatch) return field;
  const voids = counted(survey.voids, 'void');
  plan.warn(`"${file.name}" has ${voids}, filled from the ground around and marked in the layer \`void\`.`);
  return withVoidsFilled(field, survey.lowest.value, plan);
}
