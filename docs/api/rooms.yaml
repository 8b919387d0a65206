# The build writes out each path here for every room in some part's `x-collections`. In names of
# operations and schemas, "Room" becomes the name of that room's view.
x-constants:
  server/room/common.h:
    visibility_names: [unlisted, public, private]
  server/runtime/secret.h:
    ID_SIZE - 1: 12

x-tables:
  roomCreation:
    properties: { visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" } }

x-command: &command
  parameters:
    - $ref: "../openapi.yaml#/components/parameters/id"
    - $ref: "../openapi.yaml#/components/parameters/key"
  responses: &view
    "200":
      description: The view.
      content:
        application/json: { schema: { $ref: "../openapi.yaml#/components/schemas/Room" } }

paths:
  /{collection}:
    get:
      operationId: listRooms
      summary: List public rooms and your own, newest first
      parameters:
        - {
            name: cursor,
            in: query,
            description: The last page's `next`.,
            schema: { type: [integer, string], minimum: 1 },
          }
        - {
            name: limit,
            in: query,
            schema: { type: integer, minimum: 1, maximum: 100, default: 30 },
          }
        - { name: status, in: query, schema: { type: string, minLength: 1, maxLength: 20 } }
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
                    {
                      type: array,
                      items: { $ref: "../openapi.yaml#/components/schemas/ListedRoom" },
                    }
                  next: { type: [string, "null"] }
  /{collection}/{id}:
    get:
      operationId: getRoom
      summary: Get the view
      parameters: [{ $ref: "../openapi.yaml#/components/parameters/id" }]
      responses: *view
  /{collection}/{id}/events:
    get:
      operationId: readRoomEvents
      summary: Read the log, or wait for its next event
      description: >-
        Asking for events that are no longer kept is 410 `events_trimmed`, with the fact `first_seq`.
      parameters:
        - $ref: "../openapi.yaml#/components/parameters/id"
        - name: after
          in: query
          description: A `seq`. Without it, from the oldest event that is kept.
          schema: { type: integer, minimum: 0 }
        - {
            name: wait,
            in: query,
            description: Seconds; more than 60 counts as 60.,
            schema: { type: number, minimum: 0, maximum: 86400 },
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
                    {
                      type: array,
                      items: { $ref: "../openapi.yaml#/components/schemas/RoomEvent" },
                    }
                  seq: { type: integer }
  /{collection}/{id}/chat:
    post:
      <<: *command
      operationId: chatInRoom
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
      operationId: enterRoom
      summary: Take the role that an invite gives
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [invite]
              properties:
                invite: { type: string, minLength: 1, maxLength: 100 }
  /{collection}/{id}/grant:
    post:
      <<: *command
      operationId: grantRoomRole
      summary: Give or take a role (owner)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player, role]
              properties:
                player: { $ref: "../openapi.yaml#/components/schemas/Id" }
                role: { enum: [none, viewer, editor] }
  /{collection}/{id}/share:
    post:
      <<: *command
      operationId: shareRoom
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
      operationId: deleteRoom
      summary: Delete the room and its log (owner)
      description: >-
        A match between two people belongs to both. Either may send this, and it only takes the
        match out of their own lists.
