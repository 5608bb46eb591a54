swagger: "2.0"
info: {title: Acme, version: "1"}
paths:
  /boards:
    post:
      parameters: [{name: board, in: body, schema: {$ref: "#/definitions/Board"}}, {name: backup, in: body}]
      responses: &one {"200": {description: ok, schema: {$ref: "#/definitions/Board"}}}
  /boards/{name}:
    parameters: [{name: name, in: path, required: true, type: string}]
    get: {responses: *one}
    delete: {responses: {"204": {description: done}}}
definitions:
  Board: {type: object, required: [name], properties: {name: {type: string}}}
