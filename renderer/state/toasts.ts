import { create } from 'zustand';
import { messageOf } from '../../graph-runtime/errors.ts';

export interface Toast {
  readonly message: string;
  readonly tone?: 'plain' | 'success' | 'error';
  readonly action?: { readonly title: string; run(): unknown };
}

export const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

const MOST_TOASTS = 4;

/** A passing message. The same words twice show once. */
export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  const added = { message, ...options };
  const others = useToasts.getState().toasts.filter((other) => other.message !== message);
  useToasts.setState({ toasts: [...others, added].slice(-MOST_TOASTS) });
  setTimeout(() => dismissToast(added), options.tone === 'error' || options.action ? 10_000 : 3500);
}

export function dismissToast(dismissed: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== dismissed) }));
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt<Value>(action: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await action();
  } catch (error) {
    toast(messageOf(error), { tone: 'error' });
    return undefined;
  }
}
