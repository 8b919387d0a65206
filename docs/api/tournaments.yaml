x-collections: { tournaments: Tournament }

tags:
  - { name: tournaments, description: Swiss and round-robin tournaments of Gomoku or Renju. }

x-constants:
  server/games/tournament/tournament.h:
    tournament_system_names: &systems [swiss, round_robin]
    tournament_status_names: &statuses [waiting, playing, over]
    game_score_names: &results [black, white, draw, none]
    score_reason_names: &reasons [played, forfeit, organiser]
    withdrawal_names: &withdrawals [choice, no_show, removed, deleted]
    TOURNAMENT_NAME_CHARACTERS: &nameLength 80

x-tournament: &tournament
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Tournament" } }
x-room: &room { $ref: "../openapi.yaml#/components/parameters/id" }
x-command: &command
  parameters: [*room, { $ref: "../openapi.yaml#/components/parameters/key" }]
  responses: { "200": *tournament }
x-id: &id { $ref: "../openapi.yaml#/components/schemas/Id" }
x-player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
x-terms: &terms { $ref: "matches.yaml#/components/schemas/MatchTerms" }
x-round: &round { type: integer, minimum: 1, maximum: 100000 }
x-settings: &settings
  name: { type: string, minLength: 1, maxLength: *nameLength }
  late_entry:
    { type: boolean, description: "Whether players can enter after the start, as by default." }
  no_show_s:
    type: integer
    minimum: 1
    maximum: 2592000
    description: >-
      The time for a first move, past which a player loses and is withdrawn. By default 10 minutes;
      on a slow clock a day, or the time for one move.
  starts_at_ms:
    type: [integer, "null"]
    minimum: 0
    maximum: 4102444800000
    description: The Unix time at which it starts by itself, once two have entered. Null for by hand.
  pause_s:
    type: [integer, "null"]
    minimum: 0
    maximum: 2592000
    description: Each round starts by itself this long after the last result. Null for by hand.
x-rounds: &rounds
  type: [integer, "null"]
  minimum: 1
  maximum: 1000
  description: >-
    A Swiss has at most 50, and by default enough to leave one player with a perfect score. A round
    robin has as many as it takes, unless this cuts it short.

paths:
  /tournaments:
    post:
      operationId: createTournament
      summary: Create a tournament
      description: Its organiser is its owner, and plays only if they `join`.
      parameters: [{ $ref: "../openapi.yaml#/components/parameters/key" }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, system]
              properties:
                <<: *settings
                system: { enum: *systems }
                rounds: *rounds
                terms:
                  description: A view's `terms` can be sent as they are.
                  allOf:
                    - $ref: "matches.yaml#/components/schemas/NewMatchTerms"
                    - type: object
                      properties:
                        opponent: { enum: [human] }
                        level: { type: [integer, "null"], minimum: 1, description: Has no effect. }
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "201": *tournament }
  /tournaments/{id}/join:
    post:
      <<: *command
      operationId: joinTournament
      summary: Enter, or come back after a withdrawal
      description: >-
        Refusals are 403 `bad_invite`, `needs_account` or `removed_from_tournament`, and 409
        `entry_closed`, `tournament_full` or `tournament_over`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                invite:
                  type: string
                  maxLength: 100
                  description: Not needed if it is public, or by its owner or an editor.
                player:
                  <<: *id
                  description: One whom you manage or, for the organiser, one whom they removed.
  /tournaments/{id}/withdraw:
    post:
      <<: *command
      operationId: withdrawFromTournament
      summary: Play in no further round
      description: A game that is under way goes on.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                player:
                  { <<: *id, description: "One whom you manage or, for the organiser, anyone." }
  /tournaments/{id}/start:
    post:
      <<: *command
      operationId: startTournament
      summary: Pair and seat the first round (organiser)
      description: Refusals are 409 `too_few_players` or `already_started`.
  /tournaments/{id}/next_round:
    post:
      <<: *command
      operationId: startNextRound
      summary: Pair and seat the next round (organiser)
      description: >-
        If no pairing exists, the tournament ends. Refusals are 409 `round_running`, `not_started`
        or `tournament_over`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                round: { <<: *round, description: "If it has already begun, nothing happens." }
  /tournaments/{id}/correct:
    post:
      <<: *command
      operationId: correctResult
      summary: Set a game's result (organiser)
      description: >-
        A match that is still running is called off, unless it is rated and has begun. A finished
        one keeps its own result and ratings, and later rounds keep their pairings.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [match, result]
              properties:
                match: *id
                result: { $ref: "#/components/schemas/GameScore" }
  /tournaments/{id}/configure:
    post:
      <<: *command
      operationId: configureTournament
      summary: Change the settings that are given (organiser)
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { <<: *settings, rounds: *rounds } }
  /tournaments/{id}/finish:
    post:
      <<: *command
      operationId: finishTournament
      summary: Make the latest round the last (organiser)
  /tournaments/{id}/watch:
    post:
      <<: *command
      operationId: watchTournamentMatch
      summary: Be let into one match of a private tournament
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [match], properties: { match: *id } }
  /tournaments/{id}/standings:
    get:
      operationId: getStandings
      summary: Get the part of the view that events do not carry
      parameters: [*room]
      responses:
        "200":
          description: As of the event `seq`.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/TournamentProgress"
                  - type: object
                    required: [seq, standings]
                    properties:
                      seq: { type: integer }
                      standings:
                        &standings {
                          type: array,
                          items: { $ref: "#/components/schemas/TournamentStanding" },
                        }
  /tournaments/{id}/boards:
    get:
      operationId: getTournamentBoards
      summary: Get every board of a round
      parameters:
        - *room
        - { name: round, in: query, description: The latest by default., schema: *round }
      responses:
        "200":
          description: In the order of the pairings.
          content:
            application/json:
              schema:
                type: object
                required: [round, boards]
                properties:
                  round: { type: integer }
                  boards: { type: array, items: { $ref: "#/components/schemas/TournamentBoard" } }
  /tournaments/{id}/export:
    get:
      operationId: exportTournament
      summary: Download the standings as CSV, or the games as SGF
      parameters:
        - *room
        - { name: format, in: query, schema: { enum: [csv, sgf], default: csv } }
        - { name: round, in: query, description: Only this round's games., schema: *round }
      responses:
        "200":
          description: The file.
          content:
            text/csv: { schema: { type: string } }
            application/x-go-sgf: { schema: { type: string } }

components:
  schemas:
    GameScore:
      description: >-
        The winner by the colours of the pairing, even if the opening swapped them. With `none`,
        neither scores.
      type: string
      enum: *results
    TournamentPairing:
      type: object
      required: [black, white, match, result]
      properties:
        black: { type: string, description: A player's id. }
        white: { type: string }
        match: { type: string }
        result: { oneOf: [{ $ref: "#/components/schemas/GameScore" }, { type: "null" }] }
        reason: { enum: *reasons, description: Left out for a game that was played out. }
    TournamentRound:
      type: object
      required: [pairings, bye, byes]
      properties:
        pairings: { type: array, items: { $ref: "#/components/schemas/TournamentPairing" } }
        bye: { type: [string, "null"], description: The player of the first of `byes`. }
        byes: &byes
          description: Each is a point. Only withdrawals from a round robin make more than one.
          type: array
          items:
            type: object
            required: [player, absent]
            properties:
              player: { type: string }
              absent: { type: [string, "null"], description: The opponent who has withdrawn. }
    TournamentStanding:
      type: object
      required: [rank, player, points, buchholz, sonneborn_berger, wins, withdrawn]
      properties:
        rank: { type: integer, description: Shared by those whom no tie-break parts. }
        player: *player
        points: { type: number }
        buchholz: { type: number, description: "The opponents' points; a tie-break in a Swiss." }
        sonneborn_berger: { type: number, description: Those weighted by the score against each. }
        wins: { type: integer, description: Without byes and forfeits. }
        withdrawn: { enum: [choice, no_show, removed, deleted, null] }
    TournamentBoard:
      type: object
      required: [match, players, moves, turn, result]
      properties:
        match: { type: string }
        players: { $ref: "matches.yaml#/components/schemas/MatchPlayers" }
        moves: { type: array, items: { type: string } }
        turn: { enum: [black, white, null] }
        result:
          oneOf: [{ $ref: "matches.yaml#/components/schemas/MatchResult" }, { type: "null" }]
    TournamentSettings:
      type: object
      required: [name, round_limit, late_entry, no_show_s, starts_at_ms, pause_s]
      properties:
        <<: *settings
        round_limit: { type: [integer, "null"], description: What a request calls `rounds`. }
    TournamentProgress:
      type: object
      required: [round_count, next_round_ms]
      properties:
        round_count: { type: integer, description: "How many there will be, as things stand." }
        next_round_ms:
          { type: [integer, "null"], description: When the next round starts by itself. }
    TournamentSummary:
      description: What lists show too.
      allOf:
        - $ref: "#/components/schemas/TournamentSettings"
        - $ref: "#/components/schemas/TournamentProgress"
        - type: object
          required: [system, terms, status]
          properties: { system: { enum: *systems }, terms: *terms, status: { enum: *statuses } }
    ListedTournament:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/TournamentSummary"
        - type: object
          required: [round, player_count, leaders]
          properties:
            round: { type: integer, description: How many have begun. }
            player_count: { type: integer }
            leaders: { <<: *standings, description: The first three. }
    Tournament:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/TournamentSummary"
        - type: object
          required: [no_pairing, rounds, standings]
          properties:
            no_pairing:
              &noPairing {
                type: boolean,
                description: "It ended early, since no pairing was left.",
              }
            rounds: { type: array, items: { $ref: "#/components/schemas/TournamentRound" } }
            standings: *standings
    TournamentEvent:
      description: What a tournament logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "../openapi.yaml#/components/schemas/LoggedEvent" }
      x-variants:
        founded:
          allOf: [{ $ref: "#/components/schemas/TournamentSettings" }]
          required: [system, terms]
          properties: { system: { enum: *systems }, terms: *terms }
        configured: { allOf: [{ $ref: "#/components/schemas/TournamentSettings" }] }
        entered: { required: [player], properties: { player: *player } }
        withdrew:
          description: Before the start, the player leaves the standings.
          required: [player, reason]
          properties: { player: { type: string }, reason: { enum: *withdrawals } }
        paired:
          allOf: [{ $ref: "#/components/schemas/TournamentRound" }]
          required: [round]
          properties: { round: { type: integer } }
        scored:
          required: [round, match, result, reason]
          properties:
            round: { type: integer }
            match: { type: string }
            result: { $ref: "#/components/schemas/GameScore" }
            reason: { enum: *reasons }
        reseated:
          description: A match had gone, so its players have the new one `next`.
          required: [round, match, next]
          properties: { round: { type: integer }, match: { type: string }, next: { type: string } }
        ended:
          description: The byes that a round robin still owed are added to its last round.
          required: [no_pairing, byes]
          properties: { no_pairing: *noPairing, byes: *byes }
    FeedItem:
      x-variants:
        round_started:
          description: The player has a game or a bye in a round of the tournament `room`.
          required: [room, name, round, match]
          properties:
            name: { type: string, description: The tournament's. }
            round: { type: integer }
            match: { type: [string, "null"], description: Null for a bye. }
        tournament_ended:
          description: For its organiser, and the players who have not withdrawn.
          required: [room]
