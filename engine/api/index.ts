/** What the command line uses of the engine. */

export type { Cook, CookReport, NodeReport, Progress, Runtime, Shard } from '../../graph-runtime/api/cook.ts';
export { assertTarget } from '../../graph-runtime/cook/openCook.ts';
export { counted } from '../../graph-runtime/data/countText.ts';
export type { Graph, TalusDocument } from '../../graph-runtime/data/graph.ts';
export { withBuiltInGraphs } from '../../graph-runtime/document/builtIn.ts';
export type { Problem } from '../../graph-runtime/document/check.ts';
export { parseDocument } from '../../graph-runtime/document/parse.ts';
export { withSettingText } from '../../graph-runtime/document/setting.ts';
export { Cancelled, messageOf, suggest } from '../../graph-runtime/errors.ts';
export { messageWithCap } from '../../graph-runtime/memory/shortage.ts';
export type { NodeType } from '../../graph-runtime/node/defineNode.ts';
export { describeParam, describePort } from '../../graph-runtime/node/describe.ts';
export type { Registry } from '../../graph-runtime/node/registry.ts';
export { packageRoot } from '../../graph-runtime/packageRoot.ts';
export { problemsOf } from '../../graph-runtime/publish/judge.ts';
export { createEngine, type EngineOptions, identityOf, version } from '../createEngine.ts';
export { type GraphFile, loadGraphFile, readGraphText } from '../graphs/graphFile.ts';
export { findProblems } from '../graphs/problems.ts';
export { suggestNode } from '../guide/guide.ts';
export { chosenModules, loadNodeSet, type NodeSet, sourcePathsOf } from '../nodeSet.ts';
export { withPreset } from '../presets/withPresets.ts';
