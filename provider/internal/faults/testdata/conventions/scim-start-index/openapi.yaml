openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /Users:
    get:
      parameters:
        - {name: startIndex, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {name: count, in: query, schema: {type: integer}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/UserList"}}}}}
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}}
  /Users/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}}}
    delete: {responses: {"204": {description: Deleted}}}
components:
  schemas:
    User: {type: object, required: [displayName], properties: {id: {type: string, readOnly: true}, displayName: {type: string}}}
    UserList:
      type: object
      properties:
        schemas: {type: array, items: {type: string}}
        totalResults: {type: integer}
        Resources: {type: array, items: {$ref: "#/components/schemas/User"}}
