x-collections: { matches: Match }

x-constants:
  engine/gomoku/opening.h:
    GOMOKU_MIN_SIZE: &minSize 9
    GOMOKU_MAX_SIZE: &maxSize 20
    GOMOKU_MAX_DECLARED: &maxDeclared 8
    GOMOKU_MAX_OFFERS: &maxOffers 10
    gomoku_rule_names: &rules [renju, freestyle, standard]
    gomoku_procedure_names: &openings [center, free, swap2, soosyrv8, taraguchi10]
    gomoku_choice_names: &choices [keep, swap, add_two, offer_ten]
  server/games/gomoku/match.h:
    GOMOKU_MAX_LEVEL: &maxLevel 8
    foul_handling_names: &foulHandlings [block, lose, claim]
    opponent_names: &opponents [human, ai, self]
    proposal_names: &proposals [draw, takeback, rematch]

x-match: &match
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Match" } }
x-command: &command
  parameters:
    - $ref: "../openapi.yaml#/components/parameters/id"
    - $ref: "../openapi.yaml#/components/parameters/key"
  responses: { "200": *match }
x-color: &color { $ref: "#/components/schemas/Color" }
x-color-or-null: &colorOrNull { enum: [black, white, null] }
x-player: &seat { $ref: "../openapi.yaml#/components/schemas/PlayerOrNull" }
x-points: &points { type: array, items: { type: string } }
x-seq: &seq
  type: integer
  minimum: 0
  description: Refuses with 409 `stale` if the position has changed since this `seq`.
x-action: &action
  seq: *seq
  thought_ms:
    type: integer
    minimum: 0
    description: How long the turn took by the client's clock. The rest is credited as lag, up to 1 s.
x-seq-body: &seqBody
  content:
    application/json: { schema: { type: object, properties: { seq: *seq } } }
x-answer-body: &answerBody
  content:
    application/json:
      schema:
        type: object
        required: [proposal]
        properties:
          proposal: { enum: *proposals }
          seq: *seq
x-game: &game
  rule: { enum: *rules, default: renju }
  size:
    {
      type: integer,
      minimum: *minSize,
      maximum: *maxSize,
      default: 15,
      description: Always 15 in Renju.,
    }
  fouls:
    enum: *foulHandlings
    default: block
    description: A black foul is refused, loses at once, or loses if white claims it.
  opening:
    enum: *openings
    description: "`center` by default. An even size takes only `free`, its default, and `swap2`."
  clock: { $ref: "#/components/schemas/TimeControl" }
  rated:
    type: boolean
    default: false
    description: Between two accounts or managed players, with no takebacks and no `position`.
x-position: &position
  <<: *points
  maxItems: 800
  description: >-
    The stones to start from, black and white in turn, with `pass` where a colour has none to place.
    They become the first `moves`, and the opening is `free`.
x-opponent: &opponent { enum: *opponents, default: human }
x-level:
  &level {
    type: [integer, "null"],
    minimum: 1,
    maximum: *maxLevel,
    default: 3,
    description: The AI's.,
  }
x-seats: &seats
  color: { enum: [black, white, random], default: black, description: The creator's. }
  opponent: *opponent
  level: *level

x-tables:
  matchSeating:
    required: [players]
    properties:
      <<: *game
      opponent: *opponent
      level: *level
      position: *position
      no_show_s:
        type: integer
        minimum: 1
        maximum: 2592000
        description: Until both have acted, a player who takes longer over an action loses.
      players: { type: object, description: "{black, white}, each {id, name}." }
      members: { type: object, description: "By id, the {name} of each who may watch." }
      report_to: { type: string, maxLength: 64, description: The room that is sent the result. }

paths:
  /matches:
    post:
      operationId: createMatch
      summary: Create a match
      parameters: [{ $ref: "../openapi.yaml#/components/parameters/key" }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                <<: [*game, *seats]
                position: *position
                players:
                  description: >-
                    The ids of the two, in place of `color`. One who is neither the caller nor
                    managed by the caller gets a `challenge` in their feed, and must `join`.
                  type: object
                  required: [black, white]
                  properties:
                    black: { $ref: "../openapi.yaml#/components/schemas/Id" }
                    white: { $ref: "../openapi.yaml#/components/schemas/Id" }
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "201": *match }
  /gomoku/pairing:
    post:
      operationId: findOpponent
      summary: Take the open seat on these terms whose host is nearest in rating, or open one
      description: >-
        200 with a seat that was open, or 201 with a new public match that is `waiting`. A repeat
        gets the caller's own waiting match, or one joined in the last 30 s that has not begun.
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/NewMatchTerms" } }
      responses: { "200": *match, "201": *match }
  /matches/{id}/join:
    post:
      <<: *command
      operationId: joinMatch
      summary: Take the free seat
      description: Refusals are 403 `bad_invite`, `blocked` or `needs_account`, and 409 `seat_taken` or `match_over`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                invite:
                  {
                    type: string,
                    maxLength: 100,
                    description: "Not needed if the match is public, or a seat is kept for you.",
                  }
  /matches/{id}/decline_challenge:
    post:
      <<: *command
      operationId: declineChallenge
      summary: Turn down the seat that is kept for you
      description: It ends the match. Anyone else gets 403 `no_challenge`.
  /matches/{id}/move:
    post:
      <<: *command
      operationId: playMove
      summary: Place a stone, pick an offered fifth move, or pass
      description: >-
        Refusals are 409 `not_your_turn`, `occupied`, `forbidden_move`, `opening_rule`, `stale` or
        `match_over`, and 403 `not_a_player`. Where a player may swap, a move keeps their colour.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [point]
              properties:
                point:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 8,
                    description: "Such as `h8`, or `pass`.",
                    examples: [h8],
                  }
                <<: *action
  /matches/{id}/choose:
    post:
      <<: *command
      operationId: chooseInOpening
      summary: Take one of `step.choices`
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [choice]
              properties:
                choice: { enum: *choices }
                <<: *action
  /matches/{id}/declare:
    post:
      <<: *command
      operationId: declareFifthMoves
      summary: Name the number of fifth moves (Soosyrv-8)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [count]
              properties:
                count: { type: integer, minimum: 1, maximum: *maxDeclared }
                <<: *action
  /matches/{id}/offer:
    post:
      <<: *command
      operationId: offerFifthMoves
      summary: Offer all the fifth moves, no two symmetric
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [points]
              properties:
                points: { <<: *points, minItems: 1, maxItems: *maxOffers }
                <<: *action
  /matches/{id}/resign:
    post:
      <<: *command
      operationId: resignMatch
      summary: Resign
      requestBody: *seqBody
  /matches/{id}/claim:
    post:
      <<: *command
      operationId: claimFoul
      summary: Claim black's last move as a foul (white)
      description: A wrong claim is 409 `no_foul`, and costs nothing but time.
      requestBody: *seqBody
  /matches/{id}/claim_win:
    post:
      <<: *command
      operationId: claimWin
      summary: Win against a player whose countdown in `away` has ended
      description: Refusals are 409 `opponent_present` or `too_early`.
  /matches/{id}/abort:
    post:
      <<: *command
      operationId: abortMatch
      summary: Call off a match that has not begun
      description: For its players and its owner. Refusals are 409 `match_begun` or `tournament_match`.
  /matches/{id}/restart:
    post:
      <<: *command
      operationId: restartMatch
      summary: Clear the board of a running game against the AI or on one device
      description: With a human opponent it is 409 `between_people`.
      requestBody: *seqBody
  /matches/{id}/draw:
    post:
      <<: *command
      operationId: proposeDraw
      summary: Offer a draw, or agree to the one on offer
      description: A second offer in one position is 409 `already_proposed`.
      requestBody: *seqBody
  /matches/{id}/takeback:
    post:
      <<: *command
      operationId: proposeTakeback
      summary: Ask for your last move back, with any reply to it
      description: Refusals are 409 `rated_match`, `nothing_to_take_back`, `proposal_open` or `already_proposed`.
      requestBody: *seqBody
  /matches/{id}/rematch:
    post:
      <<: *command
      operationId: proposeRematch
      summary: Offer a rematch, or agree to the one on offer
      description: >-
        Once it is agreed, `next` names the new match. Refusals are 409 `match_running` or
        `no_opponent`.
  /matches/{id}/accept:
    post:
      <<: *command
      operationId: acceptProposal
      summary: Accept the opponent's proposal
      description: If it no longer stands, 409 `no_proposal`.
      requestBody: *answerBody
  /matches/{id}/decline:
    post:
      <<: *command
      operationId: declineProposal
      summary: Decline the opponent's proposal, or withdraw your own
      requestBody: *answerBody
  /matches/{id}/hint:
    get:
      operationId: getHint
      summary: Get the action that the AI would take in your place
      description: For the player of a game against the AI, on their turn.
      parameters: [{ $ref: "../openapi.yaml#/components/parameters/id" }]
      responses:
        "200":
          description: A command that can be sent as it is.
          content:
            application/json:
              schema:
                type: object
                required: [command, args]
                properties:
                  command: { enum: [move, choose, declare, offer, claim] }
                  args:
                    type: object
                    properties:
                      {
                        point: { type: string },
                        choice: { enum: *choices },
                        count: { type: integer },
                        points: *points,
                        seq: { type: integer },
                      }

components:
  schemas:
    Color: { type: string, enum: [black, white] }
    Foul: { type: string, enum: [overline, double-four, double-three] }
    TimeControl:
      description: Null for no clock, which is the default against the AI.
      type: [object, "null"]
      properties: &timeControl
        main_s: { type: integer, minimum: 0, maximum: 2592000, default: 1200 }
        byoyomi_s:
          type: integer
          minimum: 0
          maximum: 1209600
          description: One period of overtime. By default 60, or 0 if there is an increment.
        periods:
          {
            type: integer,
            minimum: 0,
            maximum: 100,
            description: By default 1 if there is byo-yomi.,
          }
        increment_s: { type: integer, minimum: 0, maximum: 604800, default: 0 }
        days_per_move:
          type: integer
          minimum: 1
          maximum: 14
          description: Correspondence, in place of the rest. It reads back as one period that long.
    NewMatchTerms: { type: object, properties: { <<: *game, position: *position } }
    ClockReading:
      type: object
      required: [main_ms, periods, period_ms]
      properties:
        main_ms: { type: integer }
        periods: { type: integer, description: "Left, the current one included." }
        period_ms: { type: integer, description: Left of the current period. }
    MatchTerms:
      type: object
      required: [rule, size, fouls, opening, clock, opponent, level]
      properties:
        <<: *game
        clock:
          type: [object, "null"]
          required: [main_s, byoyomi_s, periods, increment_s]
          properties: *timeControl
        opponent: *opponent
        level: *level
        position: *position
    MatchPlayers:
      description: Null for the AI or a free seat. A swap exchanges them.
      type: object
      required: [black, white]
      properties: { black: *seat, white: *seat }
    MatchStep:
      description: What the opening asks for, or null outside it.
      type: [object, "null"]
      required: [kind]
      properties:
        kind: { enum: [place, choose, declare, offer, pick] }
        radius: { type: integer, description: How many lines from the centre the stone may lie. }
        choices: { type: array, items: { enum: *choices } }
        count: { type: integer, description: Of the fifth moves. }
        symmetric: { type: array, items: *points, description: An offer may hold one of each set. }
        points: { <<: *points, description: The offered fifth moves. }
    MatchTimes:
      type: [object, "null"]
      required: [black, white, running, at_ms]
      properties:
        black: { $ref: "#/components/schemas/ClockReading" }
        white: { $ref: "#/components/schemas/ClockReading" }
        running: *colorOrNull
        at_ms:
          type: integer
          description: >-
            The running clock goes down from this Unix time, which lies ahead after a
            restart of the server. The notice `clocks` tells of that.
    MatchResult:
      type: object
      required: [winner, reason]
      properties:
        winner: *colorOrNull
        reason:
          {
            enum:
              [
                five,
                foul,
                time,
                resign,
                left,
                agreement,
                passes,
                full_board,
                aborted,
                declined,
                expired,
                no_show,
              ],
          }
        line: { <<: *points, description: The winning stones. }
        point: { type: string, description: The foul move. }
        foul: { $ref: "#/components/schemas/Foul" }
    MatchAbsences:
      description: The Unix time at which the countdown of a player who has left ends.
      type: object
      properties: { black: { type: integer }, white: { type: integer } }
    MatchSummary:
      description: What lists show too.
      allOf:
        - $ref: "#/components/schemas/MatchTerms"
        - type: object
          required: [status, players, moves, turn, result, away]
          properties:
            status: { enum: [waiting, playing, over] }
            players: &players { $ref: "#/components/schemas/MatchPlayers" }
            invited: &invited
              description: Present while an open seat is kept for someone.
              $ref: "#/components/schemas/MatchPlayers"
            moves: { <<: *points, description: "Black and white in turn: `h8` or `pass`." }
            turn: &turn
              <<: *colorOrNull
              description: Who must act. In an opening the next stone may be of the other colour.
            result:
              { oneOf: [&result { $ref: "#/components/schemas/MatchResult" }, { type: "null" }] }
            away: &away { $ref: "#/components/schemas/MatchAbsences" }
            tournament: { type: string, description: The id of the one that it is played in. }
            no_show_s: { type: integer, description: "There, the time for a first move." }
    ListedMatch:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/MatchSummary"
        - type: object
          properties:
            due_ms: { type: integer, description: When the flag falls or the match expires. }
    Match:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/MatchSummary"
        - type: object
          required: [step, begun, opening_moves, opening_name, forbidden, times, proposals, next]
          properties: &progress
            step: { $ref: "#/components/schemas/MatchStep" }
            begun: { type: boolean, description: Both players have acted. }
            opening_moves: { type: integer, description: So many first moves cannot be taken back. }
            opening_name:
              type: [string, "null"]
              description: Which of Renju's 26 openings this is, such as `kagetsu`.
            forbidden:
              description: Black's forbidden points. Empty unless `fouls` is `block`.
              type: object
              additionalProperties: { $ref: "#/components/schemas/Foul" }
            times: &times { $ref: "#/components/schemas/MatchTimes" }
            proposals:
              description: Who proposes each.
              type: object
              properties: { draw: *color, takeback: *color, rematch: *color }
            next: { type: [string, "null"], description: The id of the rematch. }
    MatchChanges:
      description: The fields of the view that an event changes, but for `moves` and `status`.
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/LoggedEvent"
        - type: object
          properties:
            {
              <<: *progress,
              players: *players,
              invited: *invited,
              turn: *turn,
              result: *result,
              away: *away,
            }
    MatchEvent:
      description: What a match logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "#/components/schemas/MatchChanges" }
      x-variants:
        arranged: { allOf: [{ $ref: "#/components/schemas/MatchTerms" }] }
        seated: { description: One of two invited players has joined. }
        joined: { description: The second seat is taken. }
        moved:
          required: [point, color]
          properties:
            { point: { type: string, description: "Such as `h8`, or `pass`." }, color: *color }
        chose:
          required: [choice, color]
          properties: { choice: { enum: *choices }, color: *color }
        declared:
          required: [count, color]
          properties: { count: { type: integer }, color: *color }
        offered: { required: [points, color], properties: { points: *points, color: *color } }
        took_back:
          required: [move_count]
          properties: { move_count: { type: integer, description: The moves that remain. } }
        restarted: { description: The board is as it was at the start. }
        proposed: &proposal
          required: [proposal, color]
          properties:
            proposal: { enum: *proposals }
            color: { <<: *color, description: The proposer's. }
        declined: *proposal
        withdrew: *proposal
        left: &attendance { required: [color], properties: { color: *color } }
        returned: *attendance
        ended: { required: [result], properties: { result: *result } }
        rematched: { required: [next], properties: { next: { type: string } } }
    RoomNotice:
      x-variants:
        clocks:
          description: A match's clocks stood still during an outage.
          required: [times, away]
          properties: { times: *times, away: *away }
