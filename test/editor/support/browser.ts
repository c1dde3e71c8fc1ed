import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { packageRoot } from '../../../graph-runtime/packageRoot.ts';
import { findProgram } from '../../support/findProgram.ts';

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Only the viewport needs WebGL; the page itself is far cheaper to draw without it.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);
  if (onPath) return onPath;
  if (!existsSync(chromium.executablePath())) {
    const installer = join(packageRoot, 'node_modules', 'playwright-core', 'cli.js');
    execFileSync(process.execPath, [installer, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  }
  return chromium.executablePath();
}

export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });
