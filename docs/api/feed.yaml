paths:
  /feed:
    get:
      operationId: readFeed
      tags: [players]
      summary: Read what concerns you and the players whom you manage, or wait for it
      description: Across rooms, oldest first, 100 at a time. Items are kept for 14 days.
      parameters:
        - name: after
          in: query
          description: An earlier answer's `next`, or an item's `id`. Without it, from the oldest kept.
          schema: { type: [integer, string], minimum: 0 }
        - name: latest
          in: query
          description: In place of `after`, start with the last so many items.
          schema: { type: integer, minimum: 0, maximum: 100 }
        - name: wait
          in: query
          description: Seconds to wait for an item; more than 60 counts as 60.
          schema: { type: number, minimum: 0, maximum: 86400 }
      responses:
        "200":
          description: The items.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FeedPage" }

components:
  schemas:
    FeedPage:
      type: object
      required: [items, next]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/FeedItem" } }
        next: { type: string, description: The cursor to go on from. }
        expired:
          type: boolean
          description: Present if `after` is older than the retention, so that items may be missing.
    FeedEntry:
      description: What every item of a feed has.
      type: object
      required: [id, player, at_ms]
      properties:
        id: { type: string, description: Its cursor. }
        room: { type: string }
        kind: { type: string, description: The room's. }
        player: { type: string, description: The id of the player whom it concerns. }
        from: { $ref: "../openapi.yaml#/components/schemas/Player" }
        at_ms: { type: integer }
    FeedItem:
      description: News for one player. Pass over types that you do not know.
      discriminator: { propertyName: type }
      x-each: { $ref: "#/components/schemas/FeedEntry" }
      x-variants:
        challenge:
          description: "`from` keeps a seat for the player, who may `join` or `decline_challenge`."
          required: [room, from, color, opponent, terms]
          properties:
            color: &color { $ref: "matches.yaml#/components/schemas/Color" }
            opponent: { type: string, description: A player's id. }
            terms: { $ref: "matches.yaml#/components/schemas/MatchTerms" }
        your_turn:
          description: The turn has come to the player. `from` is the opponent, unless that is the AI.
          required: [room, color, seq]
          properties:
            color: *color
            seq: { type: integer, description: Send it with the move. }
        match_ended:
          description: For both players, those invited, and whoever seated them.
          required: [room, players, result]
          properties:
            players:
              description: Ids, or null for the AI or a free seat.
              type: object
              required: [black, white]
              properties: { black: { type: [string, "null"] }, white: { type: [string, "null"] } }
            result: { $ref: "matches.yaml#/components/schemas/MatchResult" }
        rematch:
          description: "`from` offers a rematch, or has agreed to one."
          required: [room, from, next]
          properties: { next: { type: [string, "null"], description: "Once agreed, its id." } }
        puzzle_solved:
          description: For the crossword's owner, and for `from`, who finished it.
          required: [room, from, elapsed_ms]
          properties: { elapsed_ms: { type: integer } }
