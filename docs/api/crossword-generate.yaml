x-problem: &problem { $ref: "../openapi.yaml#/components/responses/Problem" }

x-job-answer: &job-answer
  "200":
    description: The job as it stands.
    content:
      application/json: { schema: { $ref: "#/components/schemas/CrosswordJob" } }
  default: *problem

x-word-fields: &word-fields
  language: { enum: [en, zh], default: en, description: Of the built-in words and clues. }
  difficulty: { enum: [easy, medium, hard], default: medium }
  words: { $ref: "#/components/schemas/CrosswordWordList" }
  words_across: { $ref: "#/components/schemas/CrosswordWordList" }
  words_down: { $ref: "#/components/schemas/CrosswordWordList" }
  words_seam: { $ref: "#/components/schemas/CrosswordWordList" }
  words_as:
    description: With `vocabulary`, the lists replace the built-in words in the entries that they serve.
    enum: [theme, vocabulary]
    default: theme
  keep_accents: &keep-accents
    description: Treat accented letters of the lists as letters of their own.
    type: boolean
    default: false

x-job-fields: &job-fields
  seed:
    description: The same inputs and seed give the same result. By default it is random.
    type: [integer, string]
    maxLength: 100
  seconds:
    { type: number, minimum: 0, maximum: 30, default: 10, description: Give up after this long. }
  job: &job
    description: A name of your choice, for `/crossword/progress` and `/crossword/cancel`.
    type: string
    minLength: 1
    maxLength: 64

x-draft-fields: &draft-fields
  length: { type: integer, minimum: 2, maximum: 40 }
  width: { type: integer, minimum: 2, maximum: 25 }
  topology: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology" }
  rebus: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordRebus" }
  styles: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordStyles" }
  variety: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordVariety" }
  labels: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordLabels" }
  rows:
    description: "`#` for a block, `.` for an empty cell, or a letter; in a flat grid also a digit or sign."
    type: array
    minItems: 2
    maxItems: 25
    items: { type: string }
  entries:
    type: array
    maxItems: 625
    items: { $ref: "#/components/schemas/CrosswordDraftEntry" }

paths:
  /crossword/generate:
    post:
      summary: Generate a puzzle, with its answers, without making a room
      description: >-
        A request that cannot be met is 422 `cannot_generate`, with the input to change in `field`.
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/CrosswordOrder" } }
      responses:
        "200":
          description: The puzzle. It can be sent to `/crossword/validate` as it is.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/CrosswordSolution"
                  - type: object
                    required: [seed, language, difficulty]
                    properties:
                      seed: { type: string }
                      language: { type: string }
                      difficulty: { type: string }
                      report: { $ref: "#/components/schemas/CrosswordReport" }
        default: *problem
  /crossword/validate:
    post:
      summary: Judge a puzzle or a draft
      description: Without `entries`, every run of open cells is taken as an entry.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [rows]
              properties:
                <<: *draft-fields
                language: { enum: [en, zh], description: With `zh` an entry may have two cells. }
                complete_entries:
                  description: Add an entry for each run that `entries` leaves out, before judging.
                  type: boolean
                  default: false
                seed: { description: Ignored. }
                difficulty: { description: Ignored. }
                report: { description: Ignored. }
      responses:
        "200":
          description: The verdict, also for a puzzle that is not valid.
          content:
            application/json:
              schema:
                type: object
                required: [valid, twisted, findings, puzzle]
                properties:
                  valid: { type: boolean, description: No finding is an error. }
                  twisted:
                    description: Some cycle of open cells crosses the seam an odd number of times.
                    type: boolean
                  findings:
                    { type: array, items: { $ref: "#/components/schemas/CrosswordFinding" } }
                  puzzle: { $ref: "#/components/schemas/CrosswordSolution" }
        default: *problem
  /crossword/suggest:
    post:
      summary: Suggest words for one entry of a draft
      description: >-
        `entries` need only hold bent entries and loops. For an entry that is already whole, the
        answer is its own word, with any clues that are known.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [rows, x, y, direction]
              properties:
                <<: [*draft-fields, *word-fields]
                x: { type: integer, description: Of any cell of the entry. }
                y: { type: integer }
                direction: { enum: [across, down, bent] }
                limit: { type: integer, minimum: 1, maximum: 500, default: 50 }
      responses:
        "200":
          description: The best words first, and dead ends last.
          content:
            application/json:
              schema:
                type: object
                required: [total, words]
                properties:
                  total: { type: integer, description: How many words fit. }
                  words:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/CrosswordWord"
                        - type: object
                          required: [level, crossing_words]
                          properties:
                            level:
                              {
                                type: integer,
                                description: From 1 (everyday) to 4 (rare); 0 for yours.,
                              }
                            crossing_words:
                              description: The fewest words left for an unfinished entry that it crosses.
                              type: [integer, "null"]
        default: *problem
  /crossword/fill:
    post:
      summary: Fill the empty cells of a draft
      description: >-
        Letters and clues that are there stay, and a whole answer need not be a known word. Entries
        without a clue get one where the word has any. `entries` need only hold bent entries, loops
        and clues.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [rows]
              properties:
                <<: [*draft-fields, *word-fields, *job-fields]
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { enum: [filled, impossible, timeout] }
                  puzzle: { $ref: "#/components/schemas/CrosswordSolution" }
        default: *problem
  /crossword/words:
    post:
      summary: Show how a word list is read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [words]
              properties:
                words: { $ref: "#/components/schemas/CrosswordWordList" }
                keep_accents: *keep-accents
      responses:
        "200":
          description: What the list holds.
          content:
            application/json:
              schema:
                type: object
                required: [count, unclued, sample, skipped]
                properties:
                  count: { type: integer }
                  unclued: { type: integer, description: Words that came without a clue. }
                  sample:
                    description: The first 20 words.
                    type: array
                    items: { $ref: "#/components/schemas/CrosswordWord" }
                  skipped: &skipped
                    type: array
                    items: { $ref: "#/components/schemas/CrosswordSkippedRow" }
        default: *problem
  /crossword/progress:
    get:
      summary: See how far a job of yours has come
      description: A job is a generation, a room's creation or a fill. It is 404 once it has ended.
      parameters: [{ name: job, in: query, required: true, schema: *job }]
      responses: *job-answer
  /crossword/cancel:
    post:
      summary: Cancel a job of yours
      description: The request that started it is then answered with 409 `cancelled`.
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [job], properties: { job: *job } }
      responses: *job-answer

components:
  schemas:
    CrosswordOrder:
      description: The generator's inputs. `POST /crosswords` takes them too.
      type: object
      required: [length, width]
      properties:
        <<: [*word-fields, *job-fields]
        length: { type: integer, minimum: 6, maximum: 40 }
        width: { type: integer, minimum: 3, maximum: 15 }
        style:
          description: "`full` crosses every letter, and needs a width of 7 or more."
          enum: [lattice, full]
          default: lattice
        seam_words:
          description: Exactly this many entries cross the seam. By default about a third of those across.
          type: integer
          minimum: 1
          maximum: 15
        long_word: { type: boolean, default: false, description: A word longer than the strip. }
        loop_word: { type: boolean, default: false, description: A word that fills a whole cycle. }
        bent_entries: { type: integer, minimum: 0, maximum: 3, default: 0 }
    CrosswordWordList:
      description: A file's text, or its words. At most 8 MB and 200,000 rows.
      type: [string, array]
      items:
        type: [string, object]
        required: [answer]
        properties:
          answer: { type: string }
          clue: { type: string }
          score: { type: integer, minimum: 0, maximum: 100, default: 50 }
    CrosswordWord:
      type: object
      required: [answer, clues]
      properties:
        answer: { type: string }
        enumeration: { type: string }
        clues: { type: array, items: { type: string } }
    CrosswordSkippedRow:
      type: object
      required: [line, text, code, detail]
      properties:
        list: { type: string, description: The field that held it. }
        line: { type: integer, description: From 1. }
        text: { type: string, description: The start of the row. }
        code:
          enum:
            [heading, comment, no_answer, not_letters, too_short, too_long, long_clue, duplicate]
        detail: { type: string }
    CrosswordReport:
      description: What became of your words. A room's creation gives it as `reply`.
      type: object
      required: [skipped, unplaced, unplaced_count]
      properties:
        skipped: *skipped
        unplaced:
          description: The first 200 words that are not in the puzzle.
          type: array
          items: { type: string }
        unplaced_count: { type: integer }
    CrosswordDraftEntry:
      type: object
      required: [cells]
      properties:
        cells: &cells
          type: array
          items: { type: array, minItems: 2, maxItems: 2, items: { type: integer } }
        direction: { enum: [across, down, bent], description: By default it follows from `cells`. }
        loops: { type: boolean, description: By default it follows from `cells`. }
        answer: { type: string, description: In a draft it fills the entry's empty cells. }
        clue: { type: string, maxLength: 300 }
        enumeration:
          { type: string, maxLength: 31, description: "A phrase's word lengths, as `4,2-3`." }
        label:
          {
            type: string,
            maxLength: 15,
            description: "In a variety puzzle, what stands before the clue.",
          }
        list:
          {
            type: string,
            maxLength: 47,
            description: "In a variety puzzle, the heading of the clue's list.",
          }
        number: { type: integer, description: Ignored in a draft. }
        crosses_seam: { type: boolean, description: Ignored in a draft. }
    CrosswordSolution:
      description: A puzzle with its letters, and its entries sorted and numbered.
      type: object
      required: [length, width, rows, entries]
      properties: *draft-fields
    CrosswordFinding:
      type: object
      required: [code, severity, detail, cells]
      properties:
        code:
          enum:
            - no_entries
            - bad_path
            - run_without_entry
            - short_entry
            - uncrossed_entry
            - disconnected
            - empty_cells
            - crossing_disagrees
            - repeated_path
            - repeated_answer
            - reversed_answer
            - periodic_loop
            - no_seam_word
            - not_twisted
            - missing_clue
            - clue_holds_answer
        severity: { enum: [error, warning] }
        detail: { type: string }
        cells: *cells
    CrosswordJob:
      type: object
      required: [state, elapsed_ms, attempts, placed, entries]
      properties:
        state: { enum: [queued, running, cancelled] }
        elapsed_ms: { type: integer }
        attempts: { type: integer, description: "Grids tried, or restarts of a fill." }
        placed:
          { type: integer, description: The most entries that were filled at once in this grid. }
        entries: { type: integer, description: All entries of this grid. }
