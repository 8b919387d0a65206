x-constants:
  server/store/players.h:
    NAME_MAX_CHARACTERS: &longestName 40

x-id: &id { $ref: "../openapi.yaml#/components/schemas/Id" }
x-new-code: &newCode
  type: string
  description: Resets the password once. It is not shown again.
x-given-code: &givenCode
  type: string
  minLength: 1
  maxLength: 100
  description: A recovery code, or what follows `reset=` in an admin's link.
x-done: &done
  "200":
    description: Done.
    content: { application/json: { schema: { type: object } } }

paths:
  /guests:
    post:
      operationId: createGuest
      tags: [players]
      summary: Become a player
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: { type: string, maxLength: *longestName }
                code:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 100,
                    description: "An invitation, which a private server needs.",
                  }
      responses:
        "201":
          description: The new guest. Browsers also get an HttpOnly cookie.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
  /me:
    get:
      operationId: getMe
      tags: [players]
      summary: Who you are
      responses:
        "200":
          description: Your standing.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Me" }
    post:
      operationId: renameMe
      tags: [players]
      summary: Change the name that others see
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, minLength: 1, maxLength: *longestName }
      responses:
        "200":
          description: You.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [player],
                  properties: { player: { $ref: "../openapi.yaml#/components/schemas/Player" } },
                }
  /me/code:
    post:
      operationId: redeemCode
      tags: [players]
      summary: Use an invitation or an admin code
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [code]
              properties:
                code: { type: string, minLength: 1, maxLength: 100 }
      responses: *done
  /account:
    post:
      operationId: setAccount
      tags: [players]
      summary: Add a name and password, or change them
      description: >-
        A change ends your other sessions and replaces your recovery code. Refused with
        `login_taken` or `wrong_password`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [login, password]
              properties:
                login: { type: string, minLength: 1, maxLength: *longestName }
                password: { type: string, minLength: 8, maxLength: 200 }
                current_password:
                  { type: string, maxLength: 200, description: Needed once there is an account. }
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SavedAccount" }
  /account/recovery-code:
    post:
      operationId: renewRecoveryCode
      tags: [players]
      summary: Make a recovery code, which ends the earlier one and any reset link
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [password]
              properties:
                password: { type: string, minLength: 1, maxLength: 200 }
      responses:
        "200":
          description: The code.
          content:
            application/json:
              schema:
                type: object
                required: [recovery_code]
                properties: { recovery_code: *newCode }
  /account/reset:
    post:
      operationId: resetPassword
      tags: [players]
      summary: Set a forgotten password
      description: >-
        Needs no token. It uses up the account's recovery code and any reset link, and ends its
        sessions but the sender's. Its API tokens go on working. Sign in afterwards, with the
        answer's `login` and `device`. Refused with `bad_code`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [code, password]
              properties:
                code: *givenCode
                password: { type: string, minLength: 8, maxLength: 200 }
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SavedAccount" }
  /account/reset/inspect:
    post:
      operationId: inspectReset
      tags: [players]
      summary: Learn whose password a code would reset, without using it
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [code], properties: { code: *givenCode } }
      responses:
        "200":
          description: The account's login.
          content:
            application/json:
              schema: { type: object, required: [login], properties: { login: { type: string } } }
  /account/delete:
    post:
      operationId: deleteAccount
      tags: [players]
      summary: Delete yourself
      description: >-
        Rooms that are yours alone are deleted. One in which others have taken part passes to one of
        them, an editor first, and your running matches are resigned. Your name and chat leave every
        log.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                password:
                  { type: string, maxLength: 200, description: Needed if there is an account. }
      responses:
        "200":
          description: What was deleted.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Deleted" }
  /sessions:
    post:
      operationId: signIn
      tags: [players]
      summary: Sign in
      description: >-
        If a guest asks, their rooms, seats and admission become the account's, and the guest's
        tokens end.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [login, password]
              properties:
                login: { type: string, minLength: 1, maxLength: *longestName }
                password: { type: string, minLength: 1, maxLength: 200 }
                device:
                  type: string
                  maxLength: 100
                  description: From an earlier answer. With it, no stranger's guesses can keep you out.
      responses:
        "201":
          description: A new session. Browsers also get an HttpOnly cookie.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
  /sessions/end:
    post:
      operationId: signOut
      tags: [players]
      summary: Sign out, which revokes the token that asks
      responses: *done
  /tokens:
    get:
      operationId: listTokens
      tags: [players]
      summary: List your API tokens
      responses:
        "200":
          description: The tokens without their secrets.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [items],
                  properties:
                    { items: { type: array, items: { $ref: "#/components/schemas/ApiToken" } } },
                }
    post:
      operationId: createToken
      tags: [players]
      summary: Make an API token
      description: >-
        An API token acts as you, but cannot manage your account or your tokens.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, minLength: 1, maxLength: *longestName }
                read_only: { type: boolean, default: false }
      responses:
        "201":
          description: The token. It is not shown again.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [id, token],
                  properties: { id: { type: string }, token: { type: string } },
                }
  /tokens/revoke:
    post:
      operationId: revokeToken
      tags: [players]
      summary: Revoke an API token and close its sockets
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: *id
      responses: *done
  /admin/rooms:
    get:
      operationId: listLoadedRooms
      tags: [admin]
      summary: List the 100 costliest rooms in memory
      responses:
        "200":
          description: Costliest first.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [items, loaded, private],
                  properties:
                    {
                      items: { type: array, items: { $ref: "#/components/schemas/RoomCost" } },
                      loaded: { type: integer },
                      nodes: { type: integer },
                      private: { type: boolean },
                    },
                }
  /admin/rooms/pause:
    post:
      operationId: pauseAnyWorld
      tags: [admin]
      summary: Pause a world
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [room]
              properties:
                room: *id
      responses: *done
  /admin/rooms/run:
    post:
      operationId: runAnyWorld
      tags: [admin]
      summary: Run a world again
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [room]
              properties:
                room: *id
      responses: *done
  /admin/rooms/cancel:
    post:
      operationId: cancelAnyJump
      tags: [admin]
      summary: Stop a world's jump
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [room]
              properties:
                room: *id
      responses: *done
  /admin/rooms/delete:
    post:
      operationId: deleteAnyRoom
      tags: [admin]
      summary: Delete any room
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [room]
              properties:
                room: *id
      responses:
        "200":
          description: What was deleted.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Deleted" }
  /admin/bans:
    get:
      operationId: listBans
      tags: [admin]
      summary: List banned players
      responses:
        "200":
          description: The players.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [items],
                  properties:
                    {
                      items:
                        {
                          type: array,
                          items: { $ref: "../openapi.yaml#/components/schemas/Player" },
                        },
                    },
                }
    post:
      operationId: banPlayer
      tags: [admin]
      summary: Ban a player, or lift a ban
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: *id
                banned: { type: boolean, default: true }
      responses: *done
  /admin/invitations:
    get:
      operationId: listInvitations
      tags: [admin]
      summary: List the invitations that still work
      responses:
        "200":
          description: The invitations without their codes.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [items],
                  properties:
                    { items: { type: array, items: { $ref: "#/components/schemas/Invitation" } } },
                }
    post:
      operationId: createInvitation
      tags: [admin]
      summary: Invite people to a private server
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: { type: string, maxLength: *longestName }
                uses: { type: integer, minimum: 1, maximum: 10000, default: 1 }
                days: { type: integer, minimum: 1, maximum: 365, default: 7 }
      responses:
        "201":
          description: The code. It is not shown again.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [id, code],
                  properties: { id: { type: string }, code: { type: string } },
                }
  /admin/invitations/revoke:
    post:
      operationId: revokeInvitation
      tags: [admin]
      summary: Withdraw an invitation
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: *id
      responses: *done
  /admin/reset-links:
    post:
      operationId: createResetLink
      tags: [admin]
      summary: Make a link with which an account's password can be reset
      description: >-
        Give `login` or `player`. The link works once, for a day, and ends the account's earlier
        one. An API token cannot make it. Refused with `no_account`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                login: { type: string, minLength: 1, maxLength: *longestName }
                player: *id
      responses:
        "201":
          description: The link. It is not shown again.
          content:
            application/json:
              schema:
                type: object
                required: [player, login, path, expires_ms]
                properties:
                  player: { $ref: "../openapi.yaml#/components/schemas/Player" }
                  login: { type: string }
                  path: { type: string, description: To follow the site's address. }
                  expires_ms: { type: integer }

components:
  schemas:
    SavedAccount:
      type: object
      required: [player, login, device, recovery_code]
      properties:
        player: { $ref: "../openapi.yaml#/components/schemas/Player" }
        login: { type: string }
        device: { type: string, description: Keep it for the next sign-in. }
        recovery_code: *newCode
    Session:
      type: object
      required: [player, token]
      properties:
        player: { $ref: "../openapi.yaml#/components/schemas/Player" }
        token: { type: string }
        device: { type: string, description: "After a sign-in: keep it for the next one." }
    Me:
      type: object
      required: [player, login, admin, admitted, expiry_days]
      properties:
        player: { $ref: "../openapi.yaml#/components/schemas/PlayerOrNull" }
        login: { type: [string, "null"], description: Null for a guest. }
        has_recovery_code: { type: boolean, description: Only for an account. }
        managed: { type: boolean, description: An account made you for one of its users. }
        admin: { type: boolean }
        admitted: { type: boolean, description: False until a private server has let you in. }
        read_only: { type: boolean }
        banned: { type: boolean }
        expiry_days:
          { type: integer, description: How long a guest's unvisited room lasts; 0 for ever. }
    ApiToken:
      type: object
      required: [id, name, read_only, created_ms]
      properties:
        id: { type: string }
        name: { type: string }
        read_only: { type: boolean }
        created_ms: { type: integer }
    Deleted:
      type: object
      required: [deleted]
      properties:
        deleted: { type: array, items: { type: string }, description: Room ids. }
    Invitation:
      type: object
      required: [id, name, uses_left, expires_ms]
      properties:
        id: { type: string }
        name: { type: string }
        uses_left: { type: integer }
        expires_ms: { type: integer }
    RoomCost:
      type: object
      required:
        [id, kind, status, visibility, owner, people, cpu_share, memory_bytes, watchers, seq]
      properties:
        id: { type: string }
        kind: { $ref: "#/components/schemas/RoomKind" }
        name: { type: string }
        status: { type: string }
        visibility: { $ref: "../openapi.yaml#/components/schemas/Visibility" }
        owner: { $ref: "../openapi.yaml#/components/schemas/PlayerOrNull" }
        people:
          {
            type: object,
            additionalProperties: { type: string },
            description: "Names by id, of members and of those who acted lately.",
          }
        jumping: { type: boolean }
        node: { type: string, description: "Where it is, on a site of several nodes." }
        cpu_share: { type: number, description: "Of one core, over the last few seconds." }
        memory_bytes: { type: integer }
        watchers: { type: integer }
        seq: { type: integer }
