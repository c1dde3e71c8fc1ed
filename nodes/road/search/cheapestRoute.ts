/**
 * A* over samples and headings. Every zigzag up an even slope is as long as any other, so only a price on turning makes
 * a few long switchbacks win. A state is a sample and a point of the compass: it goes on by the moves of that eighth of
 * the circle, or turns on the spot to the next eighth. So each move is still tried only once from each sample.
 */
import { hypot } from '../../../graph-runtime/maths/elementary.ts';
import type { Site } from '../site.ts';
import { BucketQueue } from './BucketQueue.ts';
import { type Move, moveCost, movesOn } from './moves.ts';
import { forEachLanding, type Limits } from './spans.ts';

export interface Rules extends Limits {
  readonly directions: number;
  /** Of turning by an eighth of a circle. At 0, headings are not told apart. */
  readonly turnCost: number;
}

export interface Route {
  /** From one of the starts to the goal. */
  readonly samples: number[];
  readonly cost: number;
}

/** How a state was reached, when not by the move of that number. */
const [TURNED_RIGHT, TURNED_LEFT, SPANNED, STARTED] = [252, 253, 254, 255];
/** Every cost is kept this much too high, so that memory that was never touched reads as not reached. */
const HEAD_START = 1;
const BUCKETS_PER_CELL = 8;

class Search {
  readonly site: Site;
  readonly rules: Rules;
  readonly goal: number;
  readonly moves: readonly Move[];
  /** A state is its sample, shifted by this, plus its heading. */
  readonly shift: number;
  readonly totals: Float64Array;
  readonly arrivals: Uint8Array;
  readonly isOpen: Uint8Array;
  readonly spanStarts = new Map<number, number>();
  readonly queue: BucketQueue;
  private readonly goalColumn: number;
  private readonly goalRow: number;

  constructor(site: Site, rules: Rules, goal: number) {
    const { lattice, heights, cheapest } = site;
    this.site = site;
    this.rules = rules;
    this.goal = goal;
    this.moves = movesOn(lattice, rules.directions);
    this.shift = rules.turnCost > 0 ? 3 : 0;
    this.totals = new Float64Array(heights.length << this.shift);
    this.arrivals = new Uint8Array(this.totals.length);
    this.isOpen = new Uint8Array(this.totals.length);
    this.queue = new BucketQueue((cheapest * Math.min(lattice.spacingX, lattice.spacingZ)) / BUCKETS_PER_CELL);
    this.goalColumn = goal % lattice.columns;
    this.goalRow = Math.floor(goal / lattice.columns);
  }

  /** Takes a way to a state if it is the cheapest yet. No road is shorter than the straight line, or than its climb needs. */
  offer(state: number, total: number, arrival: number): boolean {
    const known = this.totals[state];
    if (known > 0 ? known <= total : total === Infinity) return false;
    this.totals[state] = total;
    this.arrivals[state] = arrival;
    this.isOpen[state] = 1;
    const { lattice, heights, cheapest } = this.site;
    const sample = state >> this.shift;
    const row = (sample / lattice.columns) | 0;
    const column = sample - row * lattice.columns;
    const straight = hypot((column - this.goalColumn) * lattice.spacingX, (row - this.goalRow) * lattice.spacingZ);
    const climbing = Math.abs(heights[sample] - heights[this.goal]) / this.rules.grade;
    this.queue.push(total + cheapest * Math.max(straight, climbing), state);
    return true;
  }

  expand(state: number): void {
    const { site, moves, shift, totals } = this;
    const { grade, tolerance, turnCost } = this.rules;
    const { heights, cheapest } = site;
    const { columns, rows } = site.lattice;
    const sample = state >> shift;
    const heading = state - (sample << shift);
    const row = (sample / columns) | 0;
    const column = sample - row * columns;
    const total = totals[state];
    const height = heights[sample];
    const count = moves.length >> shift;
    for (let index = heading * count; index < (heading + 1) * count; index++) {
      const move = moves[index];
      // A negative number, read as unsigned, is too large as well.
      if ((column + move.columns) >>> 0 >= columns || (row + move.rows) >>> 0 >= rows) continue;
      const rise = heights[sample + move.offset] - height;
      if (Math.abs(rise) > grade * move.length) {
        if (rise < 0 && move.crossings.length < 2 && site.nearWater?.[sample]) this.span(state, move);
        continue;
      }
      const next = state + (move.offset << shift);
      if (totals[next] > 0 && totals[next] <= total + cheapest * move.length) continue;
      this.offer(next, total + moveCost(site, sample, move, tolerance), index);
    }
    if (shift === 0) return;
    this.offer(turned(state, 1), total + turnCost, TURNED_RIGHT);
    this.offer(turned(state, -1), total + turnCost, TURNED_LEFT);
  }

  private span(state: number, move: Move): void {
    const sample = state >> this.shift;
    forEachLanding(this.site, sample, move, this.rules, (landing, cost) => {
      const next = state + ((landing - sample) << this.shift);
      if (this.offer(next, this.totals[state] + cost, SPANNED)) this.spanStarts.set(next, state);
    });
  }

  routeTo(end: number): Route {
    const samples = [this.goal];
    for (let state = end; this.arrivals[state] !== STARTED; ) {
      const arrival = this.arrivals[state];
      if (arrival === SPANNED) state = this.spanStarts.get(state) as number;
      else if (arrival >= TURNED_RIGHT) state = turned(state, arrival === TURNED_RIGHT ? -1 : 1);
      else state -= this.moves[arrival].offset << this.shift;
      if (state >> this.shift !== samples.at(-1)) samples.push(state >> this.shift);
    }
    return { samples: samples.reverse(), cost: this.totals[end] - HEAD_START };
  }
}

const turned = (state: number, eighths: number): number => (state & ~7) | ((state + eighths) & 7);

/** The cheapest way from any of `starts` to `goal`, if there is one. */
export function cheapestRoute(
  site: Site,
  rules: Rules,
  starts: readonly number[],
  goal: number,
  checkCancelled: () => void,
): Route | undefined {
  const search = new Search(site, rules, goal);
  const { queue, shift, totals, isOpen } = search;
  for (const start of starts) {
    for (let heading = 0; heading < 1 << shift; heading++)
      search.offer((start << shift) + heading, HEAD_START, STARTED);
  }
  let end = -1;
  let best = Infinity;
  for (let state = queue.pop(best), count = 0; state >= 0; state = queue.pop(best)) {
    if (!isOpen[state]) continue;
    isOpen[state] = 0;
    if ((count++ & 0xffff) === 0) checkCancelled();
    if (state >> shift !== goal) search.expand(state);
    else if (totals[state] < best) [end, best] = [state, totals[state]];
  }
  return end < 0 ? undefined : search.routeTo(end);
}
