x-constants:
  engine/life/world.h:
    LIFE_MAX_COORDINATE: &farthest 4611686018427387903
    LIFE_RULE_TEXT_SIZE - 1: &longestRule 199
  server/games/life/world.h:
    LAST_GENERATION: &lastGeneration 9223372036854775806

x-count: &count { $ref: "../openapi.yaml#/components/schemas/Count" }
x-whole: &whole { type: [integer, string] }
x-coordinate: &coordinate { <<: *whole, minimum: -4611686018427387903, maximum: *farthest }
x-side: &side { <<: *whole, minimum: 1, maximum: *farthest }

x-of-world: &ofWorld
  - { $ref: "../openapi.yaml#/components/parameters/id" }
  - name: x
    in: query
    description: Give all of `x`, `y`, `width` and `height` for a part, or none.
    schema: *coordinate
  - { name: y, in: query, schema: *coordinate }
  - { name: width, in: query, schema: *side }
  - { name: height, in: query, schema: *side }
  - name: generation
    in: query
    description: By default the present.
    schema: { <<: *whole, minimum: 0, maximum: *lastGeneration }
  - name: seq
    in: query
    description: Leaves out the changes logged after this event.
    schema: { type: integer, minimum: 0 }

x-of-file: &ofFile
  content:
    application/json: { schema: { $ref: "worlds.yaml#/components/schemas/LifeSeed" } }

x-identity: &identity
  "200":
    description: What it is. What was not recognised within `--step-ms` is `unknown`.
    content:
      application/json: { schema: { $ref: "#/components/schemas/LifeIdentity" } }

x-census: &census
  "200":
    description: The objects.
    content:
      application/json: { schema: { $ref: "#/components/schemas/LifeCensus" } }

x-tally: &tally
  rule: { type: string }
  objects:
    description: The count of each apgcode, for the commonest 1,000.
    type: object
    additionalProperties: { type: integer }
  kinds: { type: integer, description: How many apgcodes there are in all. }

paths:
  /worlds/{id}/identify:
    get:
      operationId: identifyWorld
      summary: Say what a world, or a part of it, is
      description: A part is judged by itself on the plane.
      parameters: *ofWorld
      responses: *identity
  /worlds/{id}/census:
    get:
      operationId: getWorldCensus
      summary: Count the objects in a world, or in a part of it, as it stands
      description: >-
        A rule that has no census is 422 `no_census`, with the fact `cause`: `states`, `b0`, `range`,
        `table` or `marks`. More than 2^20 cells are 422 `too_many_cells`.
      parameters: *ofWorld
      responses: *census
  /life/identify:
    post:
      operationId: identifyPattern
      summary: Say what a pattern is
      description: Needs no token.
      requestBody: *ofFile
      responses: *identity
  /life/census:
    post:
      operationId: takePatternCensus
      summary: Run a pattern until it settles, and count its objects
      description: Needs no token. Past `--step-ms` of computing it is 422 `over_budget`.
      requestBody: *ofFile
      responses: *census
  /life/soups:
    post:
      operationId: searchSoups
      summary: Count the objects that random soups leave
      description: >-
        Needs no token. For a longer search, ask again with the same `seed` and with `next` as `first`,
        and add up the counts.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rule:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: *longestRule,
                    default: B3/S23,
                    description: With any space.,
                  }
                seed:
                  { type: string, minLength: 1, maxLength: 100, description: Random by default. }
                first:
                  {
                    type: integer,
                    minimum: 0,
                    maximum: 4503599627370496,
                    default: 0,
                    description: A soup's number.,
                  }
                soups: { type: integer, minimum: 1, description: At most so many. }
                budget_ms:
                  type: integer
                  minimum: 1
                  default: 1000
                  description: No soup is begun after this, or after `--step-ms`.
      responses:
        "200":
          description: The objects of at least one soup.
          content:
            application/json:
              schema:
                type: object
                required: [soups, next, seed, rule, objects, kinds, details]
                properties:
                  <<: *tally
                  soups: { type: integer }
                  next: { type: integer }
                  seed: { type: string }
                  details:
                    description: Commonest first. They have a rarity only in Conway's Life.
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/LifeObject"
                        - type: object
                          required: [count, soup]
                          properties:
                            count: { type: integer }
                            soup: { type: string, description: "The first that made it, as RLE." }

components:
  schemas:
    LifeDescription:
      type: object
      required: [kind, period, dx, dy, apgcode, name, name_zh]
      properties:
        kind: { enum: [still_life, oscillator, spaceship, gun, puffer, dies, unknown] }
        period: { type: integer, description: 0 if it dies or is unknown. }
        dx: { type: integer, description: The cells that it moves to the right in a period. }
        dy: { type: integer, description: And downward. }
        apgcode: { type: [string, "null"] }
        name: { type: [string, "null"], description: Its common name in Conway's Life. }
        name_zh: { type: [string, "null"] }
        one_in:
          type: [number, "null"]
          description: Of the objects that soups of its rule leave, one in so many is this one.
        rarer_than:
          type: [number, "null"]
          description: In place of `one_in`, for an object that was too rare to measure.
    LifeIdentity:
      allOf:
        - $ref: "#/components/schemas/LifeDescription"
        - type: object
          required: [generations, rule]
          properties:
            rule: { type: string }
            generations:
              type: integer
              description: Until it dies or begins to repeat. If it is unknown, how many were watched.
    LifeObject:
      description: An object in any orientation, so `dx` is at least `dy`, and neither is negative.
      allOf:
        - $ref: "#/components/schemas/LifeDescription"
        - type: object
          required: [apgcode, pattern]
          properties:
            apgcode: { type: string }
            pattern: { type: [string, "null"], description: "Its picture, as RLE with no header." }
    LifePlace:
      type: object
      required: [x, y, width, height]
      properties: { x: *count, y: *count, width: { type: integer }, height: { type: integer } }
    LifeCensus:
      type: object
      required: [rule, generation, settled, restless_cells, objects, kinds, details]
      properties:
        <<: *tally
        generation: *count
        settled: { type: boolean, description: Its objects stay as they are for ever. }
        restless_cells: { type: integer, description: Those in no object. }
        details:
          description: Commonest first.
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/LifeObject"
              - type: object
                required: [count, places, one_in, rarer_than]
                properties:
                  count: { type: integer }
                  places:
                    description: Of the first 50, at `generation`.
                    type: array
                    items: { $ref: "#/components/schemas/LifePlace" }
    LifeFind:
      description: A rare object, at the place of its birth.
      allOf:
        - $ref: "#/components/schemas/LifeObject"
        - $ref: "#/components/schemas/LifePlace"
        - type: object
          required: [born, seen_seq, replay]
          properties:
            born: *count
            seen_seq: { type: integer, description: The world's last event before it was seen. }
            replay:
              type: string
              description: "The page that replays its birth, from the site's root."
