openapi: 3.1.0
info: {title: Main, version: "1"}
servers: [{url: "https://main.lab.invalid"}]
paths:
  /items:
    post:
      requestBody: &body {content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}
      responses: &item {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}}
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Item"}}}}}}
  /items/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: *item}
    put: {requestBody: *body, responses: *item}
    delete: {responses: {"204": {description: ok}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Item:
      required: [name, project]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        project: {type: string}
