x-collections: { workbooks: Workbook }

tags:
  - name: workbooks
    description: A player's own room for Gomoku tactics. It cannot be shared, and its events are hidden.

x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }
x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/Workbook" } }
x-command: &command { parameters: [*id, *key], responses: { "200": *view } }
x-points: &points { type: array, items: { type: string } }
x-rule: &rule { enum: [renju, freestyle, standard] }
x-problem-id: &problemId { type: string, minLength: 1, maxLength: 8 }
x-expected: &expected
  <<: *problemId
  description: If this is not the current problem's id, the answer is 409 `problem_closed`.
x-problem: &problem { $ref: "#/components/schemas/TacticsProblem" }
x-rating: &rating { $ref: "#/components/schemas/TacticsRating" }

paths:
  /workbooks:
    post:
      operationId: openWorkbook
      summary: Get your workbook, making it if you have none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                visibility:
                  { $ref: "../openapi.yaml#/components/schemas/Visibility", description: Ignored. }
      responses: { "200": *view, "201": *view }
  /workbooks/{id}/next:
    post:
      <<: *command
      operationId: takeProblem
      summary: Take a problem, leaving the current one at no cost
      description: 409 `no_such_problem` if there is none to give.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                source:
                  enum: [trainer, games]
                  default: trainer
                  description: A new one near your rating, or an unsolved one from your games.
                rule: { <<: *rule, description: Of the trainer's problem. By default any. }
                problem: { <<: *problemId, description: "This very one, from either source." }
  /workbooks/{id}/answer:
    post:
      <<: *command
      operationId: answerProblem
      summary: Play a move in the current problem
      description: >-
        The verdict is in `current.last`. A position of a running match between people is refused
        with 403 `match_running`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [point]
              properties:
                point: { type: string, minLength: 1, maxLength: 8 }
                problem: *expected
  /workbooks/{id}/give_up:
    post:
      <<: *command
      operationId: giveUpProblem
      summary: Fail the current problem, and see its solution
      requestBody:
        content:
          application/json: { schema: { type: object, properties: { problem: *expected } } }

components:
  schemas:
    TacticsRating:
      description: Glicko-2, from the first result of each of the trainer's problems.
      type: object
      required: [rating, deviation, provisional, solved, failed]
      properties:
        rating: { type: integer }
        deviation: { type: integer }
        provisional: { type: boolean }
        solved: { type: integer }
        failed: { type: integer }
    TacticsProblem:
      type: object
      required: [id, goal, rule, size, moves]
      properties:
        id: { type: string }
        goal:
          enum: [win, defend]
          description: To win by continuous fours and threes, or to leave the opponent no such win.
        rule: *rule
        size: { type: integer }
        moves: { <<: *points, description: From the empty board. The next one is yours. }
        answers:
          <<: *points
          description: >-
            Given once it is over: every right first move of a trainer's problem, or one of a
            problem from your games.
        rating: { type: integer, description: "An estimate, for the trainer's problems." }
        match: { type: string, description: The game of yours that it is from. }
        played: { type: string, description: What you played there. }
        found_ms: { type: integer }
        solved: { type: boolean, description: You have solved it with no wrong answer. }
    TacticsAttempt:
      type: object
      required: [problem, line, outcome, is_rated, is_over]
      properties:
        problem: *problem
        line: { <<: *points, description: "Your right moves so far, and the replies." }
        outcome: { enum: [solved, failed, null], description: "The first result, which stands." }
        is_rated: { type: boolean }
        is_over: { type: boolean }
        rating_change: { type: integer }
        last:
          description: Your latest answer.
          type: object
          required: [point, verdict, line]
          properties:
            point: { type: string }
            verdict:
              enum: [continues, solves, unclear, foul, loses, escapes]
              description: The last three are wrong. `unclear` is neither right nor wrong.
            line:
              <<: *points
              description: >-
                What follows it, the opponent's move first. A `pass` stands for a block that would
                be a foul.
        solution: { <<: *points, description: "After giving up, from the problem's position." }
    Workbook:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - type: object
          required: [rating, trainer_problems, current, problems, waiting_games, skipped_games]
          properties:
            rating: *rating
            trainer_problems: { type: integer, description: How many the trainer has. }
            current: { oneOf: [{ $ref: "#/components/schemas/TacticsAttempt" }, { type: "null" }] }
            problems:
              description: From your games, newest first. At most 200 are kept.
              type: array
              items: *problem
            waiting_games: { type: integer, description: Finished and not yet searched. }
            skipped_games:
              { type: integer, description: "Never searched, because 20 others were waiting." }
    ListedWorkbook:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - { type: object, required: [rating], properties: { rating: *rating } }
    WorkbookEvent:
      description: What a workbook logs.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
