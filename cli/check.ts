import { findProblems, loadGraphFile, messageOf, type Problem, registry } from '../engine/index.ts';
import { applySettings, UsageError } from './flags.ts';

export const problemLine = (file: string, { node, message }: Problem): string =>
  `${[file, node].filter(Boolean).join(': ')}: ${message}`;

function problemsOf(file: string, settings: readonly string[] | undefined): { problems: Problem[]; lines: string[] } {
  try {
    const { document, folder } = loadGraphFile(file);
    const problems = findProblems(applySettings(document, settings), folder, registry);
    return { problems, lines: problems.map((problem) => problemLine(file, problem)) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { problems: [{ node: '', message: messageOf(error) }], lines: [messageOf(error)] };
  }
}

export function checkCommand(file: string, flags: { set?: string[]; json?: boolean }): void {
  const { problems, lines } = problemsOf(file, flags.set);
  for (const line of lines) console.error(`error: ${line}`);
  if (problems.length === 0) console.error(`${file}: no problems found.`);
  if (flags.json) console.log(JSON.stringify({ ok: problems.length === 0, problems }, null, 2));
  process.exitCode = problems.length === 0 ? 0 : 1;
}
