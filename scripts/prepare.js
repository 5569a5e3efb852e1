// npm runs this to pack the package or to install it from git, which need a build,
// and also after an install in the checkout, which does not.
import { run } from './run.js';

const { npm_command: command, npm_config_local_prefix: project } = process.env;
const installsCheckout = project === process.cwd() && command !== 'pack' && command !== 'publish';
if (!installsCheckout && !run('npm run build')) process.exit(1);
