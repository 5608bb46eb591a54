openapi: 3.1.0
info: {title: Lab, version: '1'}
paths:
  /hooks:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Hook'}}}}
      responses: {'200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Hook'}}}}}
  /hooks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Hook'}}}}}}
    patch:
      requestBody: {content: {application/json-patch+json: {schema: {$ref: '#/components/schemas/Steps'}}}}
      responses: {'200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Hook'}}}}}
    delete: {responses: {'204': {description: Deleted}}}
components:
  schemas:
    Hook: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, signingSecret: {type: string, writeOnly: true}}}
    Steps: {type: array, items: {type: object, properties: {op: {type: string}, path: {type: string}, value: {}}}}
