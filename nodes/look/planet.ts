import { param } from '../../graph-runtime/node/param.ts';
import { defineLook } from './defineLook.ts';

export const planet = defineLook({
  type: 'planet',
  summary: 'Shows a volume or a mesh as a planet in space, where down is towards the centre.',
  help: 'The other look nodes measure heights from this sphere, and walk mode takes its gravity from it.',
  keywords: ['gravity', 'globe', 'space', 'stars', 'walk'],
  params: {
    centre: param.vector3({ default: [0, 0, 0], unit: 'metres', help: 'Where things fall towards.' }),
    radius: param.length({ default: 100, above: 0, soft: [10, 1000], help: 'From the centre to height zero.' }),
    gravity: param.float({ default: 9.8, min: 0.5, max: 100, soft: [1, 25], help: 'For walking, in m/s².' }),
    stars: param.fraction({ default: 0.6, help: 'How bright the stars are.' }),
  },
});
