openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /notes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses: {'200': {description: made, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}
  /notes/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}}
    delete:
      summary: Archive a note
      responses: {'202': {description: archived}}
  /archive/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    delete:
      summary: Delete an archived note
      responses: {'200': {description: gone}}
components:
  schemas:
    Note: {type: object, required: [name], properties: {name: {type: string}}}
