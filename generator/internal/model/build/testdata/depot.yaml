# The spec of the cases that have none of their own.
openapi: 3.0.3
info: {title: Depot, version: "1"}
servers: [{url: "https://depot.invalid"}]
security: [{key: []}, {token: []}]
x-parts:
  box: &box {content: {application/json: {schema: {$ref: "#/components/schemas/Box"}}}}
  receipt: &receipt {content: {application/json: {schema: {properties: {jobId: {type: string}, boxId: {type: string}, data: {$ref: "#/components/schemas/Box"}}}}}}
  trace: &trace {name: trace, in: query, schema: {type: string}}
  id: &id {name: id, in: path, required: true, schema: {type: string}}
  paged: &paged
    - *trace
    - {name: from, in: query, schema: {type: string}}
    - {name: take, in: query, schema: {type: integer}}
    - {name: q, in: query, schema: {type: string}}
paths:
  /boxes:
    get:
      parameters: *paged
      responses:
        200:
          content:
            application/json:
              schema:
                properties:
                  items: &boxes {type: array, items: {$ref: "#/components/schemas/Box"}}
                  more: *boxes
                  rest: {type: string}
                  sum: {type: integer}
    post:
      parameters: [*trace, {name: Once, in: header, schema: {type: string}}, {name: session, in: cookie, schema: {type: string}}]
      requestBody: *box
      responses: {202: *receipt}
  /boxes/{id}:
    parameters: [*id, *trace]
    get: {responses: {200: *box}}
    put: {parameters: [{name: fields, in: query, schema: {type: string}}], requestBody: *box, responses: {202: *receipt}}
    delete: {responses: {202: *receipt}}
  /boxes/{id}/close: {post: {parameters: [*id, *trace], requestBody: *box, responses: {202: *receipt}}}
  /boxes/{id}/open: {post: {parameters: [*id, *trace], responses: {202: *receipt}}}
  /boxes/{id}/lid:
    parameters: [*id, *trace]
    get: {responses: {200: &lid {content: {application/json: {schema: {properties: {colour: {type: string}}}}}}}}
    put: {requestBody: *lid, responses: {200: *lid}}
  /named/{name}: {get: {parameters: [{<<: *id, name: name}, *trace], responses: {200: *box}}}
  /jobs:
    get:
      parameters: *paged
      responses:
        200:
          content:
            application/json:
              schema: {properties: {items: &jobs {type: array, items: {$ref: "#/components/schemas/Job"}}, more: *jobs, rest: {type: string}, sum: {type: integer}}}
  /jobs/{job}: {get: {parameters: [{<<: *id, name: job}, *trace], responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}}}}
  /site:
    get: {responses: {200: *lid}}
    put: {requestBody: *lid}
  /ping: {get: {parameters: [*trace]}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: Key}
    token: {type: http, scheme: bearer}
  schemas:
    Box:
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        state: {type: string, readOnly: true, enum: [new, ready, closed, broken, gone, done]}
        name: {type: string}
        note: {type: string}
        size: {type: integer}
        depth: {type: integer}
        parts: {type: array, items: {properties: {code: {type: string}}}}
        inner: {properties: {note: {type: string}}}
    Job:
      properties:
        id: {type: string}
        boxId: {type: string}
        phase: {type: string, enum: [running, good, bad]}
        why: {type: string}
    Login:
      properties:
        home-region: {type: string}
        tenant: {type: string}
