// Installs what the benchmark compares Talus with: Debian's Blender, GDAL and Redis, some Python packages, and its own first release.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sources.js';

/** @param {readonly string[]} command */
const succeeds = ([program, ...args], cwd = root) => spawnSync(program, args, { cwd, stdio: 'inherit' }).status === 0;

/** @param {string} what @param {string} remedy */
function reportMissing(what, remedy) {
  console.error(`${what} could not be installed. ${remedy}`);
  process.exitCode = 1;
}

const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
const programs = ['blender', 'python3-numpy', 'gdal-bin', 'redis-server', 'chromium'];
const hasPrograms =
  existsSync('/etc/debian_version') &&
  succeeds([...asRoot, 'apt-get', 'update', '-qq']) &&
  succeeds([...asRoot, 'apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...programs]);
if (!hasPrograms) reportMissing('Blender, GDAL and Redis', 'Put blender, gdaldem and redis-server on PATH yourself.');

const environment = join(root, '.peers');
// RichDEM still imports pkg_resources, which setuptools 80 deprecates.
const packages = ['python=3.11', 'scikit-image', 'scipy', 'richdem', 'landlab', 'setuptools<80'];
const create = ['create', '-y', '-p', environment, '-c', 'conda-forge', '--override-channels', ...packages];
const hasPython =
  existsSync(environment) || ['micromamba', 'mamba', 'conda'].some((installer) => succeeds([installer, ...create]));
if (!hasPython)
  reportMissing('scikit-image, RichDEM and Landlab', 'Install micromamba, or name a Python in TALUS_PYTHON.');

const release = join(root, '.peers-release');
const hasRelease =
  (existsSync(release) || succeeds(['git', 'clone', '--quiet', '--no-checkout', root, release])) &&
  succeeds(['git', 'checkout', '--quiet', '12f2c18'], release) &&
  succeeds([process.execPath, 'scripts/setup.js', 'kernels', 'engine'], release);
if (!hasRelease) reportMissing('The first release', 'It needs git, and a clone with its whole history.');
