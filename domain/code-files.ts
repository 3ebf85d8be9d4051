/** What a project's files and folders are, as far as their names tell. */

const source =
  /\.(py|pyi|pyx|pxd|sh|bash|zsh|sbatch|slurm|sbat|job|sub|r|jl|lua|m|[cm]?js|c|cc|cpp|h|hpp|cu|cuh|pl|rb|go|rs|java|scala)$|(^|\/)makefile$/i;
const config = /\.(ya?ml|toml|ini|cfg|conf|gin|jsonnet|libsonnet|j2|jinja2?)$/i;

export const mostBytes = { source: 10 * 2 ** 20, config: 256 * 2 ** 10 };

export const isSource = (path: string): boolean => source.test(path);

export const isConfig = (path: string): boolean => config.test(path);

/** JSON holds data and results as often as settings, so where it lies decides. */
export const isJson = (path: string): boolean => /\.json[5c]?$/i.test(path);

/** Plain text is settings only in a folder that says so. */
export const isPlainText = (path: string): boolean => /\.(txt|args|xml)$/i.test(path);

export const isConfigFolder = (name: string): boolean =>
  /(^|[-_])(conf(ig)?s?|cfgs?|configurations?|settings|h?params|recipes?|options)$/i.test(name);

/** Such a folder is code only if source lies right in it, as in a package named `datasets`. */
export const isDataFolder = (name: string): boolean =>
  /^(data(sets?)?|checkpoints|logs|results|runs|outputs?|multirun|wandb|mlruns|lightning_logs|build|dist)$/i.test(name);

/** Never copied, whatever it holds. */
export const isInstalled = (name: string): boolean =>
  name.startsWith('.') || ['node_modules', 'site-packages', 'dist-packages'].includes(name);

/** A folder with one of these is a Python environment, or a container's image. */
export const environmentMarks = ['pyvenv.cfg', 'conda-meta', '.singularity.d'];

export const packageMarks = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** These tools tie an environment to the folder of its manifest, and would make a new one for a copy. */
export const usesEnvironmentManager = (text: string): boolean =>
  /\b(uv|poetry|pdm|pixi|hatch|pipenv) (run|sync|shell|env)\b/.test(text);

export const isManifest = (name: string): boolean =>
  /^(pyproject\.toml|pixi\.toml|Pipfile|(uv|poetry|pdm|pixi|Pipfile)\.lock)$/.test(name);

/** Run in a copy, it would point the user's environment at that copy. */
export const installsProject = (setup: string): boolean =>
  /\b(pip3? install|setup\.py|(uv|poetry|pdm|pixi) (sync|install))\b/.test(setup);
