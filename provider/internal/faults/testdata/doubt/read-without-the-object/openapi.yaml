openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /projects/{project}:
    parameters: [{name: project, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}}
  /accounts:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}}
  /accounts/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}}
    delete: {responses: {'204': {description: ok}}}
components:
  schemas:
    Project:
      type: object
      properties: {title: {type: string}, hooks: {type: array, items: {$ref: '#/components/schemas/Hook'}}, rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}}
    Hook: {type: object, required: [name], properties: {name: {type: string}, url: {type: string}, secret: {type: string}}}
    Rule: {type: object, required: [port], properties: {port: {type: integer}, text: {type: string}, action: {type: string}}}
    Account:
      type: object
      required: [name]
      properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}, password: {type: string}, webhook: {type: string}, token: {type: string, writeOnly: true}}
