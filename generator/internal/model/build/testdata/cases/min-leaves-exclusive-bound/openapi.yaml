openapi: 3.0.3
info: {title: Orchard, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /groves:
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Grove"}}}}}}}
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Grove"}}}}
      responses: {"201": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Grove"}}}}}
  /groves/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Grove"}}}}}}
    delete: {responses: {"204": {description: ok}}}
components:
  schemas:
    Grove:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        acres: {type: integer, minimum: 5, exclusiveMinimum: true}
        trees: {type: array, items: {type: integer, maximum: 5, exclusiveMaximum: true}}
