/** Ports and parameters in a few words, for `talus nodes` and the node reference. */
import type { ParamSpec } from './param.ts';
import type { PortSpec } from './port.ts';

export function describePort({ kinds, sameAs, optional, many }: PortSpec): string {
  const takes = sameAs ? `as ${sameAs}` : kinds.join(' or ');
  return [takes, optional && 'optional', many && 'any number'].filter(Boolean).join(', ');
}

function describeForm(spec: ParamSpec): string {
  switch (spec.kind) {
    case 'choice':
      return spec.options.join(' | ');
    case 'vector':
      return `[${spec.components.join(', ')}]`;
    case 'spacing':
      return 'number or [x, z]';
    case 'rows':
      return `list of [${spec.components.join(', ')}]`;
    case 'list':
      return `list of { ${Object.keys(spec.item).join(', ')} }`;
    case 'name':
      return spec.of;
    case 'code':
      return spec.language;
    case 'inputFile':
    case 'outputFile':
      return spec.extensions.length > 0 ? `file: ${spec.extensions.join(' ')}` : 'path';
    default:
      return spec.kind;
  }
}

function describeRange({ min, above, max }: { min?: number; above?: number; max?: number }): string {
  // The bounds of a seed are those of its type.
  if (max !== undefined && max >= 2 ** 31 - 1) return '';
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  const bounds = [
    min !== undefined && `from ${min}`,
    above !== undefined && `above ${above}`,
    max !== undefined && `up to ${max}`,
  ];
  return bounds.filter(Boolean).join(', ');
}

export function describeParam(spec: ParamSpec): { form: string; initial: string } {
  const unit = 'unit' in spec && (spec.unit === 'slope' ? 'degrees' : spec.unit);
  const form = [describeForm(spec), unit, describeRange(spec as object)].filter(Boolean).join(', ');
  const initial = spec.default === null ? 'not set' : JSON.stringify(spec.default).replaceAll(',', ', ');
  return { form, initial: initial.length > 48 ? `${initial.slice(0, 45)}...` : initial };
}
