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
    FeedItem:
      type: object
      required: [id, type, player, at_ms]
      properties:
        id: { type: string, description: Its cursor. }
        type: { type: string }
        room: { type: string }
        kind: { type: string, description: The room's. }
        player: { type: string, description: The id of the player whom it concerns. }
        from: { $ref: "../openapi.yaml#/components/schemas/Player" }
        at_ms: { type: integer }
