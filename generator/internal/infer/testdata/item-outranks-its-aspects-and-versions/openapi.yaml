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
  /boards/{id}/{revision}: {parameters: [*id, {name: revision, in: path, required: true, schema: {type: string}}], get: *one}
  /boards/{id}/info:
    parameters: [*id]
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: object, properties: {bytes: {type: integer}}}}}}}}
  /boards/{id}: {parameters: [*id], get: *one, put: *write, delete: *done}
