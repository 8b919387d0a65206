x-constants:
  engine/crossword/generate/generator.h:
    STRIP_MIN_SIDE: &minSide 2
    STRIP_MIN_LENGTH: &minLength 6
    STRIP_MAX_LENGTH: &maxLength 40
    STRIP_MIN_WIDTH: &minWidth 3
    STRIP_MAX_WIDTH: &maxWidth 15
    STRIP_MAX_ROWS: &maxRows 25
    STRIP_MAX_CELLS: &maxCells 625
    CROSSWORD_MAX_ENTRY: &longestEntry 80
    CROSSWORD_MAX_BENT: &maxBent 3
    CROSSWORD_LABEL_SIZE - 1: &longestLabel 15
    WORD_LIST_MAX_CLUE: &longestClue 300
    MERIT_MAX: &bestScore 100
    crossword_style_names: &styles [lattice, full]
    crossword_direction_names: &directions [across, down, bent]
    crossword_language_names: &languages [en, zh]
    crossword_difficulty_names: &difficulties [medium, easy, hard]
  server/games/crossword/generate/order.h:
    order_words_as_names: &wordUses [theme, vocabulary]
  server/games/crossword/generate/jobs.h:
    JOB_MAX_SECONDS: &maxSeconds 30
  engine/crossword/words/list_format.h:
    LIST_MAX_HEADER_ROWS: &maxHeaderRows 8
    LIST_MAX_COLUMNS: &maxColumns 12
    row_separator_names: &rowSeparators [line, comma, semicolon, space]
    cell_separator_names:
      &separators [
        none,
        tab,
        semicolon,
        comma,
        wide_comma,
        bar,
        spaces,
        dash,
        colon,
        equals,
        brackets,
        script,
        mixed,
        hyphen,
        space,
        line,
      ]

x-tables:
  listedWord: { $ref: "#/components/schemas/CrosswordListedWord" }

x-cells: &cells
  type: array
  items: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordPlace" }

x-job-answer: &job-answer
  "200":
    description: The job as it stands.
    content:
      application/json: { schema: { $ref: "#/components/schemas/CrosswordJob" } }

x-word-fields: &word-fields
  language: { enum: *languages, default: en, description: Of the built-in words and clues. }
  difficulty: { enum: *difficulties, default: medium }
  words: { $ref: "#/components/schemas/CrosswordWordList" }
  words_format: { $ref: "#/components/schemas/CrosswordListFormat" }
  words_across: { $ref: "#/components/schemas/CrosswordWordList" }
  words_across_format: { $ref: "#/components/schemas/CrosswordListFormat" }
  words_down: { $ref: "#/components/schemas/CrosswordWordList" }
  words_down_format: { $ref: "#/components/schemas/CrosswordListFormat" }
  words_seam: { $ref: "#/components/schemas/CrosswordWordList" }
  words_seam_format: { $ref: "#/components/schemas/CrosswordListFormat" }
  clues:
    description: Clues for words of the lists, in place of any that they have.
    type: array
    maxItems: 200000
    x-unchecked: contents
    items:
      type: object
      required: [answer]
      properties: { answer: { type: string }, clue: { type: string } }
  words_as:
    description: With `vocabulary`, the lists replace the built-in words in the entries that they serve.
    enum: *wordUses
    default: theme
  keep_accents: &keep-accents
    description: Treat accented letters of the lists as letters of their own.
    type: boolean
    default: false

x-losses: &losses
  skipped:
    description: The first 200 rows of each list that gave no word.
    type: array
    items: { $ref: "#/components/schemas/CrosswordSkippedRow" }
  skipped_count: { type: integer }
  skipped_by_code: { type: object, additionalProperties: { type: integer } }
  left_out:
    description: Each kind of thing that was left out of rows that gave a word, with its first case.
    type: array
    items:
      type: object
      required: [code, detail, rows, line, text]
      properties:
        list: { type: string, description: The field that held it. }
        code: { enum: [numbering, remark, markup, media, cell, score] }
        detail: { type: string }
        rows: { type: integer }
        line: { type: integer }
        text: { type: string }

x-seed: &seed
  description: The same inputs and seed give the same result. By default it is random.
  type: [integer, string]
  x-unchecked: value
  maxLength: 100
x-seconds:
  &seconds {
    type: number,
    minimum: 0,
    maximum: *maxSeconds,
    default: 10,
    description: Give up after this long.,
  }
x-job: &job
  description: A name of your choice, for `/crossword/progress` and `/crossword/cancel`.
  type: string
  minLength: 1
  maxLength: 64

x-draft-fields: &draft-fields
  length: { type: integer, minimum: *minSide, maximum: *maxLength }
  width: { type: integer, minimum: *minSide, maximum: *maxRows }
  topology: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology" }
  rebus: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordRebus" }
  styles: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordStyles" }
  variety: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordVariety" }
  labels: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordLabels" }
  rows:
    description: "`#` for a block, `.` for an empty cell, or a letter; in a flat grid also a digit or sign."
    type: array
    minItems: *minSide
    maxItems: *maxRows
    items: { type: string }
  entries:
    type: array
    maxItems: *maxCells
    items: { $ref: "#/components/schemas/CrosswordDraftEntry" }

paths:
  /crossword/generate:
    post:
      operationId: generatePuzzle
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
  /crossword/validate:
    post:
      operationId: validatePuzzle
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
                language: { enum: *languages, description: With `zh` an entry may have two cells. }
                complete_entries:
                  description: Add an entry for each run that `entries` leaves out, before judging.
                  type: boolean
                  default: false
                seed: { description: Ignored., x-unchecked: value }
                difficulty: { description: Ignored., x-unchecked: value }
                report: { description: Ignored., x-unchecked: value }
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
  /crossword/suggest:
    post:
      operationId: suggestWords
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
                x:
                  { type: integer, minimum: 0, maximum: 39, description: Of any cell of the entry. }
                y: { type: integer, minimum: 0, maximum: 24 }
                direction: { enum: *directions }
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
  /crossword/fill:
    post:
      operationId: fillGrid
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
                <<: [*draft-fields, *word-fields]
                job: *job
                move_blocks:
                  description: >-
                    Change the blocks if they allow no fill. By default true for `zh` only. They never
                    move in a grid with a bent entry, a whole loop, `styles` or `rebus`.
                  type: boolean
                seed: *seed
                seconds: *seconds
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status:
                    description: "`impossible` is a proof only where no block may move."
                    enum: [filled, impossible, timeout]
                  changed_blocks:
                    {
                      type: integer,
                      description: Cells that became blocks or stopped being blocks.,
                    }
                  crossing:
                    description: Without a fill, where it failed most in the grid that was sent.
                    type: object
                    required: [cell, entries]
                    properties:
                      cell: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordPlace" }
                      entries:
                        type: array
                        items:
                          type: object
                          required: [number, direction, pattern]
                          properties:
                            number: { type: integer }
                            direction: { enum: *directions }
                            pattern: { type: string, description: "With `.` for an empty cell." }
                  puzzle: { $ref: "#/components/schemas/CrosswordSolution" }
  /crossword/words:
    post:
      operationId: readWordList
      summary: Show how a word list is read
      description: >-
        A list that reads two ways is 422 `unclear_list` here and wherever else it is sent, with the
        choice to make in `field`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [words]
              properties:
                words: { $ref: "#/components/schemas/CrosswordWordList" }
                words_format: { $ref: "#/components/schemas/CrosswordListFormat" }
                keep_accents: *keep-accents
                language:
                  enum: *languages
                  description: Of the clues that are offered. By default it follows the answers' script.
                ask:
                  description: Answer an unclear list with its likeliest reading and a `question`.
                  type: boolean
                  default: false
      responses:
        "200":
          description: What the list holds.
          content:
            application/json:
              schema:
                type: object
                required:
                  [
                    count,
                    unclued,
                    sample,
                    unclued_words,
                    skipped,
                    skipped_count,
                    skipped_by_code,
                    left_out,
                  ]
                properties:
                  <<: *losses
                  count: { type: integer }
                  unclued: { type: integer, description: Words that came without a clue. }
                  sample:
                    description: The first 20 words.
                    type: array
                    items: { $ref: "#/components/schemas/CrosswordWord" }
                  unclued_words:
                    description: The first 200 words that came without a clue, with the built-in ones.
                    type: array
                    items: { $ref: "#/components/schemas/CrosswordWord" }
                  format: { $ref: "#/components/schemas/CrosswordListFormat" }
                  table:
                    description: The first 20 rows of a text, as they are split. Long cells are cut.
                    type: array
                    items:
                      type: object
                      required: [line, header, cells]
                      properties:
                        line: { type: integer }
                        header: { type: boolean }
                        cells: { type: array, items: { type: string } }
                  question:
                    type: object
                    required: [code, choice, detail]
                    properties:
                      code:
                        {
                          enum:
                            [signs, hyphens, lines, spaces, rows, several, order, texts, numbers],
                        }
                      choice:
                        description: The member of `words_format` that settles it.
                        enum: [separator, row_separator, columns]
                      detail: { type: string }
  /crossword/progress:
    get:
      operationId: getJobProgress
      summary: See how far a job of yours has come
      description: A job is a generation, a room's creation or a fill. It is 404 once it has ended.
      parameters: [{ name: job, in: query, required: true, schema: *job }]
      responses: *job-answer
  /crossword/cancel:
    post:
      operationId: cancelJob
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
      description: >-
        The generator's inputs. `POST /crosswords` takes them too. With a list of words, a `length`
        or `width` that is left out is chosen so that every word is placed; otherwise both are required.
      type: object
      properties:
        length: { type: integer, minimum: *minLength, maximum: *maxLength }
        width: { type: integer, minimum: *minWidth, maximum: *maxWidth }
        seed: *seed
        day:
          description: >-
            Make this day's puzzle of the series that `seed` names. The weekday sets `difficulty`,
            and it avoids the answers of the 59 days before and after. It takes no lists.
          type: string
          minLength: 1
          maxLength: 40
          format: date
        style:
          description: "`full` crosses every letter, and needs a width of 7 or more."
          enum: *styles
          default: lattice
        seam_words:
          description: Exactly this many entries cross the seam. By default about a third of those across.
          type: integer
          minimum: 1
          maximum: *maxWidth
        long_word: { type: boolean, default: false, description: A word longer than the strip. }
        loop_word: { type: boolean, default: false, description: A word that fills a whole cycle. }
        bent_entries: { type: integer, minimum: 0, maximum: *maxBent, default: 0 }
        <<: *word-fields
        job: *job
        seconds: *seconds
    CrosswordWordList:
      description: A file's text, or its words. At most 8 MB and 200,000 rows.
      type: [string, array]
      x-unchecked: value
      items: { oneOf: [{ type: string }, { $ref: "#/components/schemas/CrosswordListedWord" }] }
    CrosswordListedWord:
      type: object
      required: [answer]
      properties:
        answer: { type: string }
        clue: { type: string }
        score: { type: integer, minimum: 0, maximum: *bestScore, default: 50 }
    CrosswordListFormat:
      description: How a list's text is read. What is left out is guessed.
      type: object
      properties:
        separator: { enum: *separators }
        row_separator:
          description: A line's end always ends a row too.
          enum: *rowSeparators
        header:
          description: Rows of titles and column names above the words. Comments are not counted.
          type: integer
          minimum: 0
          maximum: *maxHeaderRows
        columns:
          description: Each column's role, with one `answer`.
          type: array
          minItems: 1
          maxItems: *maxColumns
          items: { enum: [answer, clue, score, ignore] }
        numbered: { type: boolean, description: Rows start with numbers or bullets. }
        html: { type: boolean, description: Cells hold HTML. }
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
            [
              heading,
              comment,
              no_answer,
              not_letters,
              too_short,
              too_long,
              long_clue,
              duplicate,
              unsplit,
              extra_cells,
            ]
        detail: { type: string }
    CrosswordReport:
      description: What became of your words. A room's creation gives it as `reply`.
      type: object
      required:
        [skipped, skipped_count, skipped_by_code, left_out, unclued, unplaced, unplaced_count]
      properties:
        <<: *losses
        unclued:
          description: The first 200 words that got a built-in clue or an anagram.
          type: array
          items: { type: string }
        unplaced:
          description: The first 200 words that are not in the puzzle.
          type: array
          items: { type: string }
        unplaced_count: { type: integer }
    CrosswordDraftEntry:
      type: object
      required: [cells]
      properties:
        cells: { <<: *cells, minItems: 1, maxItems: *longestEntry }
        direction: { enum: *directions, description: By default it follows from `cells`. }
        loops: { type: boolean, description: By default it follows from `cells`. }
        answer:
          {
            type: string,
            maxLength: 320,
            description: In a draft it fills the entry's empty cells.,
          }
        clue: { type: string, maxLength: *longestClue }
        enumeration:
          { type: string, maxLength: 31, description: "A phrase's word lengths, as `4,2-3`." }
        label:
          {
            type: string,
            maxLength: *longestLabel,
            description: "In a variety puzzle, what stands before the clue.",
          }
        list:
          {
            type: string,
            maxLength: 47,
            description: "In a variety puzzle, the heading of the clue's list.",
          }
        number: { type: integer, x-unchecked: value, description: Ignored in a draft. }
        crosses_seam: { type: boolean, x-unchecked: value, description: Ignored in a draft. }
    CrosswordSolution:
      description: A puzzle with its letters, and its entries sorted and numbered.
      type: object
      required: [length, width, rows, entries]
      properties:
        <<: *draft-fields
        entries:
          type: array
          items: { $ref: "#/components/schemas/CrosswordSolvedEntry" }
    CrosswordSolvedEntry:
      allOf:
        - $ref: "crossword-solve.yaml#/components/schemas/CrosswordEntry"
        - { type: object, properties: { answer: { type: string } } }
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
