tags: [{ name: assignments, description: A crossword set for a class. }]

x-collections: { assignments: Assignment }

x-constants:
  server/games/crossword/classwork/classwork.h:
    CLASS_MAX_PUPILS: &maxPupils 200

x-any-id: &anyId { $ref: "../openapi.yaml#/components/schemas/Id" }
x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }
x-player: &player { $ref: "../openapi.yaml#/components/schemas/Player" }
x-rules: &rules { $ref: "#/components/schemas/AssignmentRules" }
x-count: &count { type: integer }
x-arc: &arc { type: integer, description: "Its place in `arcs`, from 0. None before the deal." }

x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Assignment" } }

x-command: &command
  parameters: [*id, *key]
  responses: { "200": *view }

x-grid-command: &gridCommand
  parameters: [*id, *key]
  responses:
    "200":
      description: The view.
      content:
        application/json: { schema: { $ref: "crossword-solve.yaml#/components/schemas/Crossword" } }

paths:
  /assignments:
    post:
      operationId: createAssignment
      summary: Set a crossword for a class
      description: >-
        The caller is the teacher, and gives pupils the view's `invite`. Open to whoever may copy the
        source; 409 `no_solution` if that has none.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [source]
              properties:
                source: { <<: *anyId, description: A crossword's id. Pupils are never told it. }
                title: { type: string, maxLength: 80, description: By default the puzzle's. }
                reveal: { type: boolean, default: false }
                check: { type: boolean, description: By default the same as `reveal`. }
                shared:
                  type: boolean
                  default: false
                  description: One grid for the whole class, in arcs, in place of one for each pupil.
                away_s:
                  type: integer
                  minimum: 0
                  maximum: 86400
                  default: 120
                  description: An arc opens to everyone once its pupils have been away this long. 0 for never.
                hide_source:
                  type: boolean
                  description: >-
                    Makes your own source private, since whoever can open it can copy and reveal it.
                    By default true, unless `reveal` is, or someone else owns it or has written in it.
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "201": *view }
  /assignments/{id}/join:
    post:
      <<: *command
      operationId: joinAssignment
      summary: Get your grid
      description: >-
        The view's `crossword` is the same each time. A pupil needs no `invite` to join again, which
        also tells the teacher of a new name. 409 `assignment_closed`, `class_full` or `is_teacher`.
        `enter` takes only the `watch_invite` here.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                invite: { type: string, minLength: 1, maxLength: 100 }
  /assignments/{id}/rules:
    post:
      <<: *command
      operationId: changeAssignmentRules
      summary: Allow or forbid help, or close or reopen (owner)
      description: What is left out stays. The assignment and each grid log `rules_changed`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: &ruleFields
                check:
                  {
                    type: boolean,
                    description: "Otherwise a pupil's `check` is 403 `help_forbidden`.",
                  }
                reveal: { type: boolean, description: Likewise. }
                closed:
                  { type: boolean, description: "Nobody new joins, and pupils' grids stand still." }
  /assignments/{id}/remove:
    post:
      <<: *command
      operationId: removePupil
      summary: Remove a pupil (owner)
      description: >-
        Deletes their own grid, or takes them out of the shared one. They can join afresh while their
        invite holds. Deleting the assignment deletes every grid.
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [player], properties: { player: *anyId } }
  /assignments/{id}/export:
    get:
      operationId: exportAssignment
      summary: Get the results as CSV (owner or editor)
      description: Text that does not start with a letter has an apostrophe before it, and so stays text.
      parameters:
        - *id
        - { name: format, in: query, schema: { enum: [csv], default: csv } }
        - { name: table, in: query, schema: { enum: [pupils, words], default: pupils } }
        - {
            name: language,
            in: query,
            description: Of the headings.,
            schema: { enum: [en, zh], default: en },
          }
      responses:
        "200":
          description: The file, in UTF-8 with a byte order mark.
          content:
            text/csv: { schema: { type: string } }
  /crosswords/{id}/deal:
    post:
      <<: *gridCommand
      operationId: dealArcs
      summary: Cut a class's shared grid into arcs, and deal them (owner)
      description: >-
        Pupils can write only after it. Dealing again keeps the letters, and shares out what is left.
        Logs `dealt`. Any other crossword is 409 `no_arcs`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                arcs:
                  type: integer
                  minimum: 1
                  maximum: *maxPupils
                  description: >-
                    At most one for each word. By default one for each pupil who is here, up to one
                    for every two words.
  /crosswords/{id}/place:
    post:
      <<: *gridCommand
      operationId: placePupil
      summary: Move a pupil to another arc (owner)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player, arc]
              properties:
                player: *anyId
                arc: { type: integer, minimum: 0, maximum: *maxPupils }

components:
  schemas:
    AssignmentRules:
      type: object
      required: [check, reveal, closed]
      properties: *ruleFields
    AssignmentSummary:
      description: What lists show too.
      type: object
      required: [title, length, width, topology, rows, shared, pupil_count]
      properties:
        title: { type: [string, "null"] }
        length: *count
        width: *count
        topology: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology" }
        rows: { type: array, items: { type: string }, description: The empty grid. }
        shared: { type: boolean }
        pupil_count: *count
    ListedAssignment:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/AssignmentSummary"
        - { type: object, properties: { status: { enum: [open, closed] } } }
    PupilResult:
      description: >-
        It follows typing within two seconds, and a finish at once. In a shared grid the cells are
        those of the pupil's arc, and `solved` and the timer are the class's.
      type: object
      required:
        [
          player,
          crossword,
          solved,
          cells,
          filled,
          right,
          revealed,
          checks,
          reveals,
          typed,
          typed_ms,
          elapsed_ms,
          joined_ms,
          active_ms,
        ]
      properties:
        player: *player
        crossword: { type: string }
        arc: *arc
        solved: { type: boolean }
        cells: { type: integer, description: How many there are to fill. }
        filled: *count
        right: *count
        revealed: { type: integer, description: Cells. }
        checks: { type: integer, description: How often they asked. }
        reveals: { type: integer, description: Likewise. }
        typed: { type: integer, description: "Letters that the pupil wrote, kept or not." }
        typed_ms: { type: [integer, "null"], description: When they last wrote or cleared a cell. }
        elapsed_ms: { type: integer, description: The grid's timer at `active_ms`. }
        joined_ms: { type: integer }
        active_ms:
          { type: [integer, "null"], description: The time of the last thing done in the grid. }
    WordResult:
      description: Each grid that has been started counts as one of `right`, `wrong`, `open` and `revealed`.
      type: object
      required: [number, direction, clue, answer, right, wrong, open, revealed, mean_ms, guesses]
      properties:
        number: *count
        direction: { enum: [across, down, bent] }
        label: { type: string }
        list: { type: string }
        clue: { type: string }
        answer: { type: string }
        right: *count
        wrong: { type: integer, description: "Full, and not right." }
        open: { type: integer, description: Not full. }
        revealed: { type: integer, description: "Right, with more than half of it revealed." }
        mean_ms:
          type: [integer, "null"]
          description: The time from the word before it coming right until it did.
        guesses:
          description: The three commonest wrong words that stand in it.
          type: array
          items:
            type: object
            required: [word, count]
            properties: { word: { type: string }, count: *count }
    Assignment:
      description: "`source`, `pupils` and `words` are for the owner and editors. A `hidden` event may have changed them."
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/AssignmentSummary"
        - *rules
        - type: object
          required: [crossword]
          properties:
            crossword:
              type: [string, "null"]
              description: The id of the caller's grid, if they have joined. The teacher is told a shared one.
            source: { type: string }
            pupils: { type: array, items: { $ref: "#/components/schemas/PupilResult" } }
            words:
              description: Those that the fewest have right come first, and among equals the slowest.
              type: array
              items: { $ref: "#/components/schemas/WordResult" }
    AssignmentEvent:
      description: What an assignment logs. Whatever concerns a pupil is hidden.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "../openapi.yaml#/components/schemas/LoggedEvent" }
      x-variants:
        rules_changed: { allOf: [*rules] }
    ArcShape:
      type: object
      required: [entries, cells]
      properties:
        entries:
          { type: array, items: *count, description: "Places in the view's `entries`, from 0." }
        cells:
          description: No cell is in two arcs, so a word may pass through a neighbour's.
          type: array
          items: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordPlace" }
    PupilPlace: { type: object, required: [player], properties: { player: *player, arc: *arc } }
    Classwork:
      description: >-
        Only in a grid that an assignment has made. The teacher owns it, and no rule binds them. In a
        shared one a pupil's `write` is 409 `not_dealt` before the deal, and 403 `not_your_arc` outside
        their own arc and the open ones; `check` and `reveal` pass over such cells.
      allOf:
        - *rules
        - type: object
          required: [assignment, shared, pupils, arcs]
          properties:
            assignment: { type: string }
            shared: { type: boolean }
            pupils: { type: array, items: { $ref: "#/components/schemas/PupilPlace" } }
            arcs:
              type: array
              items:
                allOf:
                  - $ref: "#/components/schemas/ArcShape"
                  - type: object
                    required: [open]
                    properties:
                      open: { type: boolean, description: "It has no pupils, or they are away." }
