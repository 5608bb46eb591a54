openapi: 3.0.3
info: {title: Walls, version: "1"}
paths:
  /wall:
    get: {responses: {200: &wall {content: {application/json: {schema: {$ref: "#/components/schemas/Wall"}}}}}}
    put: {requestBody: *wall}
    patch: {requestBody: *wall}
  /wall/rules:
    get: {responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}}}}
components:
  schemas:
    Wall: {properties: {id: {type: string, readOnly: true}, title: {type: string}, rules: {$ref: "#/components/schemas/Rules"}}}
    Rules: {type: array, items: {properties: {name: {type: string}, port: {type: integer}}}}
