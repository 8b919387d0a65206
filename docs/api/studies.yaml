x-collections: { studies: Study }

tags:
  - { name: studies, description: Analysis boards that are kept and followed live. }

x-constants:
  engine/gomoku/records/record.h:
    RECORD_MAX_MOVES: &maxMoves 802

x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }
x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Study" } }
x-command: &command { parameters: [*id, *key], responses: { "200": *view } }
x-name: &name { type: string, minLength: 1, maxLength: 80 }
x-line: &line
  type: array
  maxItems: *maxMoves
  items: { type: string }
  description: The moves from the empty board, set-up stones included.
x-at-line: &atLine { type: object, required: [moves], properties: { moves: *line } }
x-line-body: &lineBody { content: { application/json: { schema: *atLine } } }
x-comment: &comment
  type: object
  required: [moves, text]
  properties:
    moves: *line
    text: { type: string, x-max-bytes: 65536, description: Empty to remove it. }
x-renaming: &renaming { type: object, required: [name], properties: { name: *name } }
x-record: &record { $ref: "gomoku-study.yaml#/components/schemas/GameRecord" }
x-content: &content
  type: object
  required: [name, record, position]
  properties:
    name: { type: string }
    record:
      allOf:
        - *record
        - type: object
          required: [rule, size]
          properties:
            { rule: &rule { enum: [renju, freestyle, standard] }, size: { type: integer } }
    position: { <<: *line, description: The moves that lead to what its editors are showing. }

paths:
  /studies:
    post:
      operationId: createStudy
      summary: Keep a game or an analysis as a study
      description: A study holds 5,000 moves and 512 KB of comments. More is 413 `study_full`.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: *name
                record: *record
                position: { <<: *line, description: What to show. By default the start. }
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "201": *view }
  /studies/{id}/show:
    post:
      <<: *command
      operationId: showStudyPosition
      summary: Show a position to everyone, adding its moves if they are new (editor)
      description: Moves that break the rules are 422 `illegal_record`, as in an import.
      requestBody: *lineBody
  /studies/{id}/comment:
    post:
      <<: *command
      operationId: commentOnStudyPosition
      summary: Replace a position's comment, adding its moves if they are new (editor)
      requestBody: { content: { application/json: { schema: *comment } } }
  /studies/{id}/promote:
    post:
      <<: *command
      operationId: promoteStudyLine
      summary: Make a line the main one (editor)
      requestBody: *lineBody
  /studies/{id}/prune:
    post:
      <<: *command
      operationId: pruneStudyLine
      summary: Delete a line's last move and all that follows it (editor)
      description: If that was being shown, the position before it is.
      requestBody: *lineBody
  /studies/{id}/rename:
    post:
      <<: *command
      operationId: renameStudy
      summary: Change the name (editor)
      requestBody: { content: { application/json: { schema: *renaming } } }
  /studies/{id}/export:
    get:
      operationId: exportStudy
      summary: Get a study as a file
      parameters:
        - *id
        - { name: format, in: query, schema: { enum: [sgf, psq, text], default: sgf } }
      responses:
        "200":
          description: Only SGF has variations, comments and properties.
          content:
            application/x-go-sgf: { schema: { type: string } }
            text/plain: { schema: { type: string } }

components:
  schemas:
    Study:
      allOf: [{ $ref: "../openapi.yaml#/components/schemas/Room" }, *content]
    ListedStudy:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - type: object
          required: [name, rule, size, position]
          properties:
            name: { type: string }
            rule: *rule
            size: { type: integer }
            position: *line
    StudyEvent:
      description: What a study logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "../openapi.yaml#/components/schemas/LoggedEvent" }
      x-variants:
        opened: *content
        shown: *atLine
        commented: *comment
        promoted: *atLine
        pruned: *atLine
        renamed: *renaming
