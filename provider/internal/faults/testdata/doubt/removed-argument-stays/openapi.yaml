openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /notes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}, text: {type: string}, colour: {type: string}}}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}
    delete: {responses: {'204': {description: ok}}}
  /pools:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}}
  /pools/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}}}
    delete: {responses: {'204': {description: ok}}}
  /pools/{id}/limits:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      requestBody: {content: {application/json: {schema: {type: object, properties: {cpu: {type: integer}, memory: {type: integer}}}}}}
      responses: {'204': {description: ok}}
components:
  schemas:
    Note: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}, colour: {type: string}}}
    Pool: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, cpu: {type: integer}, memory: {type: integer}}}
