x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
x-players: &players
  description: The players.
  content:
    application/json:
      schema:
        { type: object, required: [items], properties: { items: { type: array, items: *player } } }
x-rules: &rules { enum: [renju, freestyle, standard] }
x-filters:
  - &rule { name: rule, in: query, schema: *rules }
  - &color { name: color, in: query, description: The player's., schema: { enum: [black, white] } }
  - &result { name: result, in: query, schema: { enum: [win, draw, loss] } }
  - &rated { name: rated, in: query, schema: { type: boolean } }
  - &opponent
    name: opponent
    in: query
    description: A player's id, or `ai`.
    schema: { $ref: "../openapi.yaml#/components/schemas/Id" }
  - &opening
    name: opening
    in: query
    description: One of Renju's 26, such as `kagetsu`; for any other match its `opening`, or `position`.
    schema: { type: string, minLength: 1, maxLength: 20 }
  - &since
    name: since_ms
    in: query
    description: Made at this Unix time or later.
    schema: { type: integer, minimum: 0 }
  - &until
    name: until_ms
    in: query
    description: Made before this Unix time.
    schema: { type: integer, minimum: 0 }
x-next: &next { type: [string, "null"], description: The next page's `cursor`. }
x-rating: &rating { $ref: "#/components/schemas/Rating" }
x-tally: &tally { $ref: "#/components/schemas/Tally" }
x-tallies: &tallies { $ref: "#/components/schemas/TalliesByColor" }

paths:
  /players:
    get:
      operationId: findPlayers
      summary: Find up to 20 accounts by the start of their names
      parameters:
        - {
            name: name,
            in: query,
            required: true,
            schema: { type: string, minLength: 1, maxLength: 40 },
          }
      responses: { "200": *players }
  /players/{id}:
    get:
      operationId: getPlayer
      summary: Get a player and their ratings
      parameters: [*id]
      responses:
        "200":
          description: The player.
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
  /players/{id}/ratings:
    get:
      operationId: getRatingHistory
      summary: Get the rating after each day on which it changed, oldest first
      parameters: [*id]
      responses:
        "200":
          description: The days of all rule sets.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      allOf:
                        - *rating
                        - type: object
                          required: [rule, at_ms]
                          properties:
                            rule: *rules
                            at_ms: { type: integer, description: The start of the day in UTC. }
  /players/{id}/results:
    get:
      operationId: getResults
      summary: Count a player's finished matches that you may see
      parameters: [*id, *rule, *color, *result, *rated, *opponent, *opening, *since, *until]
      responses:
        "200":
          description: The counts, from the player's side.
          content:
            application/json:
              schema:
                type: object
                required: [colors, openings, opponents]
                properties:
                  colors: *tallies
                  openings: { type: object, additionalProperties: *tallies }
                  opponents:
                    description: The 20 most played. Give `opponent` for any other.
                    type: array
                    items:
                      allOf:
                        - *tally
                        - { type: object, required: [player], properties: { player: *player } }
  /players/{id}/matches:
    get:
      operationId: listPlayerMatches
      summary: List a player's matches that you may see, newest first
      description: Those are the public ones, and those that are in your own lists or give you a role.
      parameters:
        - *id
        - *rule
        - *color
        - *result
        - *rated
        - *opponent
        - *opening
        - *since
        - *until
        - {
            name: finished,
            in: query,
            description: Leaves out running matches.,
            schema: { type: boolean },
          }
        - { name: cursor, in: query, schema: { type: [integer, string], minimum: 1 } }
        - {
            name: limit,
            in: query,
            schema: { type: integer, minimum: 1, maximum: 100, default: 30 },
          }
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/PlayerMatch" } }
                  next: *next
  /players/{id}/export:
    get:
      operationId: exportPlayerMatches
      summary: Download a player's finished matches that you may see, as one SGF file
      description: With none it is 404 `no_games`, and with more than 10,000 it is 413 `too_many_games`.
      parameters: [*id, *rule, *color, *result, *rated, *opponent, *opening, *since, *until]
      responses:
        "200":
          description: The games, newest first.
          content: { application/x-go-sgf: { schema: { type: string } } }
  /blocks:
    get:
      operationId: listBlocks
      tags: [players]
      summary: List the players whom you have blocked
      responses: { "200": *players }
    post:
      operationId: blockPlayer
      tags: [players]
      summary: Block or unblock a player, and those whom they manage
      description: >-
        Their challenges to you and their joining of your seats get 403 `blocked`, and quick pairing
        keeps you apart. Past 1,000 it is 409 `too_many_blocks`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: { $ref: "../openapi.yaml#/components/schemas/Id" }
                blocked: { type: boolean, default: true }
      responses:
        "200": { description: Done., content: { application/json: { schema: { type: object } } } }
  /account/bot:
    post:
      operationId: markAsBot
      tags: [players]
      summary: Mark yourself as a bot, for good
      description: One who is not yet marked and has finished a game against another player gets 409 `has_games`.
      responses:
        "200":
          description: You.
          content:
            application/json:
              schema: { type: object, required: [player], properties: { player: *player } }
  /gomoku/leaderboard:
    get:
      operationId: getLeaderboard
      summary: List the players of a rule set by rating, the provisional ones last
      parameters:
        - { name: rule, in: query, schema: { <<: *rules, default: renju } }
        - {
            name: cursor,
            in: query,
            schema: { type: [integer, string], minimum: 0, maximum: 1000000 },
          }
        - {
            name: limit,
            in: query,
            schema: { type: integer, minimum: 1, maximum: 100, default: 50 },
          }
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
                    type: array
                    items:
                      allOf:
                        - *rating
                        - type: object
                          required: [rank, player]
                          properties:
                            rank: { type: [integer, "null"], description: Null while provisional. }
                            player: *player
                  next: *next
  /gomoku/turns:
    get:
      operationId: listTurns
      summary: List the matches between people in which it is your turn
      responses:
        "200":
          description: At most 100, the earliest `due_ms` first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    { type: array, items: { $ref: "matches.yaml#/components/schemas/ListedMatch" } }
  /matches/{id}/ratings:
    get:
      operationId: getMatchRatings
      summary: Get the players' ratings under the match's rule
      parameters: [*id]
      responses:
        "200":
          description: Once the match has been rated, those from before it, each with its `change`.
          content:
            application/json:
              schema:
                type: object
                required: [ratings]
                properties:
                  ratings:
                    description: By player id. A casual match leaves out those who have none.
                    type: object
                    additionalProperties:
                      allOf: [*rating, { type: object, properties: { change: { type: number } } }]

components:
  schemas:
    Rating:
      type: object
      required: [rating, deviation, provisional]
      properties:
        rating: { type: number }
        deviation: { type: number }
        provisional: { type: boolean, description: The deviation is above 110. }
        games: { type: integer, description: Rated games. Only a present rating has it. }
    Profile:
      allOf:
        - *player
        - type: object
          required: [guest, blocked, ratings]
          properties:
            guest:
              {
                type: boolean,
                description: "Has no account or manager, so cannot play rated games.",
              }
            blocked: { type: boolean, description: By you. }
            ratings:
              type: object
              required: [renju, freestyle, standard]
              properties: { renju: *rating, freestyle: *rating, standard: *rating }
    Tally:
      type: object
      required: [wins, draws, losses]
      properties: { wins: { type: integer }, draws: { type: integer }, losses: { type: integer } }
    TalliesByColor:
      type: object
      required: [black, white]
      properties: { black: *tally, white: *tally }
    PlayerMatch:
      allOf:
        - $ref: "matches.yaml#/components/schemas/ListedMatch"
        - type: object
          properties:
            rating_change: { type: number, description: "The player's, once it has been rated." }
