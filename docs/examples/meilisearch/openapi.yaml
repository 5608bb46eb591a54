# The calls of Meilisearch 1.5 that manage indexes and API keys, described for tfsmith's tests.
openapi: 3.0.3
info: {title: Meilisearch indexes and keys, version: "1.5"}
security: [{masterKey: []}]
paths:
  /indexes:
    get:
      parameters:
        - {name: offset, in: query, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/Index"}}
                  total: {type: integer}
    post:
      requestBody:
        content:
          application/json:
            schema:
              required: [uid]
              properties:
                uid: {type: string}
                primaryKey: {type: string}
      responses:
        "202": {$ref: "#/components/responses/Queued"}
  /indexes/{indexUid}:
    parameters: [{name: indexUid, in: path, required: true, schema: {type: string}}]
    get:
      responses:
        "200":
          description: The index.
          content: {application/json: {schema: {$ref: "#/components/schemas/Index"}}}
    patch:
      requestBody:
        content: {application/json: {schema: {properties: {primaryKey: {type: string}}}}}
      responses:
        "202": {$ref: "#/components/responses/Queued"}
    delete:
      responses:
        "202": {$ref: "#/components/responses/Queued"}
  /tasks/{taskUid}:
    get:
      parameters: [{name: taskUid, in: path, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: The task.
          content:
            application/json:
              schema:
                properties:
                  uid: {type: integer}
                  status: {type: string, enum: [enqueued, processing, succeeded, failed, canceled]}
                  error: {nullable: true, properties: {message: {type: string}, code: {type: string}}}
  /keys:
    post:
      requestBody:
        content:
          application/json:
            schema:
              required: [actions, indexes, expiresAt]
              allOf: [{$ref: "#/components/schemas/KeyLabels"}, {$ref: "#/components/schemas/KeyRights"}]
      responses:
        "201": {$ref: "#/components/responses/Key"}
  /keys/{uid_or_key}:
    parameters: [{name: uid_or_key, in: path, required: true, schema: {type: string}}]
    get:
      responses:
        "200": {$ref: "#/components/responses/Key"}
    patch:
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/KeyLabels"}}}
      responses:
        "200": {$ref: "#/components/responses/Key"}
    delete:
      responses:
        "204": {description: The key is deleted.}
components:
  securitySchemes:
    masterKey: {type: http, scheme: bearer}
  responses:
    Queued:
      description: The write waits its turn, and may still fail.
      content: {application/json: {schema: {properties: {taskUid: {type: integer}, status: {type: string}}}}}
    Key:
      description: The key.
      content:
        application/json:
          schema:
            allOf: [{$ref: "#/components/schemas/KeyLabels"}, {$ref: "#/components/schemas/KeyRights"}]
            properties:
              uid: {type: string}
              key: {type: string, description: The secret that clients send.}
  schemas:
    Index:
      properties:
        uid: {type: string}
        primaryKey: {type: string, nullable: true}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    KeyLabels:
      properties:
        name: {type: string, nullable: true}
        description: {type: string, nullable: true}
    KeyRights:
      properties:
        actions: {type: array, items: {type: string}}
        indexes: {type: array, items: {type: string}}
        expiresAt: {type: string, format: date-time, nullable: true}
