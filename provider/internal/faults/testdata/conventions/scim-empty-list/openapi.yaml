openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /Groups:
    get:
      parameters:
        - {name: startIndex, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {name: count, in: query, schema: {type: integer}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}}
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}}
  /Groups/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}}}
    delete: {responses: {"204": {description: Deleted}}}
components:
  schemas:
    Group: {type: object, required: [displayName], properties: {id: {type: string, readOnly: true}, displayName: {type: string}}}
    GroupList:
      type: object
      properties:
        schemas: {type: array, items: {type: string}}
        totalResults: {type: integer}
        Resources: {type: array, items: {$ref: "#/components/schemas/Group"}}
