x-collections: { drafts: Draft }

x-constants:
  server/games/crossword/edit/manuscript.h:
    STRIP_MIN_SIDE: &minSide 2
    STRIP_MAX_LENGTH: &maxLength 40
    STRIP_MAX_ROWS: &maxRows 25
    STRIP_MAX_CELLS: &maxCells 625
    MANUSCRIPT_MAX_WORDS_BYTES: &wordsBytes 262144
  server/games/crossword/ipuz/ipuz.h:
    IPUZ_MAX_NAME: &longestName 80

x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }

x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Draft" } }

x-layout: &layout
  topology: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology" }
  rebus: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordRebus" }
  styles: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordStyles" }
  variety: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordVariety" }
  labels: { $ref: "crossword-solve.yaml#/components/schemas/CrosswordLabels" }

x-manuscript: &manuscript
  title: { type: string, maxLength: *longestName }
  author:
    {
      type: string,
      maxLength: *longestName,
      description: "The byline. If empty, the publisher's name.",
    }
  language:
    { enum: [en, zh], description: Of suggested words. With `zh` an entry may have two cells. }
  words:
    {
      type: string,
      x-max-bytes: *wordsBytes,
      description: "The text of the setter's own word list, up to 256 KB.",
    }
  words_format: { $ref: "crossword-generate.yaml#/components/schemas/CrosswordListFormat" }
  <<: *layout
  rows:
    description: "`#` for a block, `.` for an empty cell, or a letter; in a flat grid also a digit or sign."
    type: array
    minItems: *minSide
    maxItems: *maxRows
    items: { type: string }
  entries:
    description: >-
      A run that this leaves out gets an entry with no clue. They may have 5,000 cells in all, and
      outside a variety puzzle at most 15 may be bent.
    type: array
    maxItems: *maxCells
    items: { $ref: "#/components/schemas/ManuscriptEntry" }

x-tables:
  gridLayout: { properties: *layout }
  manuscript: { properties: *manuscript }

paths:
  /drafts:
    post:
      operationId: createDraft
      summary: Start a draft, or import an ipuz or .puz file
      description: >-
        Give `length` and `width` for an empty grid, or `rows`, or `ipuz`, or `puz`. `reply.notes` lists
        what an import changed or left out, as `{code, detail}`. A file that cannot be read is 422
        `bad_ipuz` or `bad_puz`.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                <<: *manuscript
                length: { type: integer, minimum: *minSide, maximum: *maxLength }
                width: { type: integer, minimum: *minSide, maximum: *maxRows }
                ipuz: { $ref: "#/components/schemas/IpuzUpload" }
                puz: { $ref: "#/components/schemas/PuzUpload" }
                visibility: { enum: [unlisted, public, private], default: private }
      responses: { "201": *view }
  /drafts/{id}/save:
    post:
      operationId: saveDraft
      summary: Change a draft (owner or editor)
      description: >-
        Fields that are left out stay as they are, so when blocks, the size or a rebus change, send
        `entries`, `rebus` and `styles` with `rows`. Logs `saved` if anything changed.
      parameters: [*id, *key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                <<: *manuscript
                revision:
                  {
                    type: integer,
                    minimum: 1,
                    description: The save is 409 `stale` unless the draft is still at this one.,
                  }
                writer:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 15,
                    description: A name by which you know your own saves.,
                  }
      responses: { "200": *view }
  /drafts/{id}/export:
    get:
      operationId: exportDraft
      summary: Get a draft as a file, with its letters (members)
      description: "`puz` is 422 `not_for_puz` for a Möbius strip, a grid with bars or a variety puzzle."
      parameters:
        - *id
        - { name: format, in: query, required: true, schema: { enum: [ipuz, puz] } }
      responses:
        "200":
          description: The file.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Ipuz" } }
            application/x-crossword: { schema: { type: string } }
  /crosswords/publish:
    post:
      operationId: publishDraft
      summary: Make a crossword from a draft (its owner or an editor)
      description: >-
        The caller owns the room and is the puzzle's author. It is 409 `unfinished`, naming the first
        fault, unless the draft is valid and every entry has a clue. The draft then logs `published`.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [draft]
              properties:
                draft: { $ref: "../openapi.yaml#/components/schemas/Id" }
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses:
        "201":
          description: The crossword's view.
          content:
            application/json:
              { schema: { $ref: "crossword-solve.yaml#/components/schemas/Crossword" } }

components:
  schemas:
    DraftSummary:
      description: What lists show too.
      type: object
      required: [title, length, width, pattern, entry_count, clue_count]
      properties:
        title: { type: string }
        topology:
          description: A list may leave it out for `mobius`.
          $ref: "crossword-solve.yaml#/components/schemas/CrosswordTopology"
        length: { type: integer }
        width: { type: integer }
        pattern:
          description: "`rows` with `?` for each letter."
          type: array
          items: { type: string }
        entry_count: { type: integer }
        clue_count: { type: integer }
    ListedDraft:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/DraftSummary"
        - { type: object, properties: { status: { enum: [draft, published] } } }
    DraftEvent:
      description: What a draft logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "../openapi.yaml#/components/schemas/LoggedEvent" }
      x-variants:
        saved:
          required: [revision]
          properties: { revision: { type: integer }, writer: { type: string } }
        published: {}
    Draft:
      description: Whatever its visibility, anyone who has no role in it gets only the required fields.
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/DraftSummary"
        - type: object
          required: [topology]
          properties:
            <<: *manuscript
            revision: { type: integer }
            reply: { $ref: "#/components/schemas/ImportNotes" }
            writer: { type: string, description: That of the latest save. }
            published:
              description: The last 20 crosswords made from it, oldest first.
              type: array
              items:
                type: object
                required: [id, revision, at_ms]
                properties:
                  id: { type: string }
                  revision: { type: integer }
                  at_ms: { type: integer }
    ManuscriptEntry:
      allOf:
        - $ref: "crossword-generate.yaml#/components/schemas/CrosswordDraftEntry"
        - type: object
          properties:
            clued_answer:
              {
                type: string,
                maxLength: 960,
                description: The answer that the clue was written for.,
              }
            built_in:
              {
                type: boolean,
                description: "The clue came from a word list, so the editor drops it with its answer.",
              }
    ImportNotes:
      type: object
      required: [notes]
      properties:
        notes:
          description: What an import changed or left out.
          type: array
          items:
            type: object
            required: [code, detail]
            properties: { code: { type: string }, detail: { type: string } }
    IpuzUpload:
      {
        type: [string, object],
        x-unchecked: value,
        description: "A file's text or its JSON, up to 2 MB.",
      }
    PuzUpload: { type: string, description: "An Across Lite file of up to 1 MB, in base64." }
    Ipuz:
      description: An ipuz crossword. That of a strip has each entry's true path in `gridhall:mobius`.
      type: object
      required: [version, kind, dimensions, puzzle, clues]
      properties:
        version: { type: string }
        kind: { type: array, items: { type: string } }
        dimensions: { type: object }
        puzzle: { type: array, items: { type: array } }
        clues: { type: object }
      additionalProperties: true
