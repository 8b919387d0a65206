openapi: 3.1.0
info:
  title: gridhall
  version: "1"
  summary: Shared Life worlds, Gomoku and Renju matches, and Möbius crosswords.
  description: >-
    Get a token from `POST /guests` and send it as `Authorization: Bearer TOKEN`. A command is
    answered once it is on disk, and is safe to repeat with the same `Idempotency-Key`. Errors are
    problem documents with a stable `code`. Ignore fields and event types that you do not know.
  license: { name: MIT, identifier: MIT }
servers: [{ url: "." }]
security: [{ bearer: [] }, { cookie: [] }, {}]

# The build joins every file in api/ to this one: see internals/description.md.
tags: []
paths: {}

components:
  securitySchemes:
    bearer: { type: http, scheme: bearer }
    cookie: { type: apiKey, in: cookie, name: gridhall }
  parameters:
    id: { name: id, in: path, required: true, schema: { type: string } }
    key:
      name: Idempotency-Key
      in: header
      description: A repeat within 24 hours does nothing, and gets the same status and the current view.
      schema: { type: string, maxLength: 200 }
  responses:
    Problem:
      description: A refusal. 429 and 503 come with `Retry-After`.
      content:
        application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } }
  schemas:
    Problem:
      type: object
      required: [status, code, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { type: string, description: Stable. }
        detail: { type: string, description: Says what to change. }
        field: { type: string, description: The input at fault. }
        facts:
          description: The parts of `detail`, where a route documents them, for wording it anew.
          type: object
          additionalProperties: { type: string }
    Id: { type: string, minLength: 1, maxLength: 12 }
    Count:
      description: A whole number that can pass 2^53.
      type: string
      pattern: "^-?[0-9]+$"
    Player:
      type: [object, "null"]
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
    Visibility: { enum: [unlisted, public, private], default: unlisted }
    Room:
      description: What every view has.
      type: object
      required: [id, kind, seq, now_ms, owner, visibility, role, members, chat]
      properties:
        id: { type: string }
        kind: { type: string }
        seq: { type: integer, description: The number of the latest event. }
        now_ms: { type: integer, description: The server's Unix time. }
        created_ms: { type: integer }
        owner: { $ref: "#/components/schemas/Player" }
        visibility: { $ref: "#/components/schemas/Visibility" }
        role: { enum: [none, viewer, editor, owner], description: The caller's. }
        members: { type: object, description: "`{name, role}` by player id." }
        chat:
          {
            type: array,
            description: "The last 100 lines: `{seq, at_ms, player, has_account, text}`.",
          }
        invite: { type: string, description: For the owner. Gives a seat or the editor's role. }
        watch_invite: { type: string, description: For the owner. Gives the viewer's role. }
        reply: { type: object, description: What a command answers beside the view. }
    ListedRoom:
      description: What every item of a list has, beside its game's summary.
      type: object
      required: [id, seq, visibility, watchers]
      properties:
        id: { type: string }
        seq: { type: integer }
        owner: { $ref: "#/components/schemas/Player" }
        visibility: { $ref: "#/components/schemas/Visibility" }
        status: { type: string }
        watchers: { type: integer }
        created_ms: { type: integer }
        updated_ms: { type: integer }
    RoomEvent:
      type: object
      required: [seq, type]
      properties:
        seq: { type: integer }
        type: { type: string, description: "`hidden` for an event that holds only secrets." }
        at_ms: { type: integer }
        actor: { type: [string, "null"], description: "A player's id, or null for the server." }
