// Finds and configures a stock Firefox, and runs vitest's browser tests in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import { fromConda } from './conda.js';

export const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'media.autoplay.default': 0,
  // Nothing but the tests' own server is wanted.
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'termsofuse.bypassNotification': true,
};

export function findFirefox() {
  // bin/firefox is a script, and ending it would leave the browser running.
  const program = 'bin/FirefoxApp/firefox';
  return process.env.FIREFOX || fromConda('firefox', program, 'set FIREFOX to the path of Firefox');
}

/**
 * Opens `url` in a headless Firefox with a new profile, and gives the function that ends it.
 * @param {string} url
 * @returns {() => Promise<void>}
 */
function open(url) {
  const profile = mkdtempSync(join(tmpdir(), 'wgcv-firefox-'));
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const browser = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', profile, url], {
    stdio: 'ignore',
    env: { ...process.env, MOZ_CRASHREPORTER_DISABLE: '1' },
  });
  process.once('exit', () => browser.kill());
  const exited = once(browser, 'exit');
  return async () => {
    browser.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
}

export function firefox() {
  /** @type {(() => Promise<void>)[]} */
  const closers = [];
  return defineBrowserProvider({
    name: 'firefox',
    providerFactory: () => ({
      name: 'firefox',
      supportsParallelism: true,
      getCommandsContext: () => ({}),
      openPage: async (_, url) => void closers.push(open(url)),
      close: async () => {
        await Promise.all(closers.map((close) => close()));
      },
    }),
  });
}
