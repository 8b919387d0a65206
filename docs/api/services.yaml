tags:
  - { name: services, description: "Managed players, their sign-in links, and webhooks." }

x-player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
x-id: &id { $ref: "../openapi.yaml#/components/schemas/Id" }
x-link:
  &link { type: string, minLength: 1, maxLength: 100, description: What follows `link=` in it. }
x-replaces: &replaces
  enum: [player, guest, null]
  description: >-
    Whom the caller would stop being: a `player` who can sign in again, or a `guest` with games,
    which then become the managed player's.
x-done: &done
  "200":
    description: Done.
    content: { application/json: { schema: { type: object } } }
x-of-player: &ofPlayer
  content:
    application/json: { schema: { type: object, required: [player], properties: { player: *id } } }
x-of-webhook: &ofWebhook
  content:
    application/json: { schema: { type: object, required: [id], properties: { id: *id } } }
x-managed: &managed
  content:
    application/json:
      schema:
        type: object
        required: [player, token]
        properties: { player: *player, token: { type: string } }

x-tables:
  feedItemType: { properties: { type: { $ref: "#/components/schemas/FeedItemType" } } }

paths:
  /managed-players:
    post:
      operationId: settleManagedPlayer
      tags: [services]
      summary: Get the player for one of your own users
      description: >-
        Needs an account. Each call gives a new token, and a player's latest 50 stay valid.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [external_id]
              properties:
                external_id:
                  { type: string, minLength: 1, maxLength: 200, description: Only you see it. }
                name: { type: string, maxLength: 40, description: Renames one who exists. }
      responses:
        "200": { <<: *managed, description: The same player as before. }
        "201": { <<: *managed, description: A new player. }
    get:
      operationId: listManagedPlayers
      tags: [services]
      summary: List the players whom you manage, by external id
      parameters:
        - name: cursor
          in: query
          description: An earlier answer's `next`.
          schema: { type: string, maxLength: 200 }
      responses:
        "200":
          description: Up to 100.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/ManagedPlayer" } }
                  next: { type: [string, "null"] }
  /managed-players/delete:
    post:
      operationId: deleteManagedPlayer
      tags: [services]
      summary: Delete a player whom you manage, as an account is deleted
      requestBody: *ofPlayer
      responses:
        "200":
          description: The rooms that were theirs alone.
          content:
            application/json: { schema: { $ref: "players.yaml#/components/schemas/Deleted" } }
  /managed-players/link:
    post:
      operationId: createSignInLink
      tags: [services]
      summary: Make a link that signs a managed player in to a browser, once
      requestBody: *ofPlayer
      responses:
        "201":
          description: The link, which lasts ten minutes.
          content:
            application/json:
              schema:
                type: object
                required: [path, expires_ms]
                properties:
                  path:
                    type: string
                    description: Under the site's address. Add `&to=gomoku/ID` to open that page.
                  expires_ms: { type: integer }
  /sessions/link/inspect:
    post:
      operationId: inspectSignInLink
      tags: [services]
      summary: See what a sign-in link would do, without using it
      description: One that is used or expired is 403 `bad_link`.
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [link], properties: { link: *link } }
      responses:
        "200":
          description: Whom it signs in.
          content:
            application/json: { schema: { $ref: "#/components/schemas/SignInLink" } }
  /sessions/link:
    post:
      operationId: signInByLink
      tags: [services]
      summary: Use a sign-in link
      description: >-
        If it would replace someone, `replaces` must say what inspecting it said. Otherwise it is
        409 `signed_in`, and the link stays unused.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [link]
              properties: { link: *link, replaces: { enum: [player, guest] } }
      responses:
        "201":
          description: The session. Browsers also get an HttpOnly cookie.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/SignInLink"
                  - { type: object, required: [token], properties: { token: { type: string } } }
  /webhooks:
    post:
      operationId: createWebhook
      tags: [services]
      summary: Have your feed posted to an address, from now on
      description: >-
        Needs an account, which may have 10. Each item is the JSON body of a post that is signed as
        Standard Webhooks says. Items come in order, each until it is answered with a 2xx.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [url]
              properties:
                url: { type: string, minLength: 1, maxLength: 2000 }
                types:
                  type: array
                  minItems: 1
                  maxItems: 32
                  items: { $ref: "#/components/schemas/FeedItemType" }
                  description: All by default.
      responses:
        "201":
          description: The webhook.
          content:
            application/json:
              schema:
                type: object
                required: [id, secret]
                properties:
                  id: { type: string }
                  secret: { type: string, description: Shown only now. }
    get:
      operationId: listWebhooks
      tags: [services]
      summary: List your webhooks
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Webhook" } }
  /webhooks/delete:
    post:
      operationId: deleteWebhook
      tags: [services]
      summary: Delete a webhook
      requestBody: *ofWebhook
      responses: *done
  /webhooks/test:
    post:
      operationId: testWebhook
      tags: [services]
      summary: Post an item of the type `test` to a webhook, once
      requestBody: *ofWebhook
      responses:
        "200":
          description: What came of it.
          content:
            application/json: { schema: { $ref: "#/components/schemas/WebhookDelivery" } }
  /webhooks/retry:
    post:
      operationId: retryWebhook
      tags: [services]
      summary: End a failing webhook's wait, or pass over the item that fails
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: *id
                skip: { type: [integer, string], minimum: 1, description: Its `failing.item`. }
      responses: *done
  /webhooks/deliveries:
    get:
      operationId: listDeliveries
      tags: [services]
      summary: Read a webhook's last 100 attempts
      parameters: [{ name: id, in: query, required: true, schema: *id }]
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/WebhookDelivery" } }

components:
  schemas:
    ManagedPlayer:
      type: object
      required: [id, name, external_id]
      properties: { id: { type: string }, name: { type: string }, external_id: { type: string } }
    SignInLink:
      type: object
      required: [player, manager, replaces]
      properties: { player: *player, manager: *player, replaces: *replaces }
    FeedItemType:
      type: string
      enum:
        [challenge, your_turn, match_ended, rematch, round_started, tournament_ended, puzzle_solved]
    Webhook:
      type: object
      required: [id, url, types, created_ms, failing]
      properties:
        id: { type: string }
        url: { type: string }
        types: { type: [array, "null"], items: { $ref: "#/components/schemas/FeedItemType" } }
        created_ms: { type: integer }
        failing:
          description: The item that the receiver has not taken. Later ones wait for it.
          type: [object, "null"]
          required: [item, attempts, retry_ms]
          properties:
            item: { type: string }
            attempts: { type: integer }
            retry_ms: { type: integer, description: The Unix time of the next attempt. }
    WebhookDelivery:
      type: object
      required: [item, type, at_ms, attempt, delivered, duration_ms]
      properties:
        item: { type: string }
        type: { type: string }
        at_ms: { type: integer }
        attempt: { type: integer }
        delivered: { type: boolean }
        status: { type: integer, description: The receiver's answer. }
        failure:
          enum: [not_public, unknown_host, connection, tls, timeout]
          description: Why there was no answer.
        duration_ms: { type: integer }
        given_up: { const: true, description: The item is 13 days old and is not tried again. }
