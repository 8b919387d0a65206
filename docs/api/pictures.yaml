x-constants:
  engine/life/world.h:
    LIFE_MAX_COORDINATE: &farthest 4611686018427387903
  server/games/life/world.h:
    LAST_GENERATION: &lastGeneration 9223372036854775806
  server/games/gomoku/match.h:
    MATCH_MAX_MOVES: &mostMoves 802
  server/games/pictures/drawing.h:
    picture_formats: &formats [png, gif]

x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-whole: &whole { type: [integer, string] }
x-coordinate: &coordinate { <<: *whole, minimum: -4611686018427387903, maximum: *farthest }
x-side: &side { <<: *whole, minimum: 1, maximum: *farthest }
x-pixels: &pixels { type: integer, minimum: 64, maximum: 2048 }
x-format: &format
  name: format
  in: query
  description: A still PNG, or an animated GIF.
  schema: { type: string, enum: *formats, default: png }
x-pixel-width: &pixelWidth { name: pixel_width, in: query, schema: *pixels }
x-pixel-height: &pixelHeight { name: pixel_height, in: query, schema: *pixels }
x-frame-ms: &frameMs
  name: frame_ms
  in: query
  description: How long each frame of a GIF is shown, to the nearest 10 ms.
  schema: { type: integer, minimum: 20, maximum: 60000 }
x-bytes: &bytes { schema: { type: string, format: binary } }
x-picture: &picture
  "200":
    description: >-
      The picture. Past its budget it is 422 `picture_too_large`, with the facts `cause` (`pixels`,
      `bytes` or `time`) and `max`.
    content: { image/png: *bytes, image/gif: *bytes }

paths:
  /worlds/{id}/picture:
    get:
      operationId: getWorldPicture
      summary: Draw the cells as a PNG, or how they go on as a GIF
      description: >-
        By default a PNG has 1200×630 pixels, and a GIF 640×480 with 80 ms a frame. A GIF runs a copy
        of the cells, and so shows no edit that comes after its start.
      parameters:
        - *id
        - *format
        - *pixelWidth
        - *pixelHeight
        - name: x
          in: query
          description: Give all of `x`, `y`, `width` and `height` for a part, or none.
          schema: *coordinate
        - { name: y, in: query, schema: *coordinate }
        - { name: width, in: query, schema: *side }
        - { name: height, in: query, schema: *side }
        - name: generation
          in: query
          description: Of a PNG, or of a GIF's first frame. By default the present.
          schema: { <<: *whole, minimum: 0, maximum: *lastGeneration }
        - name: seq
          in: query
          description: Leaves out the changes logged after this event.
          schema: { type: integer, minimum: 0 }
        - name: frames
          in: query
          description: Of a GIF.
          schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
        - name: stride
          in: query
          description: Generations from one frame of a GIF to the next.
          schema: { type: integer, minimum: 1, maximum: 1000000000, default: 1 }
        - *frameMs
      responses: *picture
  /matches/{id}/picture:
    get:
      operationId: getMatchPicture
      summary: Draw the board as a PNG, or the game move by move as a GIF
      description: By default a PNG has 800×800 pixels, and a GIF 560×560 with 700 ms a frame.
      parameters:
        - *id
        - *format
        - *pixelWidth
        - *pixelHeight
        - name: moves
          in: query
          description: Shows only so many. By default all.
          schema: { type: integer, minimum: 0, maximum: *mostMoves }
        - name: numbers
          in: query
          description: Writes each move's number on its stone.
          schema: { type: boolean, default: false }
        - *frameMs
      responses: *picture
  /crosswords/{id}/picture:
    get:
      operationId: getCrosswordPicture
      summary: Draw the empty grid as a PNG
      description: By default it has 1200×630 pixels. It never holds a letter.
      parameters: [*id, *pixelWidth, *pixelHeight]
      responses:
        "200": { description: The picture., content: { image/png: *bytes } }

components:
  schemas:
    CrosswordProgress:
      type: object
      required: [rows, solved]
      properties:
        rows:
          description: "`#` for a block, `.` for an empty cell and `*` for a filled one."
          type: array
          items: { type: string }
        solved: { type: boolean }
    CrosswordOutline:
      allOf:
        - &progress { $ref: "#/components/schemas/CrosswordProgress" }
        - type: object
          required: [topology, length, width, title, daily, byline, language, entries]
          properties:
            topology: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology" }
            length: { type: integer }
            width: { type: integer }
            title: { type: [string, "null"] }
            daily: { type: [string, "null"], description: "The date, for a puzzle of the day." }
            byline: { type: [string, "null"], description: The author's name. }
            language: { type: string }
            entries:
              type: array
              items: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordEntry" }
            styles: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordStyles" }
            variety: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordVariety" }
            labels: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordLabels" }
    RoomNotice:
      x-variants:
        outline:
          description: Answers the `watch` of a crossword.
          allOf: [{ $ref: "#/components/schemas/CrosswordOutline" }]
        filled:
          description: A watched crossword's cell has been filled or emptied, or it is solved.
          allOf: [*progress]
