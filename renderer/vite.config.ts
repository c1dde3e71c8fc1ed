import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, since the page is served under its token.
  base: './',
  plugins: [react()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: false,
    // The content policy allows no inlined font.
    assetsInlineLimit: 0,
    // The page comes from this machine, where size costs little.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});
