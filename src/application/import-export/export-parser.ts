import { MAX, NIL } from 'uuid'
import { formatNumber } from '../../common/format.ts'
import { isTimestamp } from '../../common/scalars.ts'
import { validateStoredDocument } from '../../common/validation.ts'
import { MAX_CONSTRUCTS, type Construct } from '../../model/construct.ts'
import { MAX_CRAFTERS, type Crafter } from '../../model/crafter.ts'
import { isDeletion, type Change, type LoggedEvent } from '../../model/event.ts'
import { readImageUrl } from '../../model/labels.ts'
import { mergeMetadata } from '../../model/metadata.ts'
import { isOpen, MAX_OPEN_PROJECTS, type Project } from '../../model/project.ts'
import { FORMAT_VERSION, upgradeConstruct, upgradeEvent } from '../../model/upgrades.ts'
import { amendHouseRules } from '../../rules/amendments.ts'
import { SYSTEMS } from '../../rules/catalog.ts'
import { LINE_SCHEMAS, type ExportedConstruct, type LineData } from './format.ts'
import { ImportedPlayers } from './imported-players.ts'
import { assertValid, attributeErrorsToLine, type Line } from './read-lines.ts'

/** The undo of a clock step can change every entity, and the campaign. */
const MAX_CHANGES = MAX_CONSTRUCTS + MAX_CRAFTERS + MAX_OPEN_PROJECTS + 1

function assertTimestamps(...timestamps: string[]): void {
  for (const timestamp of timestamps) {
    assertValid(isTimestamp(timestamp), `${timestamp} is not a valid timestamp.`)
  }
}

function readCampaign({ data }: Line): LineData<'campaign'> {
  assertValid(
    !(Number(data.format) > FORMAT_VERSION),
    `\`format\` (${Number(data.format)}) exceeds this release's (${FORMAT_VERSION}). Upgrade Golemworks.`,
  )
  const campaign = validateStoredDocument(LINE_SCHEMAS.campaign, data, '/data')
  assertTimestamps(campaign.createdAt)
  // This changes only house rules that were edited by hand.
  for (const system of SYSTEMS) {
    const patch = campaign.houseRules[system.id]
    if (patch) campaign.houseRules[system.id] = amendHouseRules(system, patch, patch)
  }
  return campaign
}

/** Upgrades and validates the lines of an export. Rejects one that is missing, repeated or out of order. */
export class ExportParser {
  /** The parsed records, which the caller removes as it stores them. */
  readonly constructs: Construct[] = []
  readonly projects: Project[] = []
  readonly events: LoggedEvent[] = []
  readonly crafters = new Map<string, Crafter>()
  private readonly projectIds = new Set<string>()
  readonly constructIds = new Set<string>()
  private readonly externalIds = new Set<string>()
  readonly players = new ImportedPlayers()
  campaign?: LineData<'campaign'>
  lastSeq = 0
  hasEnded = false
  /** An event's line and the change lines read so far. They are upgraded together. */
  private eventLines: Line[] = []

  addLine(line: Line): void {
    attributeErrorsToLine(line.lineNumber, () => this.dispatchLine(line))
    const [eventLine] = this.eventLines
    if (eventLine?.data.changeCount !== this.eventLines.length - 1) return
    this.addEvent(eventLine, this.eventLines.splice(0).slice(1))
  }

  private dispatchLine(line: Line): void {
    const { type, data } = line
    assertValid(!this.hasEnded, 'No line may follow the closing line.')
    assertValid(
      (type === 'campaign') === !this.campaign,
      'An export must begin with exactly one campaign line.',
    )
    assertValid(type !== 'change' || this.lastSeq > 0, 'A change line must follow its event.')
    assertValid(
      (type === 'change') === this.eventLines.length > 0,
      `The change lines of event ${this.lastSeq} do not match its \`changeCount\`.`,
    )
    switch (type) {
      case 'campaign':
        this.campaign = readCampaign(line)
        return
      case 'player':
        assertValid(
          this.constructIds.size + this.lastSeq === 0,
          'The player lines must precede the constructs and events.',
        )
        this.players.addRecord(validateStoredDocument(LINE_SCHEMAS.player, data, '/data'))
        return
      case 'crafter':
        this.addCrafter(validateStoredDocument(LINE_SCHEMAS.crafter, data, '/data'))
        return
      case 'project':
        this.addProject(validateStoredDocument(LINE_SCHEMAS.project, data, '/data'))
        return
      case 'construct':
        this.addConstruct(line)
        return
      case 'event':
        assertValid(
          data.seq === ++this.lastSeq,
          `\`seq\` (${JSON.stringify(data.seq)}) must be ${this.lastSeq}.`,
        )
        assertValid(
          Number.isInteger(data.changeCount) &&
            Number(data.changeCount) >= 0 &&
            Number(data.changeCount) <= MAX_CHANGES,
          `\`changeCount\` must be an integer from 0 to ${formatNumber(MAX_CHANGES)}.`,
        )
        this.eventLines.push(line)
        return
      case 'change':
        this.eventLines.push(line)
        return
      case 'end':
        this.addEnd(line)
    }
  }

  private addCrafter(crafter: Crafter): void {
    assertValid(!this.crafters.has(crafter.id), `Crafter ${crafter.id} occurs twice.`)
    assertValid(
      this.crafters.set(crafter.id, crafter).size <= MAX_CRAFTERS,
      `A campaign must not exceed ${MAX_CRAFTERS} crafters.`,
    )
  }

  private addProject(project: Project): void {
    const { id, crafterId, status, attempt } = project
    assertValid(!this.projectIds.has(id), `Project ${id} occurs twice.`)
    assertValid(
      !isOpen(project) || this.crafters.has(crafterId),
      `The crafter of project ${id} must precede it.`,
    )
    assertValid(
      status !== 'in-progress' || attempt !== null,
      'A project in progress must have an `attempt`.',
    )
    this.projectIds.add(id)
    this.projects.push(project)
  }

  private readConstruct({ owner, gmNotes = null, ...construct }: ExportedConstruct): Construct {
    assertTimestamps(construct.createdAt, construct.updatedAt)
    const ownerId = this.players.resolveOwner(owner, construct.ownerId, construct.hidden)
    const imageUrl = readImageUrl(construct.imageUrl, '/data/imageUrl')
    const metadata = mergeMetadata({}, construct.metadata, '/data/metadata')
    return { ...construct, gmNotes, ownerId, imageUrl, metadata }
  }

  private addConstruct({ data }: Line): void {
    const document = upgradeConstruct(data, this.campaign!.format)
    const construct = this.readConstruct(
      validateStoredDocument(LINE_SCHEMAS.construct, document, '/data'),
    )
    const { id, externalId } = construct
    if (externalId !== null) {
      assertValid(
        !this.externalIds.has(externalId),
        `The \`externalId\` ${JSON.stringify(externalId)} occurs twice.`,
      )
      this.externalIds.add(externalId)
    }
    assertValid(id !== NIL && id !== MAX, `\`id\` (${id}) is reserved.`)
    assertValid(!this.constructIds.has(id), `Construct ${id} occurs twice.`)
    assertValid(
      this.constructIds.add(id).size <= MAX_CONSTRUCTS,
      `A campaign must not exceed ${formatNumber(MAX_CONSTRUCTS)} constructs.`,
    )
    this.constructs.push(construct)
  }

  private addEvent(eventLine: Line, changeLines: Line[]): void {
    const document = { ...eventLine.data, changes: changeLines.map(({ data }) => data) }
    const { changes: changeDocuments, ...fields } = upgradeEvent(document, this.campaign!.format)
    const { changeCount: _changeCount, ...event } = attributeErrorsToLine(
      eventLine.lineNumber,
      () => {
        const validated = validateStoredDocument(LINE_SCHEMAS.event, fields, '/data')
        assertTimestamps(validated.at)
        return validated
      },
    )

    const entityIds = new Set<string>()
    // An upgrade adds its own changes first, so lines are matched from the end.
    const changes = changeDocuments.map(({ before: _before, ...data }, index) => {
      const { lineNumber } = changeLines.at(index - changeDocuments.length) ?? eventLine
      return attributeErrorsToLine(lineNumber, (): Change => {
        const { deleted, ...change } = validateStoredDocument(LINE_SCHEMAS.change, data, '/data')
        assertValid(
          !entityIds.has(change.entityId),
          `The change to ${change.entityId} occurs twice.`,
        )
        entityIds.add(change.entityId)
        if (!deleted) return change
        assertValid(
          deleted.id === change.entityId && isDeletion(change) && change.version !== null,
          `\`deleted\` must be the construct that the change removes (${change.entityId}).`,
        )
        return { ...change, before: this.readConstruct(deleted) }
      })
    })
    // Format 1 has a name here.
    if (this.campaign!.format === 1) {
      event.secretTo = this.players.resolveName(event.secretTo, true)
      if (!event.secret) this.players.addOpenSender(event.by)
    }
    this.events.push({ ...event, changes })
  }

  private addEnd({ data }: Line): void {
    const {
      constructs,
      events,
      crafters = 0,
      projects = 0,
    } = validateStoredDocument(LINE_SCHEMAS.end, data, '/data')
    assertValid(
      constructs === this.constructIds.size && events === this.lastSeq,
      `The closing line counts ${constructs} constructs and ${events} events, but the file has ${this.constructIds.size} and ${this.lastSeq}.`,
    )
    assertValid(
      crafters === this.crafters.size && projects === this.projectIds.size,
      `The closing line counts ${crafters} crafters and ${projects} projects, but the file has ${this.crafters.size} and ${this.projectIds.size}.`,
    )
    this.players.assertMerges()
    this.hasEnded = true
  }
}
