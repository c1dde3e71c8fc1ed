/** The page may not compile code, so the engine works out whatever holds an expression. */

import { useEffect, useMemo, useState } from 'react';
import type { Evaluated } from '../../../../engine/protocol/cook.ts';
import { holdsExpression, type Json } from '../../../../graph-runtime/data/json.ts';
import { messageOf } from '../../../../graph-runtime/errors.ts';
import type { ParamSpec } from '../../../../graph-runtime/node/param.ts';
import { readParam } from '../../../../graph-runtime/node/readParam.ts';
import { useCook } from '../../../state/cook.ts';
import { useDocument } from '../../../state/document.ts';
import { engine } from '../../../state/engine.ts';

function readPlain(spec: ParamSpec, saved: Json): Evaluated {
  try {
    return { value: readParam(spec, saved) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** What a saved value comes to, or what is wrong with it. The last answer stands until the next arrives. */
export function useEvaluated(spec: ParamSpec, saved: Json, writtenIn?: readonly string[]): Evaluated {
  const path = useDocument((state) => writtenIn ?? state.path);
  const needsEngine = useMemo(() => holdsExpression(saved), [saved]);
  const question = needsEngine ? JSON.stringify({ path, spec, saved }) : undefined;
  const cook = useCook((state) => (needsEngine ? state.cook?.id : undefined));
  const [answer, setAnswer] = useState<Evaluated>({});
  useEffect(() => {
    if (cook === undefined || question === undefined)
      return setAnswer((old) => (Object.keys(old).length > 0 ? {} : old));
    // It fails only when a newer cook, or a restarted engine, is about to be asked.
    engine.call('cook.evaluate', { cook, ...JSON.parse(question) }).then(setAnswer, () => {});
  }, [cook, question]);
  return needsEngine ? answer : readPlain(spec, saved);
}

/** The evaluated parameters of the node at `path`, while `wanted`. */
export function useNodeValues(path: string, wanted: boolean): Readonly<Record<string, Json>> | undefined {
  const cook = useCook((state) => (wanted ? state.cook : undefined));
  const [values, setValues] = useState<Record<string, Json>>();
  useEffect(() => {
    cook?.values(path).then(setValues, () => {});
  }, [cook, path]);
  return wanted ? values : undefined;
}
