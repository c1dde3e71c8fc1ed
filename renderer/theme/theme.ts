import { getSetting, useSetting, useSettings } from '../state/settings.ts';

export type Theme = 'dark' | 'light';

export const getTheme = (): Theme => getSetting<Theme>('theme', 'dark');

/** For panels that paint on a canvas: draw again when this changes, with colours from `token`. */
export const useTheme = (): Theme => useSetting<Theme>('theme', 'dark');

/** The present value of a design token, such as `--accent`. */
export const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export function followTheme(): void {
  const apply = () => {
    document.documentElement.dataset.theme = getTheme();
  };
  apply();
  useSettings.subscribe(apply);
}
