/** A graph may come from anyone, so nothing outside Talus is run or overwritten without a yes for that very run. */
import type { CookRequest } from '../../engine/protocol/cook.ts';
import type { Graph, Json } from '../../graph-runtime/document/types.ts';
import { Button } from '../controls/Button.tsx';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { livePaths, nodeAt, upstreamOf } from '../inspect/inspected.ts';
import { getCatalogue } from '../state/engine.ts';
import { openRemoteCook } from '../state/remoteCook.ts';

interface Action {
  readonly path: string;
  readonly type: string;
  readonly values: Readonly<Record<string, Json>>;
}

/** The nodes that need consent among `nodes`, what feeds them and what they hold; or in the whole graph. */
export function needingConsent(graph: Graph, nodes?: readonly string[]): string[] {
  const reached = nodes?.flatMap((path) => upstreamOf(graph, path.split('/')[0]));
  return livePaths(graph).filter((path) => {
    const { type = '', version } = nodeAt(graph, path) ?? {};
    return getCatalogue().find(type, version)?.needsConsent && (reached?.includes(path.split('/')[0]) ?? true);
  });
}

async function actionsOf(request: CookRequest, paths: readonly string[]): Promise<Action[]> {
  const cook = openRemoteCook(request);
  const describe = async (path: string) => {
    const { type = '', params } = nodeAt(request.graph, path) ?? {};
    // An expression that differs from pass to pass of a loop has no one value, and is shown as it is written.
    return { path, type, values: { ...params, ...(await cook.values(path)) } };
  };
  return Promise.all(paths.map(describe)).finally(cook.close);
}

/** Every value is in quotes, so that where an argument ends cannot be disguised. */
function ActionRow({ path, type, values }: Action) {
  const isSet = ([, value]: [string, Json]) => value !== '' && value !== null && JSON.stringify(value) !== '[]';
  return (
    <li>
      <strong>{path}</strong> <span className="muted">{type}</span>
      <dl>
        {Object.entries(values)
          .filter(isSet)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{JSON.stringify(value)}</dd>
            </div>
          ))}
      </dl>
    </li>
  );
}

export async function askConsent(request: CookRequest, paths: readonly string[]): Promise<boolean> {
  const actions = await actionsOf(request, paths);
  const answer = await showDialog<boolean>((close) => (
    <Dialog
      title="Run these commands?"
      className="consent-dialog"
      onClose={close}
      footer={
        <>
          <Button data-autofocus onClick={() => close()}>
            Cancel
          </Button>
          <Button tone="primary" onClick={() => close(true)}>
            Run them this time
          </Button>
        </>
      }
    >
      <p className="muted">
        This export runs programs or copies files, with your rights. Go on only if you trust the graph.
      </p>
      <ul>
        {actions.map((action) => (
          <ActionRow key={action.path} {...action} />
        ))}
      </ul>
    </Dialog>
  ));
  return answer === true;
}
