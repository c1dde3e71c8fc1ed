/** Picking by hand into a group field. The viewport shows the node's input, and each pick rewrites the pattern. */
import { MousePointerClick } from 'lucide-react';
import { useEffect, useId, useRef } from 'react';
import type { Picks } from '../../../../graph-runtime/node/param.ts';
import { IconButton } from '../../../controls/Button.tsx';
import { clearPicked, pick, usePicked, usePickingFor } from '../../../state/picked.ts';
import type { RemoteResult } from '../../../state/remoteCook.ts';
import { useResult } from '../../../state/useResult.ts';
import { asText, savedOr } from '../../../values/params.ts';
import { elementsOf, type PickDomain, patternOf } from '../../../values/pickedPatterns.ts';
import { useOptions } from '../../../viewport/scene/options.ts';
import type { ControlProps } from './control.ts';
import { useInputPath, useShownNode } from './surroundings.ts';

const DOMAINS = ['point', 'edge', 'primitive'] as const;

const readGeometry = (result: RemoteResult, signal: AbortSignal) =>
  result.kind === 'geometry' ? result.read(signal) : undefined;

/** Undefined while the field's elements are of a kind that cannot be picked, such as corners. */
function useDomain(picks: Picks): PickDomain | undefined {
  const chosen = useShownNode((node, type) =>
    typeof picks === 'string' ? picks : asText(savedOr(node.params, picks.from, type?.params[picks.from])),
  );
  return DOMAINS.find((domain) => chosen?.startsWith(domain));
}

interface PickingProps {
  readonly field: string;
  readonly source: string;
  readonly domain: PickDomain;
  readonly pattern: string;
  onChange(pattern: string): void;
}

/** Picking lasts for as long as this is mounted. It draws nothing. */
function Picking({ field, source, domain, pattern, onChange }: PickingProps) {
  const geometry = useResult(source, readGeometry).value;
  const isFollowing = useRef(false);

  useEffect(() => {
    const tool = `${domain}s` as const;
    usePickingFor.setState({ field, source });
    useOptions.setState({ tool });
    const stop = useOptions.subscribe(
      (options) => options.tool === tool || usePickingFor.setState({ field: undefined }),
    );
    return () => {
      stop();
      clearPicked();
      if (usePickingFor.getState().field === field) usePickingFor.setState({ field: undefined });
      if (useOptions.getState().tool === tool) useOptions.setState({ tool: 'view' });
    };
  }, [field, source, domain]);

  // Undo and typing change the pattern too, and the picture follows.
  useEffect(() => {
    isFollowing.current = true;
    if (geometry) pick(source, domain, elementsOf(geometry, domain, pattern));
    isFollowing.current = false;
  }, [geometry, source, domain, pattern]);

  useEffect(
    () =>
      usePicked.subscribe((picked) => {
        if (isFollowing.current || !geometry || picked.target !== source || picked.domain !== domain) return;
        onChange(patternOf(geometry, domain, picked.elements));
      }),
    [geometry, source, domain, onChange],
  );
  return null;
}

export function PickButton({ spec, picks, value, onChange }: ControlProps<'name'> & { readonly picks: Picks }) {
  const [field, source, domain] = [useId(), useInputPath([spec.input, 0]), useDomain(picks)];
  const isPicking = usePickingFor((state) => state.field === field);
  if (source === undefined || domain === undefined) return null;
  return (
    <>
      <IconButton
        icon={MousePointerClick}
        label={`Pick its ${domain}s in the viewport`}
        aria-pressed={isPicking}
        onClick={() => usePickingFor.setState({ field: isPicking ? undefined : field, source })}
      />
      {isPicking && <Picking {...{ field, source, domain, onChange }} pattern={asText(value)} />}
    </>
  );
}
