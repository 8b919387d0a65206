x-constants:
  engine/gomoku/records/record.h:
    GOMOKU_MIN_SIZE: &minSize 9
    GOMOKU_MAX_SIZE: &maxSize 20
    GOMOKU_POINTS: &maxStones 400
    RECORD_MAX_BYTES: &maxBytes 2097152
    RECORD_MAX_MOVES: &maxMoves 802
    RECORD_MAX_STEPS: &maxSteps 50000
    RECORD_MAX_VALUES: &maxValues 50000
    gomoku_rule_names: &rules [renju, freestyle, standard]
    record_format_names: &formats [sgf, psq, text]
    record_fouls_names: &foulHandlings [lose, block, claim]
  engine/gomoku/records/properties.h:
    PROPERTY_NAME_SIZE - 1: &longestProperty 31
  engine/gomoku/ai/request.h:
    GOMOKU_MAX_LINES: &maxLines 10
  server/games/gomoku/study/job.h:
    JOB_FOLLOW_CHARACTERS: &longestFollow 64

x-rule: &rule { enum: *rules, default: renju }
x-size: &size { type: integer, minimum: *minSize, maximum: *maxSize, default: 15 }
x-points: &points { type: array, items: { type: string } }
x-moves: &moves { <<: *points, maxItems: *maxMoves }
x-some-moves: &someMoves { <<: *moves, minItems: 1 }
x-move-count: &moveCount { type: integer, minimum: 0, maximum: *maxMoves }
x-header: &header { type: string, maxLength: *maxBytes }
x-color: &color { $ref: "matches.yaml#/components/schemas/Color" }
x-foul: &foul { $ref: "matches.yaml#/components/schemas/Foul" }
x-format: &format { enum: *formats, default: sgf }
x-fouls: &fouls
  enum: *foulHandlings
  default: lose
  description: A black foul ends its line, may not be played, or stands.
x-follow: &follow
  type: string
  minLength: 1
  maxLength: *longestFollow
  description: >-
    A key of your choice. The answer comes within about 250 ms; repeat the request within 2 s for
    as long as it has `searching`. Another request with the key stops the search, and one that
    still waits gets 409 `superseded`.
x-score: &score { type: integer, description: For the side that moves; 400 is a clear lead. }
x-in: &in { type: integer, description: "The winner's moves, up to and including the five." }
x-file: &file
  "200":
    description: The record. Only SGF has variations, comments and properties.
    content:
      application/x-go-sgf: { schema: { type: string } }
      text/plain: { schema: { type: string } }
x-setup: &setup
  <<: *moveCount
  description: So many first moves only lay out a position, and are not numbered or judged.
x-comments: &comments
  type: array
  maxItems: 803
  description: Each is on the position after so many moves of its line, counted from the start.
  items:
    type: object
    required: [after, text]
    properties: { after: *moveCount, text: { type: string } }
x-properties: &properties
  type: array
  maxItems: *maxValues
  description: >-
    SGF's other properties, known to gridhall or not, placed as comments are. Values are as in SGF
    without its escapes, such as `hh:A` for `LB`.
  items:
    type: object
    required: [after, name, values]
    properties:
      after: *moveCount
      name: { type: string, minLength: 1, maxLength: *longestProperty, pattern: "^[A-Z]+$" }
      values: { type: array, minItems: 1, maxItems: *maxValues, items: { type: string } }
x-variations: &variations
  type: array
  maxItems: *maxSteps
  description: Depth first. Each keeps the first `after` moves of the line listed before it.
  items:
    type: object
    required: [after, moves]
    properties:
      { after: *moveCount, moves: *someMoves, comments: *comments, properties: *properties }

paths:
  /gomoku/analysis:
    post:
      operationId: analysePosition
      summary: Get a position's fouls with their proofs, and its best lines
      description: >-
        Give `moves`, or `black` and `white`. A search of a running match between people is refused
        with 403 `match_running`. For one of its players, `facts.match` is its id.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rule: *rule
                size: *size
                black: &stones { <<: *points, maxItems: *maxStones }
                white: *stones
                moves: *moves
                to_move:
                  { enum: [black, white], description: By default it follows from the stones. }
                point:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 8,
                    description: A vacant point to prove in any case.,
                  }
                think_ms:
                  type: integer
                  minimum: 0
                  maximum: 10000
                  description: The longest that the engine searches. It stops sooner when others wait.
                lines: { type: integer, minimum: 1, maximum: *maxLines, default: 1 }
                follow: *follow
      responses:
        "200":
          description: The fields from `best` on come with `think_ms`.
          content:
            application/json:
              schema:
                type: object
                required: [forbidden, proofs, to_move, five]
                properties:
                  forbidden: { type: object, additionalProperties: *foul }
                  proofs:
                    type: object
                    description: By point, for those that are forbidden or only look so.
                    additionalProperties: { $ref: "#/components/schemas/FoulProof" }
                  to_move: *color
                  opening_name:
                    type: [string, "null"]
                    description: Which of Renju's 26 openings the first three `moves` make.
                  five:
                    type: [object, "null"]
                    description: A winning row that is on the board.
                    required: [winner, line]
                    properties: { winner: *color, line: *points }
                  best:
                    type: [string, "null"]
                    description: "`pass` if no point is legal; null until a followed search has a move."
                  lines: { type: array, items: { $ref: "#/components/schemas/BestLine" } }
                  depth: { type: integer }
                  nodes: { type: integer }
                  searching: { type: boolean }
  /gomoku/review:
    post:
      operationId: reviewGame
      summary: Evaluate every move of a game
      description: >-
        A game that passes through the position of a running match between people is refused with
        403 `match_running`. For one of its players, `facts.match` is its id. If `facts.open_from` is
        given, the review is allowed with `opening_moves` that place so many stones.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [moves]
              properties:
                rule: *rule
                size: *size
                moves: *someMoves
                setup: *setup
                opening_moves:
                  { <<: *moveCount, default: 1, description: First moves to leave out. }
                think_ms:
                  {
                    type: integer,
                    minimum: 1,
                    maximum: 1000,
                    default: 150,
                    description: For each move.,
                  }
                follow: *follow
      responses:
        "200":
          description: While `searching`, only the last moves are there.
          content:
            application/json:
              schema:
                type: object
                required: [moves, searching]
                properties:
                  searching: { type: boolean }
                  withheld:
                    type: integer
                    description: >-
                      So many moves after `opening_moves` are left out, since they resemble a match
                      that the caller has just begun.
                  moves:
                    type: array
                    items:
                      type: object
                      required: [number, point, color, score, mark, better]
                      properties:
                        number: { type: integer, description: From 1. }
                        point: { type: string }
                        color: *color
                        score: *score
                        wins_in: *in
                        loses_in: *in
                        mark: { enum: [mistake, blunder, missed-win, losing-move, null] }
                        better:
                          oneOf: [{ $ref: "#/components/schemas/BestLine" }, { type: "null" }]
  /gomoku/import:
    post:
      operationId: importGame
      summary: Read move text, SGF, .psq, C5 or a link to the analysis board
      description: >-
        Give `text` or `file`. A rule or size in the record comes first. 422 `bad_record` and `illegal_record` name the move
        and the reason, and so do their `facts`: `cause`, and where they apply `move`, `variation`,
        `line`, `text` and `foul`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                text: { type: string, x-max-bytes: *maxBytes, description: At most 2 MB. }
                file:
                  {
                    type: string,
                    x-max-bytes: 3145728,
                    description: "The file's bytes in base64, at most 2 MB of them.",
                  }
                encoding:
                  type: string
                  minLength: 1
                  maxLength: 40
                  description: >-
                    Of a `file` with no byte order mark, such as `gb18030`. By default the one that
                    SGF's `CA` names, or else UTF-8. Other bytes get 422 `bad_encoding`.
                rule:
                  enum: *rules
                  description: By default the first of these under which the game is legal.
                size: *size
                fouls: *fouls
                game:
                  {
                    type: integer,
                    maximum: 2097152,
                    minimum: 1,
                    default: 1,
                    description: Which game of an SGF file.,
                  }
      responses:
        "200":
          description: The game. A name, date or result that the text lacks is empty.
          content:
            application/json:
              schema:
                type: object
                required:
                  [format, games, assumed, notes, rule, size, fouls, setup, moves, variations]
                properties:
                  format: *format
                  games: { type: integer, description: How many the text has. }
                  assumed:
                    type: object
                    description: The terms that neither the record nor the request names.
                    properties: { rule: *rule, size: *size }
                  notes:
                    type: array
                    description: What was assumed, kept as a comment or left out. One for each cause.
                    items:
                      type: object
                      required: [cause, detail, text, count]
                      properties:
                        cause:
                          enum:
                            [
                              rule_assumed,
                              not_renju,
                              renju_size,
                              by_color,
                              kept_as_comment,
                              left_out,
                              times,
                              other_games,
                              positions,
                            ]
                        detail: { type: string }
                        text: { type: string, description: The first piece that it is about. }
                        count: { type: integer }
                  rule: *rule
                  size: *size
                  fouls: *fouls
                  setup: *setup
                  moves: *points
                  comments: *comments
                  properties: *properties
                  variations: *variations
                  black: { type: string }
                  white: { type: string }
                  date: { type: string }
                  result: { type: string }
  /gomoku/export:
    post:
      operationId: exportGame
      summary: Write a game as a file
      description: It takes the answer of an import as it is.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/GameRecord" }
      responses: *file
  /matches/{id}/export:
    get:
      operationId: exportMatch
      summary: Get a match as a file
      parameters:
        - $ref: "../openapi.yaml#/components/parameters/id"
        - { name: format, in: query, schema: *format }
      responses: *file

components:
  schemas:
    GameRecord:
      description: A game with its variations, such as the answer of an import.
      type: object
      required: [moves]
      properties:
        format: *format
        rule: *rule
        size: *size
        fouls: *fouls
        setup: *setup
        moves: *moves
        comments: *comments
        properties: *properties
        variations: *variations
        black: { <<: *header, description: The player's name. }
        white: *header
        date: *header
        result: { <<: *header, description: "As in SGF, such as `B+R`." }
        games: &ignored { x-unchecked: value, description: Ignored. }
        assumed: *ignored
        notes: *ignored
    BestLine:
      type: object
      required: [score, moves]
      properties: { score: *score, wins_in: *in, loses_in: *in, moves: *points }
    FoulProof:
      description: What a black stone on a point makes.
      type: object
      required: [point, foul, looks_forbidden, lines]
      properties:
        point: { type: string }
        foul: { enum: [overline, double-four, double-three, null] }
        looks_forbidden: { type: boolean }
        lines:
          type: array
          items:
            type: object
            required: [kind, counts, stones, extensions]
            properties:
              kind: { enum: [five, overline, four, three] }
              counts: { type: boolean, description: False for a false three or four. }
              stones: *points
              extensions:
                type: array
                items:
                  type: object
                  required: [point, outcome]
                  properties:
                    point: { type: string }
                    outcome:
                      enum:
                        [
                          five,
                          overline,
                          straight-four,
                          blocked,
                          overline-end,
                          five-across,
                          forbidden,
                        ]
                    foul: *foul
                    proof: { $ref: "#/components/schemas/FoulProof" }
