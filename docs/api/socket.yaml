x-constants:
  server/room/command.h:
    KEY_MAX_BYTES: &keyBytes 200
    COMMAND_NAME_SIZE - 1: &longestName 31

x-tables:
  authMessage: { $ref: "#/components/schemas/ClientMessageAuth" }
  subscribeMessage: { $ref: "#/components/schemas/ClientMessageSubscribe" }
  signalMessage: { $ref: "#/components/schemas/ClientMessageSignal" }
  commandMessage: { $ref: "#/components/schemas/ClientMessageCommand" }
  feedMessage: { $ref: "#/components/schemas/ClientMessageFeed" }
  roomMessage: { $ref: "#/components/schemas/ClientMessageUnsubscribe" }

x-room: &room { type: string, minLength: 1, maxLength: 64 }
x-of-room: &ofRoom { required: [room], properties: { room: *room } }
x-player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
x-refusal: &refusal { $ref: "../openapi.yaml#/components/schemas/Refusal" }

tags: [{ name: socket, description: One WebSocket that carries any number of rooms. }]

paths:
  /ws:
    get:
      operationId: openSocket
      tags: [socket]
      summary: Open the WebSocket
      description: >-
        The server pings a socket that has been silent for 20 s and drops it after 60. It closes with
        1001 when it stops, and with 1008 when the token is revoked or the account changes. After any
        close, reconnect, subscribe with `after`, and send the unanswered commands again.
      responses:
        "101":
          description: >-
            Each text message that you send is a `ClientMessage`, and each that you get a
            `ServerMessage`. Binary messages are the frames of docs/life-frames.md.
          content:
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/ClientMessage"
                  - $ref: "#/components/schemas/ServerMessage"

components:
  schemas:
    ClientMessage:
      discriminator: { propertyName: op }
      x-variants:
        auth:
          description: Needless if the cookie or an `Authorization` header came. Gets `ready`.
          required: [token]
          properties: { token: { type: string, minLength: 1, maxLength: 120 } }
        ping: { description: Gets `pong`. }
        subscribe:
          description: Gets `state`, and then each `event` in order.
          required: [room]
          properties:
            room: *room
            after:
              description: >-
                A `seq`, to get the events since then in place of `state`, unless they are more than
                1,024 or 1 MB.
              type: integer
              minimum: 0
            presence:
              description: Also get `presence`, `signal` and `notice`, which a slow reader misses.
              type: boolean
        unsubscribe: *ofRoom
        watch:
          <<: *ofRoom
          description: >-
            Gets binary frames of a part of a world. For a crossword it takes no more fields, and gets
            the notices `outline` and `filled`, which hold no letters.
          allOf: [{ anyOf: [{ $ref: "worlds.yaml#/components/schemas/WorldWindow" }, *ofRoom] }]
        unwatch: *ofRoom
        feed:
          description: Gets `feed` at once, and again whenever there are new items. See `GET /feed`.
          properties:
            after: { type: [integer, string], minimum: 0 }
            latest: { type: integer, minimum: 0, maximum: 100 }
        signal:
          description: Tells the others in the room something that is not kept, such as a cursor.
          required: [room, data]
          properties:
            room: *room
            data: { type: object, additionalProperties: true, description: At most 512 bytes. }
        command:
          description: Does what `POST /{collection}/{room}/{name}` does. Gets its events, then `reply`.
          required: [room, id, name]
          properties:
            room: *room
            id: { type: string, x-max-bytes: *keyBytes, description: The idempotency key. }
            name: { type: string, minLength: 1, maxLength: *longestName }
            args: { type: object, additionalProperties: true, description: That request's body. }
    ServerMessage:
      discriminator: { propertyName: op }
      x-variants:
        ready: { required: [player], properties: { player: *player } }
        feed: { allOf: [{ $ref: "feed.yaml#/components/schemas/FeedPage" }] }
        pong: { required: [now_ms], properties: { now_ms: { type: integer } } }
        state:
          required: [room, seq, state]
          properties:
            room: *room
            seq: { type: integer }
            state: { $ref: "#/components/schemas/AnyView" }
        event: { <<: *ofRoom, allOf: [{ $ref: "#/components/schemas/AnyEvent" }] }
        reply:
          required: [id, ok]
          properties:
            id: { type: string }
            ok: { type: boolean }
            seq: { type: integer, description: "If `ok`: the room's, after the command." }
            result: { $ref: "../openapi.yaml#/components/schemas/Reply" }
            error: *refusal
        error:
          description: A message other than a command has failed, or a subscription has ended.
          required: [error]
          properties: { room: { type: string }, error: *refusal }
        presence:
          required: [room, count, players]
          properties:
            room: *room
            count: { type: integer }
            players: { type: array, items: *player, description: The first 50. }
        signal:
          required: [room, player, data]
          properties:
            room: *room
            player: { $ref: "../openapi.yaml#/components/schemas/PlayerOrNull" }
            data: { type: object, additionalProperties: true }
        notice: { <<: *ofRoom, allOf: [{ $ref: "#/components/schemas/RoomNotice" }] }
    RoomNotice:
      description: Passing news from a game, which is not logged.
      discriminator: { propertyName: type }
