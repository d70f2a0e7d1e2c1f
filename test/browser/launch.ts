import { execFileSync } from 'node:child_process'
import { chromium, firefox } from 'playwright-core'

function findExecutable(variable, names) {
  const lookupCommand = names.map((name) => `command -v ${name}`).join(' || ')
  const path =
    process.env[variable] ?? execFileSync('sh', ['-c', `${lookupCommand} || true`]).toString()
  if (!path)
    throw new Error(`Install ${names[0]}, or set ${variable} to the path of its executable.`)
  return path.trim()
}

export const IS_FIREFOX = process.env.TEST_BROWSER === 'firefox'

/** The `moz-firefox` channel drives a stock Firefox over WebDriver BiDi. */
async function launchFirefox() {
  const executablePath = findExecutable('FIREFOX', ['firefox-esr', 'firefox'])
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath })
  // Playwright 1.66 sends this command for every context, and Firefox 157 does not have it.
  // oxlint-disable-next-line no-underscore-dangle
  const session = browser._connection.toImpl(browser)._browserSession
  const sendCommand = session.send.bind(session)
  session.send = async (method, params) =>
    method === 'emulation.setMediaFeaturesOverride' ? {} : sendCommand(method, params)
  return browser
}

function launchChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  return chromium.launch({ executablePath: findExecutable('CHROMIUM', names) })
}

export const launchBrowser = IS_FIREFOX ? launchFirefox : launchChromium
