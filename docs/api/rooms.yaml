# The build writes out each path here for every collection, with its view in place of `Room`.
x-collections: { worlds: World, matches: Match, crosswords: Crossword, drafts: Draft }

x-command: &command
  parameters:
    - $ref: "../openapi.yaml#/components/parameters/id"
    - $ref: "../openapi.yaml#/components/parameters/key"
  responses: &view
    "200":
      description: The view.
      content:
        application/json: { schema: { $ref: "../openapi.yaml#/components/schemas/Room" } }
    default: &problem { $ref: "../openapi.yaml#/components/responses/Problem" }

paths:
  /{collection}:
    get:
      summary: List public rooms and your own, newest first
      parameters:
        - {
            name: cursor,
            in: query,
            description: The last page's `next`.,
            schema: { type: string },
          }
        - {
            name: limit,
            in: query,
            schema: { type: integer, minimum: 1, maximum: 100, default: 30 },
          }
        - { name: status, in: query, schema: { type: string } }
        - { name: scope, in: query, schema: { enum: [all, public, mine], default: all } }
        - name: order
          in: query
          description: With `scope=mine`, `updated` puts the room with the latest event first.
          schema: { enum: [created, updated], default: created }
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    { type: array, items: { $ref: "../openapi.yaml#/components/schemas/Listed" } }
                  next: { type: [string, "null"] }
        default: *problem
  /{collection}/{id}:
    get:
      summary: Get the view
      parameters: [{ $ref: "../openapi.yaml#/components/parameters/id" }]
      responses: *view
  /{collection}/{id}/events:
    get:
      summary: Read the log, or wait for its next event
      description: >-
        Beside its game's, a room logs `created`, `shared`, `granted`, `chat` and
        `player_replaced {from, player, heir?}`, when a guest signs in or a player is deleted.
        Asking for events that are no longer kept is 410 `events_trimmed`, with the fact `first_seq`.
      parameters:
        - $ref: "../openapi.yaml#/components/parameters/id"
        - name: after
          in: query
          description: A `seq`. Without it, from the oldest event that is kept.
          schema: { type: integer }
        - {
            name: wait,
            in: query,
            description: Seconds; more than 60 counts as 60.,
            schema: { type: number },
          }
      responses:
        "200":
          description: At most 1,000 events or about 1 MB of them, and the room's latest `seq`.
          content:
            application/json:
              schema:
                type: object
                required: [events, seq]
                properties:
                  events:
                    { type: array, items: { $ref: "../openapi.yaml#/components/schemas/Event" } }
                  seq: { type: integer }
        default: *problem
  /{collection}/{id}/chat:
    post:
      <<: *command
      summary: Say something
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string, minLength: 1, maxLength: 400 }
  /{collection}/{id}/enter:
    post:
      <<: *command
      summary: Take the role that an invite gives
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [invite]
              properties:
                invite: { type: string }
  /{collection}/{id}/grant:
    post:
      <<: *command
      summary: Give or take a role (owner)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player, role]
              properties:
                player: { type: string, description: A player's id. }
                role: { enum: [none, viewer, editor] }
  /{collection}/{id}/share:
    post:
      <<: *command
      summary: Change the visibility, or replace the invites (owner)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
                new_invites: { type: boolean }
  /{collection}/{id}/delete:
    post:
      <<: *command
      summary: Delete the room and its log (owner)
      description: >-
        A match between two people belongs to both. Either may send this, and it only takes the
        match out of their own lists.
