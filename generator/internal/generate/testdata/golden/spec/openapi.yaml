openapi: 3.0.3
info: {title: Fleet, version: "1"}
servers: [{url: "https://fleet.invalid/v1"}]
security: [{key: []}, {oauth: [write]}]
paths:
  /zones/{zone}/ships:
    parameters: [{name: zone, in: path, required: true, schema: {type: string}}]
    get:
      parameters: [{name: cursor, in: query, schema: {type: string}}, {name: name, in: query, schema: {type: string}}]
      responses:
        200: {content: {application/json: {schema: {properties: {ships: {type: array, items: {$ref: "#/components/schemas/Ship"}}, nextCursor: {type: string}}}}}}
    post:
      requestBody: {content: {application/vnd.fleet+json: {schema: {properties: {ship: {$ref: "#/components/schemas/Ship"}}}}}}
      responses: {202: {$ref: "#/components/responses/Task"}}
  /zones/{zone}/ships/{shipId}:
    parameters:
      - {name: zone, in: path, required: true, schema: {type: string}}
      - {name: shipId, in: path, required: true, schema: {type: string, format: uuid}}
    get:
      responses: {200: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/Ship"}}}}}}}
    patch:
      parameters: [{name: updateMask, in: query, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, crew: {type: integer, nullable: true}}}}}}
      responses: {202: {$ref: "#/components/responses/Task"}}
    delete:
      responses: {204: {}}
  /zones/{zone}/ships/{shipId}/flags/{name}:
    get:
      responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Flag"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Flag"}}}}
      responses: {204: {}}
  /docks/create:
    post:
      requestBody: {content: {application/json: {schema: {properties: {depth: {type: number}}}}}}
      responses: {201: {content: {application/json: {schema: {properties: {dockId: {type: integer}}}}}}}
  /docks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string, pattern: "^[^/]+$"}}]
    get:
      responses: {200: {content: {application/json: {schema: {properties: {id: {type: integer}, depth: {type: number}}}}}}}
  /settings:
    get:
      responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Flag"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Flag"}}}}
      responses: {204: {}}
  /tasks/{taskId}:
    get:
      responses: {200: {$ref: "#/components/responses/Task"}}
  /charts:
    post:
      requestBody: {content: {multipart/mixed: {schema: {$ref: "#/nowhere"}}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {write: all}}}}
  responses:
    Task: {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
  schemas:
    Task:
      properties: {id: {type: string}, resourceId: {type: string}, state: {type: string, enum: [running, succeeded, failed]}, error: {type: string}}
    Flag:
      properties: {colour: {type: string}}
    Ship:
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, pattern: "^(?!x)", description: "*/ `quoted` \"text\"\nfunc init() {}", x-go-type: os.File}
        crew: {type: integer, minimum: 1, default: 2}
        count: {type: boolean}
        accessToken: {type: string, writeOnly: true}
        escort: {$ref: "#/components/schemas/Ship"}
        status: {type: string, readOnly: true, enum: [creating, ready, failed]}
        drive:
          oneOf: [{$ref: "#/components/schemas/Flag"}, {type: integer}]
