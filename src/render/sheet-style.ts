/** The design uses borders rather than backgrounds, which browsers omit when printing. */
export const SHEET_STYLE = `
:root { --ink: #231d17; --soft: #62564a; --accent: #874a16; --rule: #d6cab8; --paper: #fffdf8 }
* { box-sizing: border-box; margin: 0 }
html { color: var(--ink); background: #ebe4d7; overflow-wrap: anywhere;
  font: 15px/1.38 Charter, 'Bitstream Charter', 'Sitka Text', Cambria, Georgia, serif }
main { max-width: 56rem; margin: 2rem auto; padding: 2.4rem 2.6rem 1.4rem; background: var(--paper);
  border: 1px solid var(--rule); box-shadow: 0 2px 14px #0002 }
header { padding-bottom: .6rem; border-bottom: 4px double var(--accent) }
h1 { font-size: 2.2rem; line-height: 1.15 }
header p { color: var(--soft); font-size: 1.1rem; font-style: italic }
h2, .figures dt, footer { font-family: system-ui, sans-serif; letter-spacing: .07em;
  text-transform: uppercase }
p, dd { white-space: pre-line; unicode-bidi: isolate }

.figures { display: flex; flex-wrap: wrap; gap: .35rem; margin-top: 1rem }
.figures div { flex: 1 1 auto; min-width: 2.7rem; padding: .4rem .45rem .3rem; text-align: center;
  border: 1px solid var(--soft); border-radius: .4rem; display: grid; grid-template-rows: auto 1fr }
.figures dt { color: var(--accent); font-size: .68rem; font-weight: 600 }
.figures dd { font-size: 1.55rem; font-weight: 700; align-self: center }
.figures .long dd { font-size: 1.1rem }

.sections { columns: 2 19rem; column-gap: 2rem; margin-top: 1.3rem }
section { break-inside: avoid; margin-bottom: 1.1rem }
section.long, .full section { break-inside: auto }
h2 { color: var(--accent); font-size: .8rem; padding-bottom: .15rem; break-after: avoid;
  border-bottom: 1.5px solid var(--accent) }
.rows div, section p { padding: .18rem 0; border-bottom: 1px dotted var(--rule) }
.rows div { display: flex; justify-content: space-between; gap: 1rem; break-inside: avoid }
.rows dt { color: var(--soft) }
.rows dd { font-weight: 700; text-align: right }
.rows .long { display: block }
.rows .long dd { font-weight: 400; text-align: left }
section p { font-size: .95rem }
footer { color: var(--soft); font-size: .62rem; text-align: center; padding-top: 1.2rem }

@media screen and (max-width: 40rem) {
  main { margin: 0; padding: 1.2rem 1rem; border: 0 }
  h1 { font-size: 1.7rem }
  .figures div { min-width: 17% }
}
@page { margin: 13mm }
@media print {
  html { font-size: 10pt; background: none }
  html.full { font-size: 8pt }
  footer { display: none }
  .rows div, section p { padding: .08rem 0 }
  main { max-width: none; margin: 0; padding: 0; border: 0; background: none; box-shadow: none }
}
`
