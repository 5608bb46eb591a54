openapi: 3.0.3
info: {title: Acme, version: "1"}
x-parts:
  - &done {responses: {"204": {description: done}}}
  - &id {name: id, in: path, required: true, schema: {type: string}}
  - &json {application/json: {schema: &board {type: object, properties: {id: {type: string, readOnly: true}, revision: {type: string, readOnly: true}, title: {type: string}}}}}
  - &one {responses: {"200": {description: ok, content: *json}}}
  - &write {requestBody: {content: *json}, responses: {"200": {description: ok, content: *json}}}
paths:
  /boards: {post: *write}
  /boards/{id}: {parameters: [*id], get: *one, delete: *done}
  /boards/{id}/hooks:
    parameters: [*id]
    post: &hook
      requestBody: {content: {application/json: {schema: {type: object, properties: {description: {type: string}}}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}}
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Hook"}}}}}}}
  /hooks/{hookId}: {parameters: [{name: hookId, in: path, required: true, schema: {type: string}}], patch: *hook, delete: *done}
components:
  schemas:
    Hook: {type: object, properties: {id: {type: string}, description: {type: string}}}
