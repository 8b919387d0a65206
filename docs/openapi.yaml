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
tags:
  - { name: players, description: "Guests, accounts, sessions and tokens." }
  - { name: worlds, description: Shared worlds of Life and other cellular automata. }
  - { name: life, description: "Patterns, rules and evolution, without a world." }
  - { name: matches, description: Games of Gomoku and Renju. }
  - { name: gomoku, description: "Pairing, analysis and game records." }
  - { name: crosswords, description: Puzzles that are being solved. }
  - { name: drafts, description: Puzzles that are being set. }
  - { name: crossword, description: "Generating, filling and judging grids, without a room." }
  - { name: admin, description: For the site's admins. }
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
    Refusal:
      type: object
      required: [code, detail]
      properties:
        code: { type: string, description: Stable. }
        detail: { type: string, description: Says what to change. }
        field: { type: string, description: The input at fault. }
        facts:
          description: The parts of `detail`, where a route documents them, for wording it anew.
          type: object
          additionalProperties: { type: string }
    Problem:
      allOf:
        - $ref: "#/components/schemas/Refusal"
        - type: object
          required: [status]
          properties: { type: { type: string }, title: { type: string }, status: { type: integer } }
    Id: { type: string, minLength: 1, maxLength: 12 }
    Count:
      description: A whole number that can pass 2^53.
      type: string
      pattern: "^-?[0-9]+$"
    Player:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
        bot: { const: true, description: Present if a program plays for them. }
    PlayerOrNull: { oneOf: [&player { $ref: "#/components/schemas/Player" }, { type: "null" }] }
    Visibility: { type: string, enum: [unlisted, public, private], default: unlisted }
    Role: { type: string, enum: [none, viewer, editor, owner] }
    Reply:
      description: What a command answers beside the view. Its own description says what that is.
      type: object
      additionalProperties: true
    ChatLine:
      type: object
      required: [seq, at_ms, player, text]
      properties:
        seq: { type: integer }
        at_ms: { type: integer }
        player: *player
        has_account: { type: boolean }
        text: { type: string }
    Room:
      description: What every view has.
      type: object
      required: [id, kind, seq, now_ms, created_ms, owner, visibility, role, members, chat]
      properties:
        id: { type: string }
        kind: { type: string }
        seq: { type: integer, description: The number of the latest event. }
        now_ms: { type: integer, description: The server's Unix time. }
        created_ms: { type: integer }
        owner: &owner { $ref: "#/components/schemas/PlayerOrNull" }
        visibility: &visibility { $ref: "#/components/schemas/Visibility" }
        role: { $ref: "#/components/schemas/Role", description: The caller's. }
        members:
          description: By player id.
          type: object
          additionalProperties:
            type: object
            required: [name, role]
            properties:
              { name: { type: string }, role: &role { $ref: "#/components/schemas/Role" } }
        chat:
          description: The last 100 lines.
          type: array
          items: { $ref: "#/components/schemas/ChatLine" }
        invite: { type: string, description: For the owner. Gives a seat or the editor's role. }
        watch_invite: { type: string, description: For the owner. Gives the viewer's role. }
        reply: { $ref: "#/components/schemas/Reply" }
    ListedRoom:
      description: What every item of a list has, beside its game's summary.
      type: object
      required: [id, seq, owner, visibility, status, watchers, created_ms, updated_ms]
      properties:
        id: { type: string }
        seq: { type: integer }
        owner: *owner
        visibility: *visibility
        status: { type: string }
        watchers: { type: integer }
        created_ms: { type: integer }
        updated_ms: { type: integer }
    LoggedEvent:
      description: What every event has, unless it is hidden.
      type: object
      required: [seq, at_ms, actor]
      properties:
        seq: { type: integer }
        at_ms: { type: integer }
        actor: { type: [string, "null"], description: "A player's id, or null for the server." }
    HiddenEvent:
      description: Stands for an event that holds only secrets.
      type: object
      required: [seq, type]
      properties: { seq: { type: integer }, type: { type: string, const: hidden } }
    RoomEvent:
      description: What any room may log.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "#/components/schemas/HiddenEvent" }]
      x-each: { $ref: "#/components/schemas/LoggedEvent" }
      x-variants:
        created:
          required: [owner, visibility]
          properties: { owner: *owner, visibility: *visibility }
        shared: { required: [visibility], properties: { visibility: *visibility } }
        granted: { required: [player, role], properties: { player: *player, role: *role } }
        chat: { allOf: [{ $ref: "#/components/schemas/ChatLine" }] }
        player_replaced:
          description: A guest has signed in as `player`, or a player has been deleted.
          required: [from, player]
          properties:
            from: { type: string, description: The id that they had. }
            player: *player
            heir: { <<: *player, description: Who now owns the room. }
        deleted: { description: The room's last event. }
