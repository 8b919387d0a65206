x-constants:
  engine/crossword/words/bank.h:
    crossword_language_names: &languages [en, zh]

x-language: &language { enum: *languages, default: en }
x-date: &date
  type: string
  minLength: 1
  maxLength: 40
  format: date
  description: Today in UTC by default. From 365 days before that to the day after it.
x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "crossword-solve.yaml#/components/schemas/Crossword" } }
x-listing: &listing
  content:
    application/json:
      schema: { type: object, required: [listed], properties: { listed: { type: boolean } } }

paths:
  /crosswords/daily:
    post:
      operationId: getDailyCrossword
      summary: Get your copy of a day's puzzle
      description: The first call makes it (201), and later ones return it (200).
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                date: *date
                language: *language
                visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "200": *view, "201": *view }
  /dailies:
    get:
      operationId: getDailyArchive
      tags: [crosswords]
      summary: Your calendar, streaks and times for the daily puzzle
      parameters: [{ name: language, in: query, schema: *language }]
      responses:
        "200":
          description: Your record in that language.
          content:
            application/json: { schema: { $ref: "#/components/schemas/DailyArchive" } }
  /dailies/fastest:
    get:
      operationId: listFastestDailies
      tags: [crosswords]
      summary: A day's 100 fastest solves
      description: Those that were on time and had no aid, by players who have chosen to be listed.
      parameters:
        - { name: date, in: query, schema: *date }
        - { name: language, in: query, schema: *language }
      responses:
        "200":
          description: Fastest first.
          content:
            application/json:
              schema:
                type: object
                required: [date, items]
                properties:
                  date: { type: string, format: date }
                  items:
                    type: array
                    items:
                      type: object
                      required: [player, took_ms]
                      properties:
                        player: { $ref: "../openapi.yaml#/components/schemas/Player" }
                        took_ms: &took
                          type: integer
                          description: From first opening the puzzle to solving it, with pauses.
  /dailies/listing:
    post:
      operationId: setDailyListing
      tags: [crosswords]
      summary: Choose whether your solves are listed among the fastest
      description: >-
        It holds for every day and language, past ones too. To be listed you need an account, or to
        be managed.
      requestBody: *listing
      responses:
        "200": { <<: *listing, description: Your choice. }

components:
  schemas:
    DailyArchive:
      type: object
      required: [first_date, last_date, days, solves, streak, weekdays, listed]
      properties:
        first_date: { type: string, format: date, description: The oldest that can be opened. }
        last_date: { type: string, format: date }
        days:
          description: Those between the two that you have opened or worked on, oldest first.
          type: array
          items: { $ref: "#/components/schemas/DailyRecord" }
        solves: { type: integer, description: Ever. }
        streak:
          type: object
          required: [current, longest]
          properties: { current: { type: integer }, longest: { type: integer } }
        weekdays:
          description: The timer's readings for your unaided solves, from Monday to Sunday.
          type: array
          items:
            type: object
            required: [solves]
            properties:
              solves: { type: integer }
              best_ms: { type: integer }
              mean_ms: { type: integer }
        listed: { type: boolean }
    DailyRecord:
      type: object
      required: [date, aids]
      properties:
        date: { type: string, format: date }
        aids:
          description: What you had before you solved it. `unknown` is for a copy older than these records.
          type: array
          items: { enum: [check, reveal, company, second_copy, unknown] }
        solve:
          description: Your first, if there is one.
          type: object
          required: [elapsed_ms, took_ms, on_time, in_streak, tiles]
          properties:
            elapsed_ms: { type: integer, description: The timer's reading. }
            took_ms: *took
            on_time: { type: boolean, description: Before noon in UTC of the next day. }
            in_streak: { type: boolean, description: "On time, and with no letter revealed." }
            tiles:
              type: string
              description: "To share: a square for each column, yellow if a letter was revealed there."
