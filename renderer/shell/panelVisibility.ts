import { createContext, useContext } from 'react';

export const PanelVisibility = createContext(true);

/** False while the panel is behind another tab. It stays mounted then, but should cook and draw nothing. */
export const usePanelVisible = (): boolean => useContext(PanelVisibility);
