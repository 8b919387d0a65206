x-collections: { worlds: World }

x-constants:
  engine/life/world.h:
    LIFE_MAX_COORDINATE: &farthest 4611686018427387903
    LIFE_MAX_ZOOM: &maxZoom 60
    LIFE_MAX_STATES: &maxStates 256
    LIFE_MAX_RULE_FILE_BYTES: &ruleFileBytes 2097152
    LIFE_RULE_TEXT_SIZE - 1: &longestRule 199
  server/games/life/world.h:
    LAST_GENERATION: &lastGeneration 9223372036854775806
    WORLD_NAME_CHARACTERS: &longestName 60
  server/games/life/files/export.h:
    export_formats: &formats [rle, mc, cells, rule]

x-tables:
  worldWatch: { $ref: "#/components/schemas/WorldWindow" }

x-id: &id { $ref: "../openapi.yaml#/components/parameters/id" }
x-key: &key { $ref: "../openapi.yaml#/components/parameters/key" }
x-count: &count { $ref: "../openapi.yaml#/components/schemas/Count" }
x-whole: &whole { type: [integer, string] }
x-coordinate: &coordinate { <<: *whole, minimum: -4611686018427387903, maximum: *farthest }
x-side: &side { <<: *whole, minimum: 1, maximum: *farthest }
x-generations: &generations { <<: *whole, minimum: 0, maximum: *lastGeneration }
x-name: &name { type: string, maxLength: *longestName }
x-rule: &rule { type: string, minLength: 1, maxLength: *longestRule }
x-any-id: &anyId { $ref: "../openapi.yaml#/components/schemas/Id" }
x-format: &format
  enum: *formats
  default: rle
  description: RLE, macrocell, plaintext, or the rule's `.rule` file alone.

x-rule-file: &ruleFile
  type: string
  x-max-bytes: *ruleFileBytes
  description: The text of a Golly `.rule` file, of at most 2 MB. The world keeps it for good.

x-notes: &notes
  credits:
    description: "The `#N`, `#O` and `#C` of the file that it was made from. Whole exports carry them."
    type: [object, "null"]
    properties: { name: { type: string }, author: { type: string }, comments: { type: string } }
  left_out: &leftOut
    description: What that file held and the world does not. docs/life-engine.md lists the codes.
    type: array
    items:
      type: object
      required: [code, detail]
      properties: { code: { type: string }, detail: { type: string } }

x-cells: &cells
  type: array
  maxItems: 100000
  items:
    {
      description: "`[x, y]`, or in `set` also `[x, y, state]`.",
      type: array,
      minItems: 2,
      maxItems: 3,
      items: *whole,
    }

x-view: &view
  description: The view.
  content:
    application/json: { schema: { $ref: "#/components/schemas/World" } }

x-command: &command
  parameters: [*id, *key]
  responses: { "200": *view }

x-pace: &pace
  content:
    application/json: { schema: { $ref: "#/components/schemas/WorldPace" } }

x-generation: &generation
  name: generation
  in: query
  description: A past generation; 409 `not_kept` before the kept history. By default the present.
  schema: *generations

x-seq: &seq
  name: seq
  in: query
  description: Leaves out the changes logged after this event.
  schema: { type: integer, minimum: 0 }

x-without: &without
  name: without
  in: query
  description: A player's id, to get the world without their edits (owner).
  schema: *anyId

paths:
  /worlds:
    post:
      operationId: createWorld
      summary: Create a world
      description: >-
        Give at most one of `pattern`, `pattern_base64`, `preset`, `soup` and `fork`; with none, the
        world is empty. Logs `seeded`.
      parameters: [*key]
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - type: object
                  properties:
                    name: { <<: *name, description: "By default the file's `#N`." }
                    running: { type: boolean, default: false }
                    fork:
                      description: >-
                        Copies a world that you may watch, by default as it is now. The copy is
                        private unless `visibility` says otherwise, and takes no `rule`.
                      type: object
                      required: [world]
                      properties:
                        world: *anyId
                        generation: *generations
                        seq: { type: integer, minimum: 0 }
                - $ref: "#/components/schemas/LifeSeed"
                - $ref: "#/components/schemas/WorldPace"
                - properties:
                    visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
      responses: { "201": *view }
  /worlds/{id}/edit:
    post:
      <<: *command
      operationId: editWorld
      summary: Clear cells, then set cells
      description: >-
        Logs `edited`. In a public world, `edit`, `stamp` and `erase` spend a visitor's
        budget: 429 when it is used up, 413 `edit_too_large` for more than all of it. In any world they
        are 409 `edits_await_owner` once a visitor's share of the history is full.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                set: *cells
                clear: *cells
                state:
                  {
                    type: integer,
                    minimum: 1,
                    maximum: 255,
                    default: 1,
                    description: Of the cells in `set` that name none.,
                  }
  /worlds/{id}/stamp:
    post:
      <<: *command
      operationId: stampWorld
      summary: Add a pattern's cells, with its top left at x, y
      description: >-
        Logs `stamped`. What crosses a glued edge
        comes in at the other side, and a pattern larger than such a space is 422 `out_of_range`. The
        `reply` is `{left_out}`, as in the view, and with the code `credits` if the file has any.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [pattern, x, y]
              properties:
                pattern:
                  {
                    type: string,
                    x-max-bytes: 1048576,
                    description: "A file's text, of at most 1 MB. Its rule is ignored.",
                  }
                x: *coordinate
                y: *coordinate
  /worlds/{id}/erase:
    post:
      <<: *command
      operationId: eraseInWorld
      summary: Clear a rectangle
      description: >-
        Logs `erased`. More than 16,384 cells is 403 `erase_too_large`, except
        for the owner.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [x, y, width, height]
              properties: { x: *coordinate, y: *coordinate, width: *side, height: *side }
  /worlds/{id}/repaint:
    post:
      <<: *command
      operationId: repaintWorld
      summary: Turn cells of some states into others
      description: >-
        Logs `repainted`. In LifeHistory `[[1, 3]]` marks the live cells
        and `[[2, 0]]` clears the trail. Without a rectangle it works on the whole world; that, or more than
        16,384 cells, is 403 `erase_too_large` except for the owner.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [states]
              properties:
                states:
                  type: array
                  minItems: 1
                  maxItems: *maxStates
                  items:
                    {
                      description: "`[from, to]`; `from` is not 0.",
                      type: array,
                      minItems: 2,
                      maxItems: 2,
                      items: { type: integer },
                    }
                x: *coordinate
                y: *coordinate
                width: *side
                height: *side
  /worlds/{id}/undo:
    post:
      <<: *command
      operationId: undoWorldEdit
      summary: Take back one of your own edits
      description: >-
        Replays the world without your latest `edit`, `stamp`, `erase`, `repaint` or `clear` that still counts,
        and logs `edit_undone`. Everyone else's edits
        stay. Its `reply` is `{undone_seq, may_undo_more}`. 409 `nothing_to_undo` if there is
        none among the last 10,000 events, or for a player with no role the last 10 minutes. Past
        `--replay-ms`, or for them a fifth of it, it is 422 `over_budget`; and they get 429 after
        60 undos or 6 s of computing in a minute.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                seq:
                  { type: integer, minimum: 1, description: "The edit's event, if not the latest." }
  /worlds/{id}/step:
    post:
      <<: *command
      operationId: stepWorld
      summary: Advance at once (owner or editor)
      description: Logs `stepped`. Past `--step-ms` of computing it is 422 `over_budget`, and nothing changes.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                generations: { <<: *whole, minimum: 0, default: 1 }
  /worlds/{id}/run:
    post:
      <<: *command
      operationId: runWorld
      summary: Start running (owner or editor)
      description: Logs `started`. In a running world it is `pace`.
      requestBody: *pace
  /worlds/{id}/pause:
    post:
      <<: *command
      operationId: pauseWorld
      summary: Stop running, and cancel any jump (owner or editor)
      description: Logs `paused`. When the server pauses a world, the event has a `reason`.
  /worlds/{id}/pace:
    post:
      <<: *command
      operationId: paceWorld
      summary: Change the speed (owner or editor)
      description: Logs `paced`.
      requestBody: *pace
  /worlds/{id}/jump:
    post:
      operationId: jumpWorld
      summary: Go to a generation (owner or editor; only the owner goes back)
      description: >-
        Logs `jump_started`, and later `jumped`, `rolled_back` for a jump back, or
        `jump_ended` with the world unchanged. Meanwhile the view's `jump` has the
        progress, and commands that change cells are 409 `jumping`.
      parameters: [*id, *key]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [generation]
              properties: { generation: *generations }
      responses: { "202": *view }
  /worlds/{id}/cancel:
    post:
      <<: *command
      operationId: cancelWorldJump
      summary: Cancel the jump (owner or editor)
      description: Logs `jump_ended` with the reason `cancelled`.
  /worlds/{id}/clear:
    post:
      <<: *command
      operationId: clearWorld
      summary: Clear every cell (owner)
      description: Logs `cleared`.
  /worlds/{id}/rule:
    post:
      <<: *command
      operationId: changeWorldRule
      summary: Change the rule or the space, running or not (owner)
      description: >-
        Logs `rule_changed`. Give `rule`, `rule_file` or both. The name of the present rule means
        the world's own copy of its file.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rule: *rule
                rule_file: *ruleFile
  /worlds/{id}/rename:
    post:
      <<: *command
      operationId: renameWorld
      summary: Change the name (owner)
      description: Logs `renamed`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: { name: *name }
  /worlds/{id}/rollback:
    post:
      <<: *command
      operationId: rollBackWorld
      summary: Return to a past generation (owner)
      description: >-
        Logs `rolled_back`. The events after `kept_seq` or after that generation stay in
        the log, but no longer count.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [generation]
              properties:
                generation: *generations
                seq:
                  {
                    type: integer,
                    minimum: 0,
                    description: Also undoes the changes logged after this event.,
                  }
  /worlds/{id}/remove_edits:
    post:
      <<: *command
      operationId: removeWorldEdits
      summary: Replay the world without one player's edits (owner)
      description: >-
        Logs `edits_removed`. Preview it with `frame` and `without`. 409
        `no_edits` if the kept history has none. Past `--replay-ms` it is 422 `over_budget`; a
        `rollback` to the contributor's `generation` and `seq` - 1 then undoes everything since
        their first edit.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: *anyId
  /worlds/{id}/keep_edits:
    post:
      <<: *command
      operationId: keepWorldEdits
      summary: Let visitors' edits age like your own (owner)
      description: >-
        Logs `edits_kept`, if any were waiting. Until then they stay removable, and use up the
        visitors' allowance: see docs/life-worlds.md.
  /worlds/{id}/export:
    get:
      operationId: exportWorld
      summary: Get the cells as a file of at most 64 MB
      description: >-
        Give all of `x`, `y`, `width` and `height` for a part, or none. The download is named after the
        world.
      parameters:
        - *id
        - { name: format, in: query, schema: *format }
        - { name: x, in: query, schema: *coordinate }
        - { name: y, in: query, schema: *coordinate }
        - { name: width, in: query, schema: *side }
        - { name: height, in: query, schema: *side }
        - *generation
        - *seq
        - *without
      responses:
        "200":
          description: The file.
          content:
            text/plain: { schema: { type: string } }
  /worlds/{id}/frame:
    get:
      operationId: getWorldFrame
      summary: Get one whole frame, of the present or the past
      description: The format is that of the WebSocket's frames, in docs/life-frames.md, with no fate.
      parameters:
        - *id
        - { name: x, in: query, required: true, schema: *coordinate }
        - { name: y, in: query, required: true, schema: *coordinate }
        - { name: width, in: query, required: true, schema: *side }
        - { name: height, in: query, required: true, schema: *side }
        - *generation
        - *seq
        - *without
        - name: zoom
          in: query
          description: A pixel is 2^zoom cells square. It is raised until no side passes 2,048 pixels.
          schema: { type: integer, minimum: 0, maximum: *maxZoom, default: 0 }
        - name: describe
          in: query
          description: With 1, a last tile of index 65535 holds JSON with that moment's `rule`, `bounds`, `space` and the like.
          schema: { type: integer, minimum: 0, maximum: 1, default: 0 }
      responses:
        "200":
          description: The frame.
          content:
            application/octet-stream: { schema: { type: string, format: binary } }
  /worlds/{id}/history:
    get:
      operationId: getWorldHistory
      summary: List the kept moments, and who has edited
      parameters: [*id]
      responses:
        "200":
          description: The history.
          content:
            application/json: { schema: { $ref: "#/components/schemas/WorldHistory" } }
  /life/patterns:
    get:
      operationId: listLifePatterns
      summary: List the library of classic patterns
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/LifePattern" } }
  /life/rules:
    get:
      operationId: listLifeRules
      summary: List the rule tables that can be named without sending their file
      responses:
        "200":
          description: The built-in ones, then those in the folder of `--rules`.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [name, is_built_in]
                      properties: { name: { type: string }, is_built_in: { type: boolean } }
  /life/evolve:
    post:
      operationId: evolvePattern
      summary: Evolve a pattern without making a world
      description: Needs no token. Past `--step-ms` of computing it is 422 `over_budget`.
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/LifeSeed"
                - type: object
                  properties:
                    format: *format
                    generations: { <<: *generations, default: 1 }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/LifeFacts"
                  - type: object
                    required: [width, height, period, pattern, credits, left_out]
                    properties:
                      <<: *notes
                      width: *count
                      height: *count
                      period:
                        { type: [integer, "null"], description: If the whole was seen to repeat. }
                      pattern: { type: string, description: A file in `format`. }

components:
  schemas:
    WorldWindow:
      description: The cells to stream as frames, which docs/life-frames.md describes.
      type: object
      required: [x, y, width, height]
      properties:
        x: *coordinate
        y: *coordinate
        width: *side
        height: *side
        zoom: { type: integer, minimum: 0, maximum: *maxZoom, default: 0 }
        fps: { type: integer, minimum: 1, maximum: 60 }
    LifeSeed:
      type: object
      properties:
        rule:
          <<: *rule
          description: With any space, as in `B3/S23:T200,120`. By default the file's, or else `B3/S23`.
        rule_file: *ruleFile
        pattern: { type: string, description: "A file's text, in any supported format." }
        pattern_base64:
          {
            type: string,
            description: "A file's bytes, for one that is gzipped, zipped or not UTF-8.",
          }
        encoding:
          {
            type: string,
            minLength: 1,
            maxLength: 40,
            description: "Of `pattern_base64`, such as `windows-1252`. By default UTF-8.",
          }
        member:
          {
            type: string,
            minLength: 1,
            maxLength: 400,
            description: The pattern to read from a zip archive. By default the first.,
          }
        preset:
          { type: string, minLength: 1, maxLength: 60, description: An `id` from `/life/patterns`. }
        soup: &soup
          description: Random cells around the origin. By default they fill a bounded space, or 128 by 128.
          type: object
          properties:
            density: { type: number, minimum: 0, maximum: 1, default: 0.35 }
            seed: { <<: *whole, minimum: 0, description: Random by default. }
            width: { type: integer, minimum: 1, maximum: 2048 }
            height: { type: integer, minimum: 1, maximum: 2048 }
    LifePattern:
      type: object
      required: [id, name, name_zh, kind, rule, rle]
      properties:
        id: { type: string }
        name: { type: string }
        name_zh: { type: string }
        kind: { enum: [still, oscillator, spaceship, gun, methuselah, growth, machine] }
        rule: { type: string }
        rle: { type: string }
        period: { type: integer }
        lifespan: { type: integer, description: "A methuselah's, in place of a period." }
        distance: { type: integer, description: The cells that a spaceship moves in a period. }
    LifeFacts:
      type: object
      required: [rule, generation, population, bounds]
      properties:
        rule: { type: string }
        generation: *count
        population: *count
        bounds:
          description: Each side is included. Null when there are no cells.
          type: [object, "null"]
          required: [left, top, right, bottom]
          properties: { left: *count, top: *count, right: *count, bottom: *count }
    WorldPace:
      description: What is left out stays as it is. A new world has speed 20 and stride 1.
      type: object
      properties: &pacing
        speed: { type: integer, minimum: 1, maximum: 100000, description: Steps a second. }
        stride: { type: integer, minimum: 1, maximum: 1048576, description: Generations a step. }
        warp: { type: boolean, description: "As fast as it can go, whatever the speed." }
    WorldFate:
      description: >-
        Null until the whole world is known to repeat, or is `settled`: its objects never
        meet, and each repeats after `period`, though ships move on.
      type: [object, "null"]
      required: [kind, period, generation, exact]
      properties:
        kind: { enum: [died, still, periodic, settled] }
        period: { type: integer, minimum: 1, maximum: 65535 }
        generation: *count
        exact:
          { type: boolean, description: False if the cycle may have begun before `generation`. }
    WorldGeometry:
      description: What drawing needs to know of a rule.
      type: object
      required: [rule, family, has_rule_file, palette, states, neighbourhood, space]
      properties:
        rule: { type: string }
        family:
          description: "`ring` is Life-like and Generations, and `range` is Larger than Life."
          enum: [ring, history, super, table, range]
        has_rule_file: { type: boolean }
        palette:
          description: By state. Empty for `ring` and `range`, where the states after 1 are ages.
          type: array
          items:
            type: object
            required: [colour, name]
            properties:
              colour: { type: [string, "null"], description: "As `#rrggbb`." }
              name: { type: [string, "null"] }
        states: { type: integer, minimum: 2, maximum: 256 }
        neighbourhood: { enum: [moore, von_neumann, hexagonal] }
        space:
          type: object
          required: [kind, width, height, mirrors_x, mirrors_y]
          properties:
            kind: { enum: [unbounded, plane, torus, klein, cross, mobius, sphere] }
            width: { type: integer, description: 0 if there is no bound. }
            height: { type: integer, description: 0 if there is no bound. }
            mirrors_x: { type: boolean, description: Crossing the top or the bottom mirrors x. }
            mirrors_y: { type: boolean, description: Crossing a side mirrors y. }
    WorldNotes: { type: object, required: [credits, left_out], properties: *notes }
    WorldSummary:
      description: What lists show too.
      allOf:
        - $ref: "#/components/schemas/LifeFacts"
        - type: object
          required: [name, running, fate]
          properties:
            name: { type: string }
            running: { type: boolean }
            fate: { $ref: "#/components/schemas/WorldFate" }
    ListedWorld:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/ListedRoom"
        - $ref: "#/components/schemas/WorldSummary"
        - type: object
          properties:
            status: { enum: [running, paused] }
            jumping: { type: boolean }
            thumbnail:
              type: [object, "null"]
              required: [width, height, bits]
              properties:
                width: { type: integer }
                height: { type: integer }
                bits:
                  description: One bit a pixel, row by row, lowest bit first, in base64.
                  type: string
    World:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/Room"
        - $ref: "#/components/schemas/WorldSummary"
        - $ref: "#/components/schemas/WorldGeometry"
        - $ref: "#/components/schemas/WorldNotes"
        - type: object
          required: [speed, stride, warp, pause_reason, jump, jump_failure, finds]
          properties:
            <<: *pacing
            finds:
              description: The rare objects that were born in it, oldest first.
              type: array
              items: { $ref: "life-census.yaml#/components/schemas/LifeFind" }
            reply: { $ref: "#/components/schemas/WorldReply" }
            pause_reason:
              type: [string, "null"]
              description: "Why the server paused it: `memory_cap`, `server_memory` or `out_of_range`."
            jump:
              type: [object, "null"]
              required: [from, target, reached]
              properties: { from: *count, target: *count, reached: *count }
            jump_failure:
              type: [string, "null"]
              description: "`cancelled`, or the code of the error that ended the last jump."
    WorldMoment:
      allOf:
        - $ref: "../openapi.yaml#/components/schemas/LoggedEvent"
        - type: object
          required: [generation]
          properties: { generation: { <<: *count, description: At which it took effect. } }
    WorldEvent:
      description: What a world logs. A running world advances with no event.
      discriminator: { propertyName: type }
      oneOf: [{ $ref: "../openapi.yaml#/components/schemas/RoomEvent" }]
      x-each: { $ref: "#/components/schemas/WorldMoment" }
      x-variants:
        seeded:
          required: [name, rule, running, speed, stride, warp]
          properties:
            <<: [*pacing, *notes]
            name: *name
            rule: { type: string }
            running: { type: boolean }
            soup: *soup
            tended:
              { type: boolean, description: "The server made it, and stamps it when it settles." }
        edited:
          description: Past 1,000 cells it has only their count.
          required: [cells]
          properties:
            cells: { type: integer }
            set: &sentCells { <<: *cells, type: [array, "null"] }
            clear: *sentCells
            state: { type: [integer, string, "null"] }
        stamped:
          required: [x, y]
          properties:
            x: *count
            y: *count
            cells: { type: integer, description: The server's own stamps have none. }
        erased:
          required: [x, y, width, height]
          properties: &box { x: *count, y: *count, width: *count, height: *count }
        repainted:
          required: [states]
          properties: { <<: *box, states: { type: array, items: { type: array, items: *whole } } }
        cleared: {}
        stepped: {}
        started:
          required: [running, speed, stride, warp]
          properties: { <<: *pacing, running: { type: boolean } }
        paused:
          required: [running]
          properties:
            running: { type: boolean }
            reason: { type: string, description: Only when the server pauses it. }
        paced: { required: [speed, stride, warp], properties: *pacing }
        jump_started: { required: [target], properties: { target: *count } }
        jumped: {}
        jump_ended:
          description: The world is as it was before the jump.
          required: [reason]
          properties: { reason: { type: string, description: "`cancelled`, or an error's code." } }
        rule_changed: { required: [rule], properties: { rule: { type: string } } }
        renamed: { required: [name], properties: { name: *name } }
        rolled_back:
          required: [kept_seq]
          properties:
            &kept {
              kept_seq: { type: integer, description: The last event that still counts as it did. },
            }
        edits_removed:
          required: [player, kept_seq]
          properties: { <<: *kept, player: *anyId }
        edit_undone:
          description: The edit was event `kept_seq` + 1.
          required: [kept_seq]
          properties: *kept
        edits_kept: {}
        found:
          required: [find]
          properties: { find: { $ref: "life-census.yaml#/components/schemas/LifeFind" } }
    RoomNotice:
      x-variants:
        jump_progress: { required: [reached], properties: { reached: *count } }
        fate: { required: [fate], properties: { fate: { $ref: "#/components/schemas/WorldFate" } } }
    WorldReply:
      type: object
      properties:
        left_out: { <<: *leftOut, description: After `stamp`. }
        undone_seq: { type: integer, description: After `undo`. }
        may_undo_more: { type: boolean }
    WorldHistory:
      type: object
      required: [kept, contributors, awaiting_owner]
      properties:
        awaiting_owner:
          description: The visitors' edits that the owner has neither kept nor removed.
          type: object
          required: [visitors, bytes, closed]
          properties:
            visitors: { type: integer }
            bytes: { type: integer }
            closed:
              description: >-
                Removed edits have used up their allowance, so visitors cannot edit until `keep_edits`,
                which then lets the oldest history go.
              type: boolean
        kept:
          description: Oldest first. Any generation from the first on can be asked for.
          type: array
          items:
            type: object
            required: [generation, seq, population, at_ms]
            properties:
              generation: *count
              seq: { type: integer }
              population: *count
              at_ms: { type: integer }
        contributors:
          description: At most 100, each with the `seq` and `generation` of their first edit that can be removed.
          type: array
          items:
            type: object
            required: [id, name, edits, seq, generation]
            properties:
              id: { type: string }
              name: { type: string }
              edits: { type: integer }
              seq: { type: integer }
              generation: *count
