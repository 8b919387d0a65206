x-collections: { crosswords: Crossword }

x-constants:
  engine/crossword/print/print.h:
    STRIP_MAX_LENGTH - 1: &lastColumn 39
    STRIP_MAX_ROWS - 1: &lastRow 24
    STRIP_MAX_CELLS: &maxCells 625
    CROSSWORD_LABEL_SIZE - 1: &longestLabel 15
    2 * CROSSWORD_MAX_REBUS: &longestLetter 24
    strip_topology_names: &topologies [mobius, flat]
    crossword_direction_names: &directions [across, down, bent]
    print_layout_names: &layouts [flat, strip]
    print_paper_names: &papers [a4, letter]
    print_language_names: &languages [en, zh]

x-x: &x { type: integer, minimum: 0, maximum: *lastColumn }
x-y: &y { type: integer, minimum: 0, maximum: *lastRow }
x-any-id: &anyId { $ref: "../openapi.yaml#/components/schemas/Id" }
x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }
x-visibility: &visibility { $ref: "../openapi.yaml#/components/schemas/Visibility" }
x-place: &place { $ref: "#/components/schemas/CrosswordPlace" }
x-places: &places { type: array, maxItems: *maxCells, items: *place }

x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Crossword" } }

x-command: &command
  parameters: [*id, *key]
  responses: { "200": *view }

x-scope: &scope
  content:
    application/json: { schema: { $ref: "#/components/schemas/CrosswordScope" } }

paths:
  /crosswords:
    post:
      operationId: createCrossword
      summary: Generate a puzzle in a new room
      description: The creator owns the room, and may export the solution. Its view holds no answers.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - $ref: "crossword-generate.yaml#/components/schemas/CrosswordOrder"
                - type: object
                  properties:
                    title: { type: string, maxLength: 80 }
                    visibility: *visibility
      responses: { "201": *view }
  /crosswords/copy:
    post:
      operationId: copyCrossword
      summary: Make a room with the same puzzle and an empty grid
      description: Open to whoever may write in the source, or has its `copy_invite`, but not to a pupil (403 `assigned`). The caller owns the copy.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [source]
              properties:
                source: { <<: *anyId, description: A crossword's id. }
                invite:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 24,
                    description: The `copy_invite` of a private source.,
                  }
                visibility: *visibility
      responses: { "201": *view }
  /crosswords/import:
    post:
      operationId: importCrossword
      summary: Start solving an ipuz or .puz file
      description: >-
        The puzzle is taken as it is, with an empty grid, and its view holds no answers. `reply.notes`
        lists what was changed or left out, as `{code, detail}`. A file that cannot be read is 422
        `bad_ipuz`, `bad_puz` or `no_words`.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                ipuz: { $ref: "crossword-edit.yaml#/components/schemas/IpuzUpload" }
                puz: { $ref: "crossword-edit.yaml#/components/schemas/PuzUpload" }
                visibility: *visibility
      responses: { "201": *view }
  /crosswords/{id}/write:
    post:
      <<: *command
      operationId: writeLetters
      summary: Write or clear letters
      description: >-
        The last write to a cell wins. Logs `written`, and then
        `solved` if every cell is right. After that it is 409 `solved`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [cells]
              properties:
                cells:
                  type: array
                  minItems: 1
                  maxItems: *maxCells
                  items:
                    type: object
                    required: [x, y]
                    properties:
                      x: *x
                      y: *y
                      letter:
                        type: [string, "null"]
                        maxLength: *longestLetter
                        description: >-
                          One letter of any script, in any case; in a flat grid, up to 12 letters, digits
                          and signs. Empty, `.` or none clears the cell.
                      pencil: { type: boolean, default: false }
  /crosswords/{id}/check:
    post:
      <<: *command
      operationId: checkLetters
      summary: Mark the letters in a scope as right or wrong
      description: >-
        `reply` has `right` and `wrong`, each a list of `[x, y]`; an empty cell is in neither. Logs
        `checked`, unless the puzzle is solved. Like `reveal`, it is 409
        `no_solution` unless the view has `has_solution`.
      requestBody: *scope
  /crosswords/{id}/reveal:
    post:
      <<: *command
      operationId: revealLetters
      summary: Fill a scope with its answer (owner or editor)
      description: >-
        Logs `revealed`, and then `solved` if that finishes the puzzle.
      requestBody: *scope
  /crosswords/{id}/pause:
    post:
      <<: *command
      operationId: pauseCrossword
      summary: Stop the timer
      description: Logs `paused`. Any write, check or reveal starts the timer again.
  /crosswords/{id}/resume:
    post:
      <<: *command
      operationId: resumeCrossword
      summary: Start the timer
      description: Logs `resumed`.
  /crosswords/{id}/continue:
    post:
      <<: *command
      operationId: continueCrossword
      summary: Tell the others which puzzle you have gone on to
      description: Logs `continued`, which becomes the view's `sequel`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [next]
              properties:
                next: { <<: *anyId, description: A crossword's id. }
  /crosswords/{id}/export:
    get:
      operationId: exportCrossword
      summary: Get the puzzle as a file
      description: >-
        `svg` is a print-out in millimetres, in which each page is an `<svg class="page">` the size
        of the paper. `ipuz` and `puz` heed only `letters`, and without it hold the solvers' letters,
        and the solution if the caller may see it. `puz` is 422 `not_for_puz` for a Möbius strip, a
        grid with bars or a variety puzzle.
      parameters:
        - *id
        - { name: format, in: query, required: true, schema: { enum: [svg, ipuz, puz] } }
        - name: layout
          in: query
          description: The grid with its clues, or a Möbius strip to fold and glue.
          schema: { enum: *layouts, default: flat }
        - { name: paper, in: query, schema: { enum: *papers, default: a4 } }
        - name: language
          in: query
          description: Of headings and instructions. By default the puzzle's.
          schema: { enum: *languages }
        - name: letters
          in: query
          description: "`solution` is 403 `unsolved` unless the view has `shows_solution`."
          schema: { enum: [none, progress, solution], default: none }
        - name: page
          in: query
          description: One page. By default all, each below the last.
          schema: { type: integer, maximum: 1000, minimum: 1 }
      responses:
        "200":
          description: The file.
          content:
            image/svg+xml: { schema: { type: string } }
            application/json: { schema: { $ref: "crossword-edit.yaml#/components/schemas/Ipuz" } }
            application/x-crossword: { schema: { type: string } }

components:
  schemas:
    CrosswordPlace:
      description: "`[x, y]`, from `[0, 0]` at the top left."
      type: array
      minItems: 2
      maxItems: 2
      prefixItems: [{ type: integer }, { type: integer }]
      items: { type: integer }
    CrosswordTopology:
      description: >-
        `mobius`, the default, has 6 to 40 columns and 3 to 15 rows. `flat` has 2 to 25 of each, and
        alone has `rebus`, `styles`, `variety` and `labels`.
      enum: *topologies
    CrosswordCellTexts:
      type: array
      maxItems: *maxCells
      items:
        type: object
        required: [x, y, text]
        properties: { x: *x, y: *y, text: { type: string, minLength: 1, maxLength: *longestLabel } }
    CrosswordRebus:
      description: The cells that hold 2 to 12 characters. `rows` has the first of each.
      x-max-bytes: 1
      $ref: "#/components/schemas/CrosswordCellTexts"
    CrosswordStyles:
      description: A bar ends words as a block does. Solvers start with the letters that are `given`.
      type: object
      properties:
        {
          bar_right: *places,
          bar_below: *places,
          circled: *places,
          shaded: *places,
          given: *places,
        }
    CrosswordVariety:
      description: >-
        The entries are whatever paths the setter drew, not the runs of the grid. Each has a `label`
        and may have a `list`; its `number` is only its place, from 1.
      type: boolean
    CrosswordLabels:
      description: What the cells of a variety puzzle show in place of numbers.
      x-max-bytes: 1
      $ref: "#/components/schemas/CrosswordCellTexts"
    CrosswordScope:
      description: >-
        `cell` takes `x` and `y`. `entry` takes `number`, or the `x` and `y` of one of its cells,
        and `direction` where that leaves more than one.
      type: object
      required: [scope]
      properties:
        scope: &scopeName { enum: [cell, entry, puzzle] }
        x: *x
        y: *y
        number: { type: integer, minimum: 1, maximum: *maxCells }
        direction: &direction { enum: *directions }
    CrosswordEntry:
      type: object
      required: [number, direction, cells, clue, crosses_seam, loops]
      properties:
        number: { type: integer }
        direction: *direction
        cells: *places
        clue: { type: string }
        enumeration: { type: string, description: "A phrase's word lengths, as `4,2-3`." }
        label: { type: string }
        list: { type: string }
        crosses_seam: { type: boolean }
        loops: { type: boolean, description: It fills a whole cycle of the strip. }
    CrosswordSummary:
      description: What lists show too.
      type: object
      required: [length, width, rows, solved, timer, title, language, difficulty, author, daily]
      properties:
        length: { type: integer }
        width: { type: integer }
        rows:
          description: "`#` for a block, `.` for an empty cell, or the solvers' letter."
          type: array
          items: { type: string }
        topology:
          description: A list may leave it out for `mobius`.
          $ref: "#/components/schemas/CrosswordTopology"
        rebus: { $ref: "#/components/schemas/CrosswordRebus" }
        byline: { type: string, description: The author that an imported file names. }
        solved: { type: boolean }
        timer:
          description: It reads `elapsed_ms + min(now - since_ms, idle_ms)`, or `elapsed_ms` when stopped.
          type: object
          required: [elapsed_ms, since_ms, idle_ms]
          properties:
            elapsed_ms: { type: integer }
            since_ms: { type: [integer, "null"], description: Null when it is stopped. }
            idle_ms: { type: integer }
        title: { type: [string, "null"] }
        language: { type: string }
        difficulty: { type: [string, "null"] }
        author: { $ref: "../openapi.yaml#/components/schemas/PlayerOrNull" }
        daily: { type: [string, "null"], description: "The date, for a puzzle of the day." }
    ListedCrossword:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/CrosswordSummary"
        - { type: object, properties: { status: { enum: [solving, solved] } } }
    CrosswordLetter:
      type: object
      required: [x, y, letter]
      properties:
        x: *x
        y: *y
        letter: { type: string, description: Empty for a cell that was cleared. }
        pencil: { type: boolean }
    CrosswordEvent:
      description: What a crossword logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "../openapi.yaml#/components/schemas/LoggedEvent" }
      x-variants:
        written:
          required: [player, cells]
          properties:
            player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
            cells: &letters { type: array, items: { $ref: "#/components/schemas/CrosswordLetter" } }
        checked:
          required: [player, scope, right, wrong]
          properties: { player: *player, scope: *scopeName, right: *places, wrong: *places }
        revealed:
          description: "`cells` has the letters that changed, and `right` the whole scope."
          required: [player, scope, cells, right]
          properties: { player: *player, scope: *scopeName, cells: *letters, right: *places }
        solved: { required: [elapsed_ms], properties: { elapsed_ms: { type: integer } } }
        paused: {}
        resumed: {}
        continued:
          required: [player, next]
          properties: { player: *player, next: { type: string, description: A crossword's id. } }
        rules_changed: { allOf: [{ $ref: "assignments.yaml#/components/schemas/AssignmentRules" }] }
        placed:
          description: A pupil has joined, or has been moved.
          allOf: [&pupilPlace { $ref: "assignments.yaml#/components/schemas/PupilPlace" }]
        left: { required: [pupil], properties: { pupil: { type: string } } }
        dealt:
          required: [arcs, pupils]
          properties:
            arcs: { type: array, items: { $ref: "assignments.yaml#/components/schemas/ArcShape" } }
            pupils: { type: array, items: *pupilPlace }
        arc_reviewed:
          description: An arc's pupils have all been away for `away_s`, or one is back.
          required: [arc, abandoned]
          properties: { arc: { type: integer }, abandoned: { type: boolean } }
    Crossword:
      description: It never holds an unrevealed answer or the seed.
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/CrosswordSummary"
        - type: object
          required:
            [topology, entries, neighbours, marks, solvers, has_solution, shows_solution, sequel]
          properties:
            topology: { $ref: "#/components/schemas/CrosswordTopology" }
            styles: { $ref: "#/components/schemas/CrosswordStyles" }
            variety: { $ref: "#/components/schemas/CrosswordVariety" }
            labels: { $ref: "#/components/schemas/CrosswordLabels" }
            reply:
              description: After `check`, an import, or a creation from a list of words.
              anyOf:
                - {
                    type: object,
                    required: [right, wrong],
                    properties: { right: *places, wrong: *places },
                  }
                - $ref: "crossword-edit.yaml#/components/schemas/ImportNotes"
                - $ref: "crossword-generate.yaml#/components/schemas/CrosswordReport"
            has_solution: { type: boolean, description: False for a file that came without one. }
            shows_solution:
              {
                type: boolean,
                description: "The caller may export the solution: they made the puzzle, or it is solved.",
              }
            copy_invite:
              { type: string, description: "For the owner and editors. See `/crosswords/copy`." }
            classwork: { $ref: "assignments.yaml#/components/schemas/Classwork" }
            unplaced:
              description: For its maker, the first 200 words of their list that are not in it.
              type: object
              required: [words, count]
              properties:
                words: { type: array, items: { type: string } }
                count: { type: integer }
            intro: { type: string, description: "From the puzzle's file, as plain text." }
            copyright: { type: string }
            notes:
              { type: string, description: "Of a published puzzle, only with `shows_solution`." }
            sequel:
              description: The latest `continued`.
              type: [object, "null"]
              required: [player, next]
              properties:
                player: { $ref: "../openapi.yaml#/components/schemas/Player" }
                next: { type: string }
            entries: { type: array, items: { $ref: "#/components/schemas/CrosswordEntry" } }
            neighbours:
              description: "`neighbours[y][x]` has the four cells beside that one."
              type: array
              items:
                type: array
                items:
                  type: object
                  required: [left, right, up, down]
                  properties:
                    left: &place-or-edge { oneOf: [*place, { type: "null" }] }
                    right: *place-or-edge
                    up: *place-or-edge
                    down: *place-or-edge
            marks:
              description: A different letter takes `right` and `wrong` off a cell; `revealed` stays.
              type: object
              required: [pencilled, right, wrong, revealed]
              properties: { pencilled: *places, right: *places, wrong: *places, revealed: *places }
            solvers:
              description: The first 100 people who wrote, with how many of the grid's letters are theirs.
              type: array
              items:
                type: object
                required: [id, name, letters]
                properties:
                  id: { type: string }
                  name: { type: string }
                  letters: { type: integer }
