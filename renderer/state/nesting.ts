export { cooksAlike, graphAt, sameJson, updateGraphAt } from '../../graph-runtime/document/nesting.ts';
