import axe from 'axe-core'
import { IS_FIREFOX, launchBrowser } from './launch.ts'

export const PHONE = { viewport: { width: 390, height: 844 } }
export const SMALL_PHONE = { viewport: { width: 320, height: 568 } }

export async function signIn(page, token) {
  await getField(page, 'Token').fill(token)
  await clickButton(page, 'Sign in')
  await getButton(page, 'Sign out').waitFor()
}

/** Starts the browser, and returns a function that opens a page of the service at `url`. */
export async function startBrowser(rootTest, url) {
  const browser = await launchBrowser()
  rootTest.teardown(() => browser.close())

  /**
   * Uses a new browser context. `t` fails on a console error that `expectedErrors` does not match.
   * By default that is the browser's own log of a 4xx response, which a form's validation causes.
   */
  return async function openPage(
    t,
    {
      token = '',
      location = '',
      baseUrl = url,
      expectedErrors = /status of 4\d\d/,
      ...options
    } = {},
  ) {
    const context = await browser.newContext({
      reducedMotion: 'reduce',
      ...options,
    })
    context.setDefaultTimeout(30_000)
    context.on('weberror', (webError) => t.error(webError.error()))
    context.on('console', (message) => {
      const isUnexpected = message.type() === 'error' && !expectedErrors.test(message.text())
      if (isUnexpected) t.fail(`console error: ${message.text()}`, message.location())
    })
    t.teardown(() => context.close())

    const page = await context.newPage()
    if (token) {
      await page.goto(`${baseUrl}/#/sign-in`)
      await signIn(page, token)
    }
    await page.goto(new URL(location || '#/', baseUrl).href)
    return page
  }
}

/** Opens another tab in the browser context of `page`. `location` may be a whole URL. */
export async function openTab(page, location = '#/') {
  const tab = await page.context().newPage()
  await tab.goto(new URL(location, page.url()).href)
  return tab
}

/** Presses the same point twice, whatever is there the second time. */
export async function doubleTap(button, intervalMs) {
  await button.click({ trial: true })
  // The page's press guard sees a trial's click, and disables the button briefly.
  await button.and(button.page().locator(':not([aria-disabled])')).waitFor()
  const { x, y, width, height } = await button.boundingBox()
  const { mouse } = button.page()
  await mouse.move(x + width / 2, y + height / 2)
  // The page sends the second press, so that a busy machine cannot lengthen the interval.
  const secondPress = await button.evaluateHandle((_button, delayMs) => {
    const { promise, resolve } = Promise.withResolvers()
    function repeatClick({ clientX, clientY }) {
      const click = new MouseEvent('click', {
        clientX,
        clientY,
        detail: 1,
        bubbles: true,
        cancelable: true,
      })
      setTimeout(
        () => resolve(document.elementFromPoint(clientX, clientY).dispatchEvent(click)),
        delayMs,
      )
    }
    addEventListener('click', repeatClick, { once: true, capture: true })
    return { promise }
  }, intervalMs)
  await mouse.down()
  await mouse.up()
  await secondPress.evaluate(({ promise }) => promise)
}

/** Presses again, as a user would, if a live update moved `control` and the page ignored the press. */
export async function pressControl(control) {
  const page = control.page()
  do {
    await page.evaluate(() => {
      globalThis.isPressPending = true
      // The press guard stops an ignored click before it reaches the document.
      document.addEventListener(
        'click',
        ({ target }) => (globalThis.isPressPending &&= !target.closest('button, a')),
        { capture: true },
      )
    })
    await control.click()
    // A press that loads another page destroys the context.
  } while (await page.evaluate(() => globalThis.isPressPending).catch(() => false))
}

export const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })
export const clickButton = (scope, name) => pressControl(getButton(scope, name))
export const getField = (scope, name) => scope.getByLabel(name, { exact: true })
export const getCard = (page, name) => page.getByRole('article', { name, exact: true })
export const clickLink = (page, name) => pressControl(page.getByRole('link', { name, exact: true }))
export const expandDetails = (scope, title) => scope.locator(`summary:text-is("${title}")`).click()

export async function downloadFile(page, buttonName) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    clickButton(page, buttonName),
  ])
  return { name: download.suggestedFilename(), path: await download.path() }
}

/** Playwright's `allTextContents` can crash Firefox's content process. */
export const listTexts = (scope, selector) =>
  scope.evaluate(
    (root, query) => Array.from(root.querySelectorAll(query), ({ textContent }) => textContent),
    selector,
  )

/** Passes once `text` is visible in `scope`. */
export function assertTextVisible(t, scope, text) {
  return t.resolves(scope.getByText(text).first().waitFor(), `shows ${text}`)
}

/** Passes once no visible element in `scope` has `text`. */
export function assertTextHidden(t, scope, text) {
  const matches = scope.getByText(text).filter({ visible: true })
  return t.resolves(matches.first().waitFor({ state: 'detached' }), `does not show ${text}`)
}

/** Waits for the field to have `aria-invalid`, and returns its `aria-describedby` text. */
export async function getFieldError(page, name) {
  const input = getField(page, name).and(page.locator('[aria-invalid=true]'))
  return page.locator(`[id="${await input.getAttribute('aria-describedby')}"]`).innerText()
}

/** Returns the axe violations of every impact level, in the light and dark color schemes. */
export async function findViolations(page) {
  await page.evaluate(axe.source)
  const violations = []
  for (const colorScheme of ['light', 'dark']) {
    // Firefox cannot emulate a media feature, but the styles' `light-dark()` follows this property.
    if (IS_FIREFOX)
      await page.evaluate(`document.documentElement.style.colorScheme = '${colorScheme}'`)
    else await page.emulateMedia({ colorScheme })
    const report = await page.evaluate('axe.run({ resultTypes: ["violations"] })')
    for (const { id, nodes } of report.violations)
      violations.push({ colorScheme, id, html: nodes[0].html })
  }
  return violations
}

/** A field is a text input until the rules that list its choices have loaded. */
export const getSelect = (scope, name) =>
  getField(scope, name).and((scope.page?.() ?? scope).locator('select'))

/** Asserts that the page has no axe violation, and is no wider than its viewport. */
export async function assertAccessible(t, page) {
  t.same(await findViolations(page), [], 'no axe violations')
  const overflowExpression = 'document.documentElement.scrollWidth - innerWidth'
  t.ok((await page.evaluate(overflowExpression)) <= 0, 'no horizontal overflow')
}

/** As `assertAccessible`, and asserts that the page is no wider than its viewport with 200% text. */
export async function assertAccessibleWithLargeText(t, page) {
  await assertAccessible(t, page)
  const overflow = await page.evaluate(() => {
    const root = document.documentElement
    root.style.fontSize = '200%'
    const excessWidth = root.scrollWidth - root.clientWidth
    root.style.fontSize = ''
    return excessWidth
  })
  t.equal(overflow, 0, 'no horizontal overflow with 200% text')
}
