import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { buildProjectCard, buildScheduleCard } from '../../application/crafting-cards.ts'
import { ActionOrder, ROLL_ORDERS } from '../../application/projects/orders.ts'
import {
  createProject,
  ProjectChanges,
  updateProject,
} from '../../application/projects/projects.ts'
import { getVisibleProject, listProjects } from '../../application/projects/queries.ts'
import { readSchedule, ScheduleItem } from '../../application/schedule.ts'
import { DEFAULT_PAGE_SIZE, defineCursor, definePage, Limit } from '../../common/paging.ts'
import {
  defineEnum,
  defineList,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../common/schema.ts'
import { serializeProject } from '../../model/crafting-visibility.ts'
import { ProjectStatus, ProjectView } from '../../model/project.ts'
import { VIEWER } from '../../model/visibility.ts'
import { Duration } from '../../rules/units/duration.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { setLocation } from '../location.ts'
import {
  defineJsonResponse,
  defineRenderableResponse,
  FormatParameter,
  FormatQuery,
  isRendering,
  renderResult,
} from '../replies.ts'
import type { App } from '../server.ts'
import { CHECKED_BY_HANDLER } from '../validation.ts'
import { ActionRequest } from './action-schemas.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const PROJECTS_PATH = `${CAMPAIGN_PATH}/projects`
const PROJECT_PATH = `${PROJECTS_PATH}/:projectId`

const ActionProjectRequest = setSchemaTitle(
  'ActionProjectRequest',
  defineStrictObject({ ...ActionOrder.properties, action: ActionRequest }),
)
const ProjectRequest = setSchemaTitle(
  'ProjectRequest',
  Type.Union([...ROLL_ORDERS.values(), ActionProjectRequest], CHECKED_BY_HANDLER),
)

const Schedule = setSchemaTitle(
  'Schedule',
  defineStrictObject({
    gameTime: Duration,
    items: Type.Array(ScheduleItem),
    total: Type.Integer({ description: 'How many items there are, before `limit`.' }),
  }),
)

const PROJECT_RESPONSE = defineRenderableResponse('The project.', ProjectView)

export function registerProjectRoutes(app: App, { store, executor }: Application): void {
  const tags = ['Crafters']
  const params = defineCampaignParams({
    projectId: Type.String({ description: "The project's id." }),
  })

  app.post(
    PROJECTS_PATH,
    {
      config: configureCommandRoute(createProject),
      schema: {
        tags,
        operationId: 'createProject',
        summary: 'Order a project',
        description:
          'A roll or action that takes game time. It is paid for when it starts, and the clock rolls it when it is due.',
        params: defineCampaignParams({}),
        querystring: FormatQuery,
        body: attachExample(ProjectRequest, {
          crafter: 'Ysolde',
          kind: 'binder-golem',
          design: { type: 'wood', height: 5 },
          saveAs: { name: 'Ash' },
        }),
        response: { 201: PROJECT_RESPONSE, ...defineErrorResponses(409) },
      },
    },
    async (request, reply) => {
      const project = await executeCommand(executor, reply, createProject, request.body)
      setLocation(reply.code(201), `/v1/campaigns/${request.params.id}/projects/${project.id}`)
      return renderResult(reply, request.query.format, project, buildProjectCard)
    },
  )

  app.get(
    PROJECTS_PATH,
    {
      config: { access: 'viewer' },
      schema: {
        tags,
        operationId: 'listProjects',
        summary: 'List projects',
        description: 'Oldest first, which is the order in which a crafter works on them.',
        params: defineCampaignParams({}),
        querystring: defineStrictObject({
          crafter: Type.Optional(defineText("A crafter's id or name.")),
          status: Type.Optional(defineList(ProjectStatus, 'It may be repeated.')),
          order: Type.Optional(defineEnum(['asc', 'desc'], '`desc` lists the newest first.')),
          limit: Limit,
          cursor: defineCursor(),
        }),
        response: {
          200: defineJsonResponse('A page of projects.', definePage('ProjectPage', ProjectView)),
        },
      },
    },
    (request) => listProjects(store, getCampaignContext(request), request.query),
  )

  app.get(
    PROJECT_PATH,
    {
      config: { access: 'viewer' },
      schema: {
        tags,
        operationId: 'getProject',
        summary: 'Read a project',
        description: 'Its status, and when it is due.',
        params,
        querystring: FormatQuery,
        response: { 200: PROJECT_RESPONSE },
      },
    },
    async (request, reply) => {
      const { campaign, actor } = getCampaignContext(request)
      const project = await getVisibleProject(store, campaign, actor, request.params)
      return renderResult(
        reply,
        request.query.format,
        serializeProject(project, campaign, actor),
        buildProjectCard,
      )
    },
  )

  app.patch(
    PROJECT_PATH,
    {
      config: configureCommandRoute(updateProject),
      schema: {
        tags,
        operationId: 'updateProject',
        summary: 'Pause, resume or cancel a project',
        description: "The crafter's next project starts if it can. Only a GM may send `rolls`.",
        params,
        querystring: FormatQuery,
        body: attachExample(ProjectChanges, { status: 'paused' }),
        response: { 200: PROJECT_RESPONSE, ...defineErrorResponses(409) },
      },
    },
    async (request, reply) => {
      const project = await executeCommand(executor, reply, updateProject, {
        projectId: request.params.projectId,
        changes: request.body,
      })
      return renderResult(reply, request.query.format, project, buildProjectCard)
    },
  )

  app.get(
    `${CAMPAIGN_PATH}/schedule`,
    {
      config: { access: 'viewer' },
      schema: {
        tags,
        operationId: 'getSchedule',
        summary: 'List what is due',
        description:
          'Soonest first: projects, and what the clock will do to constructs. A rendering has only what a viewer may see.',
        params: defineCampaignParams({}),
        querystring: defineStrictObject({ limit: Limit, format: FormatParameter }),
        response: { 200: defineRenderableResponse('The schedule.', Schedule) },
      },
    },
    async (request, reply) => {
      const { campaign, actor } = getCampaignContext(request)
      const { format, limit = DEFAULT_PAGE_SIZE } = request.query
      const schedule = await readSchedule(
        store,
        campaign,
        isRendering(format) ? VIEWER : actor,
        limit,
      )
      return renderResult(reply, format, schedule, buildScheduleCard)
    },
  )
}
