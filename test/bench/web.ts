/** The GM's board of 300 constructs, in Chromium with a phone's screen and a throttled CPU. */
import { launchBrowser } from '../browser/launch.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { computeMedian, createArray } from './measure.ts'
import { ROUND_COUNT, selectRows } from './options.ts'
import { printRow, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const CONSTRUCT_COUNT = 300
const BATCH_SIZE = 100
const CPU_SLOWDOWN = 4
const SEARCH_TEXT = 'sentry 12'
/** Longer than the renders that follow an event, which the press guard observes for 1.5 s. */
const RENDER_DELAY_MS = 2000

/** Runs in the page. Records when the first card is painted. */
function observeFirstCard() {
  const mutationObserver = new MutationObserver(() => {
    if (!document.querySelector('article')) return
    mutationObserver.disconnect()
    requestAnimationFrame(() => setTimeout(() => (globalThis.firstCardMs = performance.now())))
  })
  mutationObserver.observe(document, { childList: true, subtree: true })
}

/** Runs in the page. Returns the time from the input of `text` to the end of the next frame. */
async function measureKeystroke(input, text) {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  const start = performance.now()
  input.value = text
  input.dispatchEvent(new InputEvent('input', { bubbles: true }))
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  return performance.now() - start
}

async function createParty(service) {
  const campaign = await service.createCampaign()
  const constructs = []
  while (constructs.length < CONSTRUCT_COUNT) {
    const items = createArray(BATCH_SIZE, (index) => ({
      ...IRON_GOLEM,
      name: `Sentry ${constructs.length + index + 1}`,
      state: { status: 'active' },
    }))
    const batch = await expectSuccess(
      campaign.gm.post(`${campaign.path}/constructs/batch`, { items }),
    )
    constructs.push(...batch.items)
  }
  return { campaign, constructs }
}

async function openBoard(browser, url, token) {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true })
  await page.addInitScript(observeFirstCard)
  await page.goto(`${url}/#/sign-in`)
  await page.getByLabel('Token', { exact: true }).fill(token)
  await page.keyboard.press('Enter')
  await page.getByRole('article').first().waitFor()
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' })
  await devTools.send('Network.enable')
  await devTools.send('Network.setCacheDisabled', { cacheDisabled: true })
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN })
  return { page, devTools }
}

async function measureMedian(measure) {
  const values = []
  for (let run = 0; run < ROUND_COUNT; run++) values.push(await measure())
  return computeMedian(values)
}

export async function benchmarkWebClient() {
  const service = await startGolemworks(await DATABASES.Embedded())
  const { campaign, constructs } = await createParty(service)
  const browser = await launchBrowser()
  const { page, devTools } = await openBoard(browser, service.url, campaign.token)

  async function loadBoard(cardLimit) {
    await page.evaluate(
      (hash) => history.replaceState(null, '', hash),
      `#/board?limit=${cardLimit}`,
    )
    await page.reload()
    return (await page.waitForFunction(() => globalThis.firstCardMs)).jsonValue()
  }

  async function readBusyMs() {
    await page.waitForTimeout(RENDER_DELAY_MS)
    const { metrics } = await devTools.send('Performance.getMetrics')
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value
  }

  async function measureEvent() {
    const startMs = await readBusyMs()
    await expectSuccess(campaign.applyAction(constructs[0], { type: 'damage', amount: 9 }))
    return (await readBusyMs()) - startMs
  }

  async function measureSlowestKeystroke() {
    const search = page.getByRole('searchbox')
    const durations = []
    for (let length = 1; length <= SEARCH_TEXT.length; length++)
      durations.push(await search.evaluate(measureKeystroke, SEARCH_TEXT.slice(0, length)))
    return Math.max(...durations)
  }

  async function measureScriptKilobytes() {
    const urls = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    )
    let byteCount = 0
    for (const url of urls.filter((each) => new URL(each).pathname.endsWith('.js'))) {
      const response = await fetch(url, { headers: { 'accept-encoding': 'gzip' } })
      byteCount += Number(response.headers.get('content-length'))
      await response.body.cancel()
    }
    return byteCount / 1000
  }

  startTable('300 constructs, at 4× CPU throttling', 'As it opens', 'With every card shown')
  for (const [label, measure] of selectRows({
    'Load, until the cards are painted, ms': (loadMs) => loadMs,
    'One event, main thread time, ms': measureEvent,
    'Typing a search, slowest keystroke, ms': measureSlowestKeystroke,
    'Script of the first view, gzipped KB': measureScriptKilobytes,
  })) {
    const measureBoard = (limit) => measureMedian(async () => measure(await loadBoard(limit)))
    printRow(label, await measureBoard(''), await measureBoard(CONSTRUCT_COUNT))
  }
  await browser.close()
  await service.stop()
}
