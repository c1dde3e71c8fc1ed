import { useContext, useMemo } from 'react';
import { isExpression, own } from '../../../../graph-runtime/data/json.ts';
import { withEntry } from '../../../../graph-runtime/document/edits/records.ts';
import { specOfChannel } from '../../../../graph-runtime/document/params.ts';
import { channelsOf, isLink } from '../../../../graph-runtime/language/channels.ts';
import { Button } from '../../../controls/Button.tsx';
import { pathOf } from '../../../state/document.ts';
import { asRecord, asText, savedOr } from '../../../values/params.ts';
import type { ControlProps } from './control.ts';
import { useNodeValues } from './evaluating.ts';
import { makeChannels } from './makeChannels.ts';
import { ParamRow } from './ParamRow.tsx';
import { promoteItems } from './promoting.ts';
import { ShownNode, useShownNode } from './surroundings.ts';

/** The parameters that a node's code asks for. Values that it no longer asks for are kept, in case it does again. */
export function ChannelsControl({ param, value, onChange }: ControlProps<'channels'> & { param: string }) {
  const name = useContext(ShownNode);
  const node = useShownNode((shown) => shown);
  const specs = Object.entries(useShownNode((_, type) => type?.params) ?? {});
  const sources = specs.filter(([, spec]) => spec.kind === 'code');
  const evaluated = useNodeValues(
    pathOf(name),
    sources.some(([key]) => isExpression(own(node?.params, key))),
  );
  const code = sources.map(([key, spec]) => asText(own(evaluated, key) ?? savedOr(node?.params, key, spec))).join('\n');
  const called = useMemo(() => channelsOf(code).map((channel) => ({ channel, spec: specOfChannel(channel) })), [code]);
  const values = asRecord(value);
  const rows = called.filter(({ channel }) => !isLink(channel.name, values));
  if (rows.length === 0)
    return <p className="param-hint">Call chf, chi, chv, chs or chramp in the code, and a parameter appears here.</p>;
  const unmade = rows
    .map(({ channel }) => channel)
    .filter((channel) => !channel.hasDefault && own(values, channel.name) === undefined);
  return (
    <>
      {rows.map(({ channel: { name: channel, hasDefault }, spec }) => (
        <ParamRow
          key={channel}
          name={channel}
          spec={spec}
          saved={own(values, channel)}
          onSave={(saved) => onChange(withEntry(values, channel, saved ?? (hasDefault ? undefined : spec.default)))}
          items={(current) => promoteItems({ node: name, param, channel, spec }, current)}
        />
      ))}
      {unmade.length > 1 && (
        <Button onClick={() => makeChannels(name, unmade)}>Make all {unmade.length} channels</Button>
      )}
    </>
  );
}
