/** What is inside a `roots` node. */
import type { GraphNode } from '../../graph-runtime/document/types.ts';
import { asChapters, inputNamed, linked, outputNamed, wrangle } from './network.ts';
import { skinningChapter, skinningNodes } from './skinning.ts';

const AIM = `
  // Rays go against up. The offset turns them all about the curve, and then each point's rot turns its own.
  @up = qrotate(quaternion(radians(chf("rotationOffset")), @tangent), @up);
  if (length(p@rot) > 0.01) @up = qrotate(p@rot, @up);
  v@side = normalize(cross(@tangent, @up));
  i@root = 0;`;

const MAIN_ROOT = `
  float strength = chramp("noiseRamp", @progress);
  float along = @distance / chf("elementSize");
  float variation = rand(chi("seed"), @primnum) * 100;
  float across = fbm(set(along, variation, 0.5), 3, 0.45) * chf("horizontalNoise") * strength;
  float rise = fbm(set(along, variation, 10.5), 2) * chf("verticalNoise") * strength;
  @P += v@side * across + @up * rise;
  // On a surface, rising makes an arch.
  f@hover = max(rise, 0);
  float knots = fbm(set(@distance / chf("radius") / 4, variation, 20.5), 2);
  f@radius = chf("radius") * max(chramp("radiusRamp", @progress), 0.01) * (1 + chf("knots") * knots);`;

const SUB_ROOT = `
  // A copy of the main root's path, which leaves it for a lane of its own.
  i@root = chi("index") + 1;
  vector dice = rand(set(i@root, @primnum, chi("seed")));
  float variation = dice.z * 100;
  float share = lerp(chf("shortest"), 1, dice.x);
  if (@progress > share && @ptnum > primpoint(0, @primnum, 1)) removepoint(0, @ptnum);
  float own = min(@progress / share, 1);

  // Sides alternate, and steps of the golden ratio fill them evenly however many roots there are.
  float lane = (i@root % 2 * 2 - 1) * lerp(0.15, 1, frac(i@root * 0.618034 + rand(chi("seed"))));
  float apart = lane * (chf("radius") * 1.5 + chf("spread") * chramp("spreadRamp", own));
  float strength = chramp("subNoiseRamp", own);
  float along = @distance / chf("subElementSize");
  float across = fbm(set(along, variation, 0.5), 3, 0.5) * chf("subHorizontalNoise") * strength;
  float rise = fbm(set(along, variation, 10.5), 2) * chf("subVerticalNoise") * strength;
  @P += v@side * (apart + across) + @up * rise;
  f@hover = max(rise, 0);

  // The shorter, the thinner.
  float thickest = chf("subRadius") * lerp(0.6, 1, dice.y) * sqrt(share);
  float knots = fbm(set(@distance / thickest / 5, variation, 20.5), 2);
  f@radius = thickest * max(chramp("subRadiusRamp", own), 0.01) * (1 + chf("knots") * knots);`;

const ARROWS = `
  // An arrow for each ray, a few points apart.
  removeprim(0, @primnum, 1);
  int points[] = primpoints(0, @primnum);
  float size = chf("radius") * 4;
  for (int i = 0; i < len(points); i += max(int(size / 2 / chf("step")), 1)) {
    vector tip = point(0, "P", points[i]);
    vector up = point(0, "up", points[i]) * size;
    vector barb = point(0, "tangent", points[i]) * size / 10;
    // It stands above the curve, where the roots do not hide it.
    tip += up * 0.75;
    addprim(0, "polyline", addpoint(0, tip + up), addpoint(0, tip));
    addprim(0, "polyline", addpoint(0, tip + up / 4 + barb), addpoint(0, tip), addpoint(0, tip + up / 4 - barb));
  }`;

function draped(inputs: Readonly<Record<string, string>>): GraphNode {
  const reach = { expr: 'snap ? reach : 0' };
  return { type: 'drape', inputs, params: { reach, ...linked('step', 'climb', 'sink', 'stiffness') } };
}

const onePass = asChapters(
  {
    path: inputNamed('in1'),
    surface: inputNamed('surface'),
    previous: inputNamed('previous'),
    subRoot: wrangle(['path'], SUB_ROOT),
    laid: draped({ in: 'subRoot', surface: 'surface', earlier: 'previous' }),
    joined: { type: 'merge', inputs: { in: ['previous', 'laid'] } },
    out: outputNamed('out', 'joined'),
  },
  [
    {
      title: 'One sub-root is laid on the scene and on all the roots before it, and joins them',
      rows: [
        ['path', 'subRoot', 'laid', 'joined', 'out'],
        ['', 'surface'],
        ['', 'previous'],
      ],
    },
  ],
);

export const rootsNetwork = asChapters(
  {
    curve: inputNamed('in'),
    even: {
      type: 'resample',
      inputs: { in: 'curve' },
      params: { length: { expr: 'step' }, smooth: true, smoothing: 'throughPoints' },
    },
    measured: { type: 'curveProgress', inputs: { in: 'even' }, params: { distance: 'distance' } },
    frames: { type: 'polyFrame', inputs: { in: 'measured' }, params: { normal: 'up', ...linked('frame') } },
    aimed: wrangle(['frames'], AIM),

    surface: inputNamed('surface'),
    mainRoot: wrangle(['aimed'], MAIN_ROOT),
    mainLaid: draped({ in: 'mainRoot', surface: 'surface' }),
    subRoots: {
      type: 'forEach',
      inputs: { in: 'mainLaid', in1: 'mainRoot', surface: 'surface' },
      params: { over: 'count', count: { expr: 'subRoots' }, gather: 'feedback' },
      graph: onePass,
    },
    spines: { type: 'curveProgress', inputs: { in: 'subRoots' }, params: { distance: 'distance' } },

    ...skinningNodes,

    arrows: wrangle(['aimed'], ARROWS, 'primitives'),
    bareArrows: { type: 'attributeDelete', inputs: { in: 'arrows' }, params: { attributes: '*' } },
    blueArrows: wrangle(['bareArrows'], '@Cd = {0.1, 0.7, 1};'),
    withArrows: { type: 'merge', inputs: { in: ['mesh', 'blueArrows'] } },
    shown: { type: 'switch', inputs: { in: ['mesh', 'withArrows'] }, params: { index: { expr: 'showRays ? 1 : 0' } } },
    out: outputNamed('out', 'shown'),
    spinesOut: outputNamed('spines', 'spines'),
  },
  [
    { title: 'Find the curve’s own down', rows: [['curve', 'even', 'measured', 'frames', 'aimed']] },
    {
      title: 'Lay the main root, then each sub-root on top',
      rows: [['mainRoot', 'mainLaid', 'subRoots', 'spines', 'spinesOut'], ['surface']],
    },
    skinningChapter,
    {
      title: 'Draw the rays, if asked',
      rows: [
        ['arrows', 'bareArrows', 'blueArrows'],
        ['', '', 'withArrows', 'shown', 'out'],
      ],
    },
  ],
);
