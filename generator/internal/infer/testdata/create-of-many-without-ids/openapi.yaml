openapi: 3.0.3
info: {title: Notes, version: "1"}
x-id: &id [{name: id, in: path, required: true, schema: {type: string}}]
paths:
  /notes:
    post:
      requestBody: {content: {application/json: {schema: {type: array, items: {}}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {properties: {count: {type: integer}}}}}}}
  /notes/{id}:
    parameters: *id
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {}}}}}}
    delete: {responses: {"204": {description: gone}}}
  /settings:
    post:
      requestBody: {content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}}
      responses: {"200": {description: ok}}
  /settings/{id}:
    parameters: *id
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}}}}
    delete: {responses: {"204": {description: gone}}}
